import { shellNotice } from "../shared/reduce/notices.ts";
import { count } from "../shared/reduce/usage.ts";
import { withoutAttachedFiles } from "./attached-files.ts";
import type { Content, Message, ToolCall } from "./records.ts";
import { unwrapShell } from "./shell.ts";
import type { Gemini, WrittenMessage } from "./state.ts";
import { delegatedBy, unwrapReport } from "./subagents.ts";
import { readWork } from "./work.ts";

export const RECENT_MESSAGES = 8;
const MAX_COPIED_PROMPTS = 200;

/** How text opens that the CLI adds in the person's name. */
const INJECTED = new RegExp(
  `^(?:${[
    "\\s*<(?:session_context|hook_context)>",
    "Here is (?:a summary of changes in )?the user's editor context",
    "User has manually exited Plan Mode\\. Switching to ",
    "- \\*\\*Workspace Directories:\\*\\*\\n",
  ].join("|")})`,
);
const SHELL_COMMAND = "I ran the following shell command:";
const NUDGE = /^(?:System: Please continue\.$|\[System: You (?:previously|successfully) )/;
const CANCELLED = /^(?:Request cancelled|User cancelled the request)/;
const FINISHED = new Set(["success", "error", "cancelled"]);
const WRAPPER = ["<untrusted_context>\n", "\n</untrusted_context>"] as const;

/**
 * Takes in a message, new or written again. Under its id is remembered the `seq` of its text or, where it has none,
 * the negated `seq` of the entry before it.
 */
export function readMessage(gemini: Gemini, message: Message): void {
  const { own, state } = gemini;
  gemini.time(message.timestamp);
  if (own.copies && !message.model && message.type !== "info") {
    if (message.type === "user" && typedText(message) && own.copies.push(message.id) > MAX_COPIED_PROMPTS)
      own.copies.shift();
    return;
  }
  if (message.model) endCopying(gemini);

  const known = own.recent.find(({ id }) => id === message.id);
  // A message keeps its time when it is written again, so only an older one can have been seen and forgotten.
  const seq = !known && state.at < own.newest ? gemini.recall(message.id) : undefined;
  if (seq) {
    if (seq > 0) reviseText(gemini, seq, message);
    return;
  }
  if (known) {
    if (known.text) reviseText(gemini, known.text, message);
    if (message.type === "gemini") readReply(gemini, message, known, false);
    return;
  }
  const written: WrittenMessage = { id: message.id, text: 0, results: [] };
  const before = state.branch.tip;
  own.newest = state.at;
  if (own.recent.push(written) > RECENT_MESSAGES) own.recent.shift();
  if (message.type === "gemini") readReply(gemini, message, written, true);
  else if (message.type === "user") written.text = readUser(gemini, message);
  else readStatus(gemini, message);
  gemini.remember(message.id, written.text || -before);
}

/** A later rewind names a copy, so each copied prompt is remembered with the place of its original. */
export function endCopying(gemini: Gemini): void {
  const { copies } = gemini.own;
  if (!copies) return;
  gemini.own.copies = null;
  const originals = gemini.latestPrompts();
  for (const id of copies.reverse()) gemini.remember(id, originals.next().value?.seq ?? 0);
}

function reviseText(gemini: Gemini, seq: number, message: Message): void {
  const text = message.type === "user" ? typedText(message) : textOf(message.content);
  if (text.trim() !== "") gemini.revise(seq, text);
}

function readUser(gemini: Gemini, message: Message): number {
  const typed = typedText(message);
  const text = textOf(message.content);
  if (typed) {
    if (!isNudge(message)) return gemini.prompt(typed);
    gemini.resume();
  } else if (text.startsWith(SHELL_COMMAND)) {
    const [, command = "", ...output] = text.split(/\n*```(?:sh)?\n*/);
    gemini.notice(shellNotice(command, output.slice(1).join("\n")));
  } else if (isSnapshot(text)) {
    gemini.compacted();
    gemini.own.copies = [];
  }
  return 0;
}

/** What the person typed, or nothing for a record that only stands in their place. */
function typedText({ content, displayContent }: Message): string {
  const parts = typeof content === "string" ? [] : (content ?? []);
  // A tool's response may bring text and pictures of its own.
  if (parts.some((part) => part?.functionResponse)) return "";
  const shown = textOf(displayContent);
  if (shown) return shown;
  // Older releases keep no copy of what was typed, and add the files that `@` names to it.
  const text = withoutAttachedFiles(textOf(content));
  if (text) return text.startsWith(SHELL_COMMAND) || isSnapshot(text) ? "" : text;
  return parts.some((part) => part?.inlineData) ? "[image]" : "";
}

/** The model may think aloud before the summary. */
function isSnapshot(text: string): boolean {
  return /^\s*<state_snapshot>/.test(text) || (/^\s*<scratchpad>/.test(text) && text.includes("<state_snapshot>"));
}

/** The CLI prods a model that stopped early. A person may type the same words, but then has no other prompt on display. */
function isNudge({ content, displayContent }: Message): boolean {
  const text = textOf(content);
  return text === "Please continue." ? ![text, ""].includes(textOf(displayContent)) : NUDGE.test(text);
}

function readStatus(gemini: Gemini, { type, content }: Message): void {
  const text = textOf(content);
  if (type === "error") gemini.fail(text, text.startsWith("[API Error"));
  else if (type !== "info" && type !== "warning") gemini.skipUnknown(type);
  else if (CANCELLED.test(text)) gemini.interrupt();
  else if (text.trim() !== "") gemini.notice(text);
}

function readReply(gemini: Gemini, message: Message, written: WrittenMessage, isNew: boolean): void {
  const { model, tokens } = message;
  const calls = message.toolCalls ?? [];
  // Replies that no model gave are the CLI's own stand-ins, or the calls that a slash command makes.
  if (!model && (calls.length === 0 || (!gemini.state.turn.open && written.results.length === 0))) return;
  gemini.setFact("model", model);
  const isLatest = gemini.own.recent.at(-1) === written;
  if (tokens && (isLatest || gemini.state.counted?.key === message.id)) {
    const input = count(tokens.input) + count(tokens.tool) - count(tokens.cached);
    const output = count(tokens.output) + count(tokens.thoughts);
    gemini.addUsage({ input, output, cacheRead: tokens.cached }, { id: message.id });
  }

  const text = written.text ? "" : textOf(message.content);
  if (isNew || text.trim() !== "") {
    written.text = gemini.say(text);
    // Nothing marks the end of a turn, and a reply's calls are logged a moment after its text.
    if (written.text && calls.length === 0) gemini.complete(false);
  }
  for (const [index, call] of calls.entries()) {
    if (call && index >= written.results.length)
      gemini.call(call.id, call.name, call.args, { asks: call.name === "ask_user", delegates: delegatedBy(call) });
  }
  written.results = calls.map((call, index) => readResult(gemini, call, written.results[index] ?? 0));
}

function readResult(gemini: Gemini, call: ToolCall | null, seq: number): number {
  if (!call || !FINISHED.has(call.status ?? "")) return seq;
  // After a patch, each of several parallel calls holds the responses of all.
  const parts = call.result ?? [];
  const own = parts.find((part) => part?.functionResponse?.id === call.id) ?? parts[0];
  const response = own?.functionResponse?.response;
  let text = response?.error ?? response?.output ?? own?.text ?? "";
  if (text.startsWith(WRAPPER[0]) && text.endsWith(WRAPPER[1]))
    text = text.slice(WRAPPER[0].length, -WRAPPER[1].length);
  let isError = call.status !== "success" || Boolean(response?.error);
  if (call.name === "run_shell_command") {
    const shell = unwrapShell(text);
    text = shell.text;
    isError ||= shell.isError;
  } else if (!isError) {
    text = unwrapReport(call, text);
  }
  if (seq > 0) {
    gemini.revise(seq, text, isError);
    return seq;
  }
  const result = gemini.result(call.id, text, isError, call.name);
  if (!isError) readWork(gemini, call, text);
  return result;
}

function textOf(content: Content | null | undefined): string {
  if (typeof content === "string") return INJECTED.test(content) ? "" : content;
  let text = "";
  for (const part of content ?? []) if (part?.text && !part.thought && !INJECTED.test(part.text)) text += part.text;
  return text;
}
