import { fieldsOf, fit, isObject, type JsonObject, parseObject, textOf } from "../shared/reduce/fields.ts";
import { shellNotice } from "../shared/reduce/notices.ts";
import { closeCall } from "../shared/reduce/turn.ts";
import { endGoal, readGoalOutput } from "./goal.ts";
import * as records from "./records.ts";
import type { Codex } from "./state.ts";
import { delegatedBy, describeAddress, readSubagentOutput } from "./subagents.ts";
import { readPatchEvent, readPatchOutput, readPlan, reportsPatch } from "./work.ts";

const MAX_FLAGGED_CALLS = 64;

/** Some releases repeat the command, which may take many lines, ahead of the header. */
const COMMAND = /^Command: [\s\S]*?\n(?=Chunk ID: |Wall time: )/;
const HEADER =
  /^(?:(?:Chunk ID|Wall time|Exit code|Process |Original token count|Total output lines|Script )[^\n]{0,200}\n){1,6}Output:\n*/;
const HEADER_FAILURE = /^(?:Script (?:failed|terminated)|(?:Exit code:|Process exited with code) -?[1-9])/m;
const HEADER_NOISE =
  /^(?:Chunk ID|Wall time|Original token count|Output:|Script completed|Exit code: 0|Process exited with code 0).*\n*/gm;
/** Codex's own words for a call that did not run to its end. */
const FAILURE = new RegExp(
  `^(?:${[
    "(?:Wall time.{0,40}\\n)?aborted(?: by user|$)",
    "[\\w/]{1,40} (?:\\w{1,20} )?failed(?::| for )",
    "failed in sandbox",
    "(?:error|err|tool call error): ",
    "approval policy is ",
    "\\w{1,40} is unavailable in ",
    "(?:exec command|patch) rejected",
    "failed to parse function arguments",
    "unsupported (?:custom tool )?call",
    "unable to (?:locate|read|process) image",
    "execution error",
  ].join("|")})`,
);
const PLAN_UPDATED = /^(?:Plan updated|\{\}|$)/;
const SCRIPT_COMMAND = /\bcmd"?: ?"((?:[^"\\]|\\.){1,1000})"/g;
const SCRIPT_PATCH = /"\*\*\* Begin Patch\\n((?:[^"\\]|\\.){1,1000})/;
const SCRIPT_REASON = /\bjustification"?: ?"((?:[^"\\]|\\.){1,1000})"/;

export function readCall(codex: Codex, payload: JsonObject): void {
  const call = codex.parse(records.Call, payload);
  if (!call) return;
  const name = call.name ?? "shell";
  const input = call.input || (call.arguments && (parseObject(call.arguments) ?? call.arguments)) || call.action;
  const describedBy = call.input
    ? describeScript(call.input)
    : (describeAddress(name, input) ?? describeArguments(input));
  codex.call(call.call_id, name, input, {
    asks: name === "request_user_input",
    describedBy,
    delegates: delegatedBy(name, input),
  });
  // The model can only end a goal with this tool, and no event says that it did.
  if (name === "update_goal" || (name === "exec" && call.input?.includes("update_goal("))) endGoal(codex);
}

export function readOutput(codex: Codex, payload: JsonObject): void {
  const parsed = codex.parse(records.CallOutput, payload);
  if (!parsed) return;
  const id = parsed.call_id;
  const failed = unflag(codex.own.failed, id);
  if (unflag(codex.own.silent, id)) {
    closeCall(codex.state.turn, id);
    return;
  }
  const { text, isError } = unwrap(textOf(parsed.output).replace(COMMAND, ""));
  const name = codex.findCall(id)?.name;
  if (name === "create_goal") readGoalOutput(codex, text);
  const hasPatch = !unflag(codex.own.patched, id) && reportsPatch(text);
  const mayPlan = name === "update_plan" ? !isError && PLAN_UPDATED.test(text) : name === "exec" && !isError;
  const input = hasPatch || mayPlan ? codex.wholeInput(id) : undefined;
  codex.result(id, readSubagentOutput(codex, id, text), isError || failed);
  if (hasPatch) readPatchOutput(codex, id, input, text);
  if (mayPlan) readPlan(codex, input);
}

/** The provider runs a search within the reply, and the log holds none of what it found. */
export function readWebSearch(codex: Codex, payload: JsonObject): void {
  const { action, status } = fieldsOf(records.WebSearch, payload);
  codex.call("web_search", "web_search", action?.query ?? action?.url);
  codex.result("web_search", "", status === "failed");
}

/** The end of a command, a patch or an MCP call. It tells of failures that the call's own output hides. */
export function readWork(codex: Codex, item: JsonObject): void {
  const work = fieldsOf(records.WorkItem, item);
  const failed =
    work.status === "failed" ||
    work.status === "declined" ||
    work.success === false ||
    Boolean(work.exit_code || work.result?.Err || work.result?.Ok?.isError);
  if (work.source === "user_shell") {
    codex.notice(shellNotice(work.command?.at(-1) ?? "", work.aggregated_output), failed);
    return;
  }
  const { calls } = codex.state.turn;
  // A command inside a script does not name its call.
  const call =
    calls.find(({ id }) => id === (work.call_id ?? work.id)) ??
    calls.find(({ name }) => name === "exec" || name === "wait");
  if (call && (failed || work.changes)) flag(failed ? codex.own.failed : codex.own.patched, call.id);
  if (!failed) readPatchEvent(codex, work);
}

export function flag(ids: string[], id: string): void {
  if (!ids.includes(id) && ids.push(id) > MAX_FLAGGED_CALLS) ids.shift();
}

function unflag(ids: string[], id: string): boolean {
  const index = ids.indexOf(id);
  return index >= 0 && ids.splice(index, 1).length > 0;
}

/** Outputs have no error flag. Their header tells, and is otherwise of no use to a reader. */
function unwrap(output: string): { text: string; isError: boolean } {
  const header = HEADER.exec(output)?.[0];
  if (header) {
    return {
      text: header.replace(HEADER_NOISE, "") + output.slice(header.length),
      isError: HEADER_FAILURE.test(header),
    };
  }
  const wrapped = output.startsWith('{"output"') ? fit(records.WrappedOutput, parseObject(output)) : undefined;
  if (wrapped) return { text: wrapped.output, isError: wrapped.metadata.exit_code !== 0 };
  return { text: output, isError: FAILURE.test(output) };
}

/** An approval request is never logged, but the reason that it shows is among the arguments. */
function describeArguments(input: unknown): unknown {
  if (!isObject(input)) return input;
  const command = input.cmd ?? input.command;
  const reason = input.justification;
  return typeof command === "string" && typeof reason === "string" ? `${command} (${reason})` : input;
}

/** The commands that a script runs or the patch that it applies, or else the script or patch itself. */
function describeScript(script: string): string {
  const start = script.slice(0, 4000);
  const commands = Array.from(start.matchAll(SCRIPT_COMMAND), (match) => match[1]).join("; ");
  const reason = commands && SCRIPT_REASON.exec(start)?.[1];
  const quoted = reason ? `${commands} (${reason})` : commands || SCRIPT_PATCH.exec(start)?.[1];
  return quoted?.replace(/\\(.)/g, (_, char) => (char === "n" ? "\n" : char)) ?? start;
}
