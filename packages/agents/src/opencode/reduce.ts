// What the messages of OpenCode 1 mean, and what the parts of a reply mean in either version.
import { isObject } from "../shared/reduce/fields.ts";
import { shellNotice } from "../shared/reduce/notices.ts";
import { describeInput } from "../shared/reduce/tool-input.ts";
import { count } from "../shared/reduce/usage.ts";
import type { Message, Part } from "./records.ts";
import type { Current, OpenCode } from "./state.ts";
import type { StoredMessage } from "./stored-message.ts";
import { delegatedBy, readWork, subagentResult } from "./work.ts";

export const SHELL_PROMPT = "The following tool was executed by the user";
/** A refusal with feedback, which the model goes on from, is worded differently. */
const REFUSAL =
  /^(?:Error: )?The user (?:rejected permission to use this specific tool call\.|dismissed this question)/;
/** Reading a file appends the instructions of its folder. The file's own lines are numbered, so none looks like this. */
const APPENDED_INSTRUCTIONS = "\n\n<system-reminder>\n";

/** What a reply has in either version. */
type Reply = Pick<Message, "time" | "providerID" | "modelID" | "tokens" | "cost">;

export function isShown(part: Part): boolean {
  return part.type === "tool" || (part.type === "text" && !part.synthetic && !part.ignored);
}

export function readMessage(oc: OpenCode, current: Current, message: Message, stored: StoredMessage): void {
  if (message.role === "user") {
    if (!current.ended) readPrompt(oc, current, stored.parts);
    return;
  }
  const isShell = oc.own.shellPrompt !== null && message.parentID === oc.own.shellPrompt;
  const purpose = isShell ? "shell" : message.summary ? "summary" : "answer";
  if (readReply(oc, current, message, stored, purpose)) endReply(oc, message, stored.parts, purpose === "answer");
}

function readPrompt(oc: OpenCode, current: Current, parts: Part[]): void {
  const typed = parts.filter((part) => part.type === "text" && isShown(part)).map((part) => part.text);
  // A command that runs as a subagent is stored by its name alone.
  const command = parts.find((part) => part.type === "subtask")?.command;
  const text =
    typed.join("\n").trim() ||
    (command && `/${command}`) ||
    (parts.some((part) => part.type === "file") ? "[file]" : "");
  const [seq] = current.entries;
  if (seq) {
    if (text) oc.revise(seq, text);
  } else if (text) {
    current.entries = [oc.prompt(text)];
  } else if (parts.some((part) => part.type === "compaction")) {
    current.entries = [oc.compacted()];
  } else if (parts.some((part) => part.text?.startsWith(SHELL_PROMPT))) {
    oc.own.shellPrompt = current.id;
  } else if (parts.length > 0 && !parts.some((part) => part.metadata?.compaction_continue)) {
    oc.notePendingInput();
  }
}

/** Takes in the parts that are ready. Returns true once, when the reply has been completed. */
export function readReply(
  oc: OpenCode,
  current: Current,
  message: Reply,
  { parts, superseded }: StoredMessage,
  purpose: "answer" | "summary" | "shell",
): boolean {
  const completed = Boolean(message.time?.completed);
  const [isShell, answers] = [purpose === "shell", purpose === "answer"];
  const shown = purpose === "summary" ? [] : parts.filter(isShown);
  const createdAt = oc.state.at;
  const isClosed = shown.some((part, index) => index < current.entries.length && closesTurn(oc, part));
  if (answers && !current.ended && !isClosed) {
    oc.resume();
    oc.setFact("model", message.modelID);
  }

  let waiting = false;
  for (const [index, part] of shown.entries()) {
    const seq = current.entries[index];
    if (seq !== undefined) {
      if (seq > 0 && !isShell && isFinished(part)) oc.revise(seq, textOf(part), isFailure(part));
      continue;
    }
    const isClosing = closesTurn(oc, part);
    if (part.type === "tool" && answers && !current.ended && !isClosing) openCall(oc, part);
    // Entries keep the order of their parts, so a finished part waits for those before it.
    waiting ||= !isFinished(part) && !isClosing && !completed && !superseded;
    if (waiting || current.ended) continue;
    if (!isClosing) oc.time(part.state?.time?.end ?? part.time?.end ?? createdAt);
    current.entries.push(isClosing ? closeTurn(oc) : addPart(oc, part, isShell));
    // An undo may cut a message at one of its parts.
    if (index < shown.length - 1 || !completed) oc.remember(part.id);
  }

  if (!completed || current.ended) return false;
  current.ended = true;
  oc.time(message.time?.completed);
  if (!isShell) addUsage(oc, message);
  // The request for a summary held the context that the summary replaces.
  if (purpose === "summary") oc.setContext(null);
  return true;
}

const closesTurn = (oc: OpenCode, { tool }: Part) => Boolean(tool) && tool === oc.own.closingTool;

/** The offer is no message. Whatever the model makes of the person's reply to it is another turn. */
function closeTurn(oc: OpenCode): 0 {
  oc.complete(false);
  oc.notePendingInput();
  return 0;
}

/** A fork gives its copies new ids, so a reply is identified by its time and its tokens. */
export function addUsage(oc: OpenCode, { tokens, cost, providerID, modelID }: Reply): void {
  if (!tokens) return;
  const { input, cache } = tokens;
  const output = count(tokens.output) + count(tokens.reasoning);
  oc.addUsage(
    { input, output, cacheRead: cache?.read, cacheWrite: cache?.write, cost },
    { provider: providerID, model: modelID },
  );
}

export function endReply(
  oc: OpenCode,
  { error, finish }: Pick<Message, "error" | "finish">,
  parts: Part[],
  answers: boolean,
): void {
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

/** A call's input arrives after its name, and a question is not asked before then. */
function openCall(oc: OpenCode, part: Part): void {
  const { id, tool, state } = part;
  if (tool === "question" && (state?.status === "pending" || state?.status === "streaming")) return;
  const open = oc.state.turn.calls.find((call) => call.id === id);
  const options = { asks: tool === "question", delegates: delegatedBy(part) };
  if (open) oc.setInput(open, state?.input, options);
  else oc.call(id, tool ?? "unknown", state?.input, options);
}

function addPart(oc: OpenCode, part: Part, isShell: boolean): number {
  if (isShell) return oc.notice(shellNotice(describeInput(part.state?.input), textOf(part)), isFailure(part));
  if (part.type === "text") return oc.say(textOf(part));
  if (!isFinished(part)) return 0;
  noteTask(oc, part);
  const seq = oc.result(part.id, textOf(part), isFailure(part), part.tool);
  if (!isFailure(part)) readWork(oc, part);
  return seq;
}

function noteTask(oc: OpenCode, { task, state }: Part): void {
  // Work that a fork copied reports back to the original.
  if (!task || oc.state.inherited) return;
  const { id, kind, isRunning } = task;
  const { description = state?.input } = isObject(state?.input) ? state.input : {};
  if (isRunning) oc.startTask({ kind, id, description: describeInput(description), path: null });
  else oc.endTasks((other) => other.id === id);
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

function textOf(part: Part): string {
  const { type, tool, text, state } = part;
  if (type === "text") return text ?? "";
  const output = subagentResult(part) ?? state?.error ?? state?.output ?? "";
  if (tool === "read") return output.split(APPENDED_INSTRUCTIONS, 1)[0] ?? "";
  const exit = state?.metadata?.exit;
  return exit ? `Exit code ${exit}\n${output}` : output;
}
