// Copilot's tool calls, and what they do to files.
import type { FileEdit } from "../model.ts";
import { launchReceipt } from "../shared/reduce/delegation.ts";
import { countChanges, editsOfInput } from "../shared/reduce/edits.ts";
import { fit, isObject, type JsonObject } from "../shared/reduce/fields.ts";
import { shellNotice } from "../shared/reduce/notices.ts";
import * as records from "./records.ts";
import type { Copilot } from "./state.ts";

const EDIT_TOOLS = new Set<unknown>(["create", "edit", "apply_patch"]);
const SHELL_TOOLS = /^(?:read_|write_)?(?:bash|powershell)$/;
/** The last line of a command's output. Older releases state the exit code only there. */
const EXIT = /\n?<(?:shellId: \S+ completed|exited) with exit code (\d+)>\s*$/;
const LAUNCHED = /^Agent started in background with agent_id: ([\w-]+)/;
const EXIT_CHARS = 200;

export function openCall(copilot: Copilot, id: string, name: string, input: unknown): void {
  const { message, question, description, prompt } = isObject(input) ? input : ({} as JsonObject);
  if (name === "ask_user") copilot.call(id, name, input, { asks: true, describedBy: message ?? question });
  else copilot.call(id, name, input, name === "task" ? { delegates: { description, prompt } } : {});
}

export function readResult(copilot: Copilot, data: JsonObject): void {
  const result = copilot.parse(records.Result, data);
  if (!result) return;
  const id = result.toolCallId;
  const name = copilot.findCall(id)?.name ?? "";
  const output = result.error?.message ?? result.result?.content ?? "";
  const [trailer = "", stated] = (SHELL_TOOLS.test(name) && EXIT.exec(output.slice(-EXIT_CHARS))) || [];
  const exitCode = result.shellExecution?.exitCode ?? Number(stated ?? 0);
  // A command that fails is still a call that succeeds.
  const isError = result.success === false || exitCode !== 0;
  if (result.isUserRequested) {
    copilot.notice(shellNotice(copilot.own.command ?? "", output), isError);
    return;
  }
  const edits = isError ? [] : editsOf(result, EDIT_TOOLS.has(name) ? editsOfInput(copilot.wholeInput(id)) : []);
  const subagent = name === "task" && LAUNCHED.exec(output)?.[1];
  const text = subagent ? launchReceipt(subagent) : output.slice(0, output.length - trailer.length);
  copilot.result(id, trailer && exitCode ? `Exit code ${exitCode}\n${text}` : text, isError);
  for (const edit of edits) copilot.edit(id, edit);
}

export function readSubagentResult(copilot: Copilot, data: JsonObject): void {
  const result = fit(records.Result, data);
  if (result?.success) for (const edit of editsOf(result, [])) copilot.edit(result.toolCallId, edit);
}

/** The files that a result names, with the lines of their diffs. Older releases name none, and then the input tells. */
function editsOf({ fileEdits, result }: records.Result, asked: FileEdit[]): FileEdit[] {
  const diffs = result?.detailedContent?.split(/^diff --git /m).slice(1) ?? [];
  const stated = fileEdits?.filter((file) => file !== null) ?? [];
  if (stated.length === 0) return asked;
  return stated.map(({ path }) => ({ path, ...countChanges(diffs.find((diff) => diff.includes(`b${path}\n`)) ?? "") }));
}
