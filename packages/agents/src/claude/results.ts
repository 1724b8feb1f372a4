import { textOf } from "../shared/reduce/fields.ts";
import { inside } from "../shared/reduce/tags.ts";
import { readTaskResult } from "./background.ts";
import { isRecent } from "./copies.ts";
import type { Parent, UserBlock } from "./records.ts";
import type { Claude, EarlyResult } from "./state.ts";
import { collectedReport, readSubagentResult } from "./subagents.ts";
import { INTERRUPT } from "./tags.ts";
import { needsInput, readEdit, readPlan, statedEdit } from "./work.ts";

const MAX_EARLY_RESULTS = 64;

/** Returns whether the result says that the person interrupted. */
export function readResult(claude: Claude, block: UserBlock, details: unknown, parent: Parent): boolean {
  const { own, state } = claude;
  const callId = block.tool_use_id ?? "";
  const text = withoutReminders(textOf(block.content ?? ""));
  const isError = block.is_error ?? false;
  const call = claude.findCall(callId);
  readTaskResult(claude, details, call?.input ?? "");

  const before = state.branch.tip;
  const seq = isError
    ? claude.result(callId, inside(text, "tool_use_error") ?? text, true)
    : readSuccess(claude, callId, text, details);
  const isAhead = !call && typeof parent === "string" && !isRecent(claude, parent);
  if (isAhead && before > 0 && own.early.length < MAX_EARLY_RESULTS) {
    claude.setTip(before);
    own.early.push({ callId, seq, at: state.at, replyId: own.reply?.id, statesEdit: Boolean(statedEdit(details)) });
  }
  return isError && (INTERRUPT.test(text) || INTERRUPT.test(text.slice(text.lastIndexOf("\n") + 1)));
}

/** Returns the result's `seq`. */
function readSuccess(claude: Claude, id: string, text: string, details: unknown): number {
  const { name, delegation } = claude.findCall(id) ?? {};
  const input = name && needsInput(name, details) ? claude.wholeInput(id) : undefined;
  const collected = name === "TaskOutput" ? collectedReport(text) : undefined;
  const seq = claude.result(id, delegation ? readSubagentResult(claude, text, details) : (collected ?? text), false);
  readEdit(claude, { id, name, input, details });
  readPlan(claude, { id, name, input, text, details });
  return seq;
}

/** Shows the results that came ahead of their calls, once the call has come or it is clear that it never will. */
export function showEarlyResults(claude: Claude, isDue: (result: EarlyResult) => boolean = () => true): void {
  const { own } = claude;
  if (own.early.length === 0) return;
  const due = own.early.filter(isDue);
  own.early = own.early.filter((result) => !due.includes(result));
  for (const { callId, seq, statesEdit } of due) {
    const entry = claude.entry(seq);
    if (entry && (entry.isError || statesEdit)) claude.result(callId, entry.text, entry.isError);
    else if (entry) readSuccess(claude, callId, entry.text, undefined);
  }
}

/** Drops the reminders that follow a result. Each opens a line, which the same tag in a numbered file does not. */
function withoutReminders(result: string): string {
  let text = result;
  while (text.trimEnd().endsWith("</system-reminder>")) {
    const start = text.lastIndexOf("\n<system-reminder>");
    if (start < 0) return text.startsWith("<system-reminder>") ? (inside(text, "system-reminder") ?? text) : text;
    text = text.slice(0, start).trimEnd();
  }
  return text;
}
