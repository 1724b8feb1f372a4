// Grok's tool calls, and what they do to files.
import { launchReceipt } from "../shared/reduce/delegation.ts";
import { countReplacement } from "../shared/reduce/edits.ts";
import { isObject, type JsonObject } from "../shared/reduce/fields.ts";
import { shellNotice } from "../shared/reduce/notices.ts";
import * as records from "./records.ts";
import type { Grok } from "./state.ts";

const LAUNCHED = /^Subagent started in background\.\nsubagent_id: (\S+)/;
/** Where a result with no text of its own has what the model was told. */
const TOLD_FIELDS = ["tool_output_for_prompt", "output_for_prompt", "summary_for_prompt", "content", "message", "text"];

export function readCall(grok: Grok, update: JsonObject): void {
  const call = grok.parse(records.Call, update);
  if (!call || grok.own.command !== null) return;
  const name = call._meta?.["x.ai/tool"]?.name ?? call.title ?? "unknown";
  const { description, prompt, target_file, target_directory } = isObject(call.rawInput)
    ? call.rawInput
    : ({} as JsonObject);
  grok.own.text = null;
  grok.call(call.toolCallId, name, call.rawInput, {
    asks: name === "ask_user_question",
    describedBy: target_file ?? target_directory,
    delegates: name === "spawn_subagent" ? { description, prompt } : undefined,
  });
}

export function readResult(grok: Grok, update: JsonObject): void {
  if (update.status !== "completed" && update.status !== "failed") return;
  const result = grok.parse(records.Result, update);
  if (!result) return;
  const { toolCallId: id, rawOutput: raw } = result;
  // A command that fails is still a call that has completed.
  const isFailedCommand = raw?.type === "Bash" && Boolean(raw.exit_code || raw.signal || raw.timed_out);
  const isError = result.status === "failed" || isFailedCommand;
  const text = textOf(result);
  if (grok.own.command !== null) grok.notice(shellNotice(grok.own.command, text), isError);
  // A command in the background is reported again as it ends.
  if (grok.own.command !== null || !grok.findCall(id)) return;
  const subagent = LAUNCHED.exec(text)?.[1];
  const exit = isFailedCommand && raw.exit_code ? `Exit code ${raw.exit_code}\n` : "";
  grok.result(id, subagent ? launchReceipt(subagent) : exit + text, isError);
  for (const change of isError ? [] : (result.content ?? [])) {
    if (change?.path)
      grok.edit(id, { path: change.path, ...countReplacement(change.oldText ?? "", change.newText ?? "") });
  }
}

function textOf({ content, rawOutput: raw }: records.Result): string {
  // A search is shown as a count, and its matches are logged as bytes.
  if (Array.isArray(raw?.stdout) && raw.stdout.length > 0)
    return Buffer.from(raw.stdout.filter(Number.isInteger)).toString();
  const texts = content?.flatMap((block) => block?.content?.text ?? []) ?? [];
  if (texts.length > 0) return texts.join("\n");
  const told = [raw, ...Object.values(raw ?? {})]
    .filter(isObject)
    .flatMap((output) => TOLD_FIELDS.map((field) => output[field]));
  return told.find((value) => typeof value === "string") ?? "";
}
