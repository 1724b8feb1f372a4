import type { Conversation } from "../reduce/conversation.ts";
import { COMPACTED, shellNotice } from "../reduce/notices.ts";
import { describeInput } from "../reduce/tool-input.ts";
import { count } from "../reduce/usage.ts";
import type { Message, Part } from "./records.ts";
import type { MessageKey } from "./store.ts";

/** The latest message taken in. Rows change in place, so it is read again until another follows it. */
export interface Current extends MessageKey {
  /** The entries that its parts have become, in order; 0 for a part that showed nothing. */
  entries: number[];
  /** It can add no more entries. */
  ended: boolean;
}

export interface OpenCodeState {
  current: Current | null;
  /** Messages from before this time were copied by a fork. */
  createdAt: number;
  /** The user message that stands for a `!` command. */
  shellPrompt: string | null;
  /** While an undo hides messages: its marker, and where the branch stood before it. */
  undo: { marker: string; tip: number } | null;
}

export type OpenCode = Conversation<OpenCodeState>;

const SHELL_PROMPT = "The following tool was executed by the user";
/** A refusal with feedback, which the model goes on from, is worded differently. */
const REFUSAL =
  /^(?:Error: )?The user (?:rejected permission to use this specific tool call\.|dismissed this question)/;

export function isShown(part: Part): boolean {
  return part.type === "tool" || (part.type === "text" && !part.synthetic && !part.ignored);
}

/** `superseded` says that a later message proves this one will not change, whether or not it was completed. */
export function readMessage(
  oc: OpenCode,
  current: Current,
  message: Message,
  parts: Part[],
  superseded: boolean,
): void {
  oc.time(current.created);
  oc.state.inherited = current.created < oc.own.createdAt;
  if (message.role === "assistant") readReply(oc, current, message, parts, superseded);
  else if (!current.ended) readPrompt(oc, current, parts);
}

function readPrompt(oc: OpenCode, current: Current, parts: Part[]): void {
  const typed = parts.filter((part) => part.type === "text" && isShown(part)).map((part) => part.text);
  const text = typed.join("\n").trim() || (parts.some((part) => part.type === "file") ? "[file]" : "");
  const [seq] = current.entries;
  if (seq) {
    if (text) oc.revise(seq, text);
  } else if (text) {
    current.entries = [oc.prompt(text)];
  } else if (parts.some((part) => part.type === "compaction")) {
    current.entries = [oc.notice(COMPACTED)];
  } else if (parts.some((part) => part.text?.startsWith(SHELL_PROMPT))) {
    oc.own.shellPrompt = current.id;
  } else if (parts.length > 0 && !parts.some((part) => part.metadata?.compaction_continue)) {
    oc.cue();
  }
}

function readReply(oc: OpenCode, current: Current, message: Message, parts: Part[], superseded: boolean): void {
  const completed = Boolean(message.time?.completed);
  const isShell = oc.own.shellPrompt !== null && message.parentID === oc.own.shellPrompt;
  const answers = !isShell && !message.summary;
  const shown = message.summary ? [] : parts.filter(isShown);
  if (answers && !current.ended) {
    oc.resume();
    oc.learn("model", message.modelID);
  }

  let waiting = false;
  for (const [index, part] of shown.entries()) {
    const seq = current.entries[index];
    if (seq !== undefined) {
      if (seq > 0 && !isShell && isFinished(part)) oc.revise(seq, textOf(part), isFailure(part));
      continue;
    }
    if (part.type === "tool" && answers && !current.ended) openCall(oc, part);
    // Entries keep the order of their parts, so a finished part waits for those before it.
    waiting ||= !isFinished(part) && !completed && !superseded;
    if (waiting || current.ended) continue;
    oc.time(part.state?.time?.end ?? part.time?.end ?? current.created);
    current.entries.push(addPart(oc, part, isShell));
    // An undo may cut a message at one of its parts.
    if (index < shown.length - 1 || !completed) oc.mark(part.id);
  }

  if (!completed || current.ended) return;
  current.ended = true;
  oc.time(message.time?.completed);
  const { tokens, cost } = message;
  if (tokens && !isShell) {
    const output = count(tokens.output) + count(tokens.reasoning);
    oc.spend(null, {
      input: tokens.input,
      output,
      cacheRead: tokens.cache?.read,
      cacheWrite: tokens.cache?.write,
      cost,
    });
  }
  endReply(oc, message, shown, answers);
}

function endReply(oc: OpenCode, { error, finish }: Message, parts: Part[], answers: boolean): void {
  if (error?.name === "MessageAbortedError" || parts.some((part) => REFUSAL.test(part.state?.error ?? ""))) {
    oc.interrupt();
  } else if (error) {
    // An overflow is followed by a compaction and another try.
    oc.fail(error.data?.message || error.name || "The request failed", error.name !== "ContextOverflowError");
  } else if (answers && finish !== "tool-calls") {
    // Some providers say `stop` after a tool call, or nothing useful, and OpenCode then goes on.
    oc.complete(Boolean(finish) && finish !== "unknown" && !parts.some((part) => part.type === "tool"));
  }
}

/** A call's input arrives after its name. */
function openCall(oc: OpenCode, { id, tool, state }: Part): void {
  const open = oc.state.turn.calls.find((call) => call.id === id);
  if (open) open.input = describeInput(state?.input);
  else oc.call(id, tool ?? "unknown", state?.input, tool === "question");
}

function addPart(oc: OpenCode, part: Part, isShell: boolean): number {
  if (isShell) return oc.notice(shellNotice(describeInput(part.state?.input), textOf(part)), isFailure(part));
  if (part.type === "text") return oc.say(textOf(part));
  return isFinished(part) ? oc.result(part.id, textOf(part), isFailure(part), part.tool) : 0;
}

function isFinished({ type, state, time, text }: Part): boolean {
  if (type === "tool") return state?.status === "completed" || state?.status === "error";
  return time ? Boolean(time.end) : Boolean(text);
}

/** A command that failed or was stopped still counts as completed; a stopped one has a null exit code. */
function isFailure({ tool, state }: Part): boolean {
  // A call of a tool that does not exist is turned into a successful call of this one.
  if (tool === "invalid") return true;
  const exit = state?.metadata?.exit;
  return state?.status === "error" || (exit !== undefined && exit !== 0);
}

function textOf({ type, text, state }: Part): string {
  if (type === "text") return text ?? "";
  const output = state?.error ?? state?.output ?? "";
  const exit = state?.metadata?.exit;
  return exit ? `Exit code ${exit}\n${output}` : output;
}
