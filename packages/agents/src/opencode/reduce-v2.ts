// What the messages of OpenCode 2 mean. A turn ends at an `idle` message, which says how.

import { shellNotice } from "../shared/reduce/notices.ts";
import { unescapeXml } from "../shared/reduce/tags.ts";
import type { MessageV2 } from "./records-v2.ts";
import { addUsage, endReply, readReply, SHELL_PROMPT } from "./reduce.ts";
import type { Current, OpenCode } from "./state.ts";
import type { StoredMessage } from "./stored-message.ts";
import { unwrapReport } from "./work.ts";

const MAX_RUNNING_SHELLS = 8;
const SILENT_TYPES = new Set(["system", "agent-switched", "model-switched", "location-switched"]);
/** How a declined approval and a dismissed question are worded. Both end the turn with no `idle` message. */
const REFUSAL = /^The user (?:declined|dismissed) /;
const SUBAGENT_PREAMBLE = /^You are a subagent spawned by another session\.\n/;
const OBJECTIVE = /<untrusted_objective>\n(.*?)\n<\/untrusted_objective>/s;

export function readMessageV2(oc: OpenCode, current: Current, message: MessageV2, stored: StoredMessage): void {
  const isPending = message.type === "compaction" && message.status === "running";
  if (message.type === "assistant") readAssistant(oc, current, message, stored);
  else if (!current.ended && !isPending) readOnce(oc, current, message);
}

/** Any message but a reply is taken in whole, at first sight. */
function readOnce(oc: OpenCode, current: Current, message: MessageV2): void {
  current.ended = true;
  oc.own.shellPrompt = null;
  const typed = goalCommand(message) ?? typedText(message);
  if (typed !== undefined) readPrompt(oc, typed);
  else if (message.type === "synthetic") readSynthetic(oc, current, message);
  else if (message.type === "idle") readIdle(oc, message);
  else if (message.type === "shell") readShell(oc, current, message);
  else if (message.type === "compaction") readCompaction(oc, message);
  else if (!SILENT_TYPES.has(message.type)) oc.skipUnknown(message.type);
}

/** Undefined for a message that is not the person's. */
function typedText({ type, name, text, files }: MessageV2): string | undefined {
  if (type === "skill") return `/${name ?? "skill"}`;
  if (type !== "user") return undefined;
  return text?.replace(SUBAGENT_PREAMBLE, "").trim() || (files?.length ? "[file]" : "");
}

function readPrompt(oc: OpenCode, text: string): void {
  // A queued prompt is delivered straight after the answer to the one before, with no `idle` message between.
  if (oc.own.isAnswered) oc.complete();
  oc.own.isAnswered = false;
  if (text) oc.prompt(text);
  else oc.notePendingInput();
}

/** `/goal` as it was typed. The messages that keep a goal going have neither a description nor the type `user`. */
function goalCommand({ type, metadata, description, text }: MessageV2): string | undefined {
  if (metadata?.source !== "goal") return undefined;
  if (type !== "user" && !description) return text?.includes("The user resumed the goal.") ? "/goal resume" : undefined;
  const objective = text?.match(OBJECTIVE)?.[1];
  return objective && `/goal ${unescapeXml(objective)}`;
}

function readSynthetic(oc: OpenCode, current: Current, message: MessageV2): void {
  const { source, state, childID, shellID, instruction } = message.metadata ?? {};
  oc.notePendingInput();
  // A subagent's report is logged as the model is given it, and takes back the ending that waited for it.
  if (childID) oc.resume();
  oc.endTasks(({ id }) => id === childID || id === shellID);
  if (message.text === SHELL_PROMPT) oc.own.shellPrompt = current.id;
  if (!message.description || instruction) return;
  const notice = source && state ? `Background ${source} ${state}: ${message.description}` : message.description;
  oc.notice(childID ? `${notice}\n${unwrapReport(message.text ?? "", childID)}` : notice, state === "error");
}

function readAssistant(oc: OpenCode, current: Current, message: MessageV2, stored: StoredMessage): void {
  const { time, finish, error } = message;
  const isShell = oc.own.shellPrompt !== null;
  if (!current.ended) oc.own.isAnswered = false;
  if (!readReply(oc, current, withModel(message), stored, isShell ? "shell" : "answer")) return;

  const { parts } = stored;
  const isFromVersion1 = !time?.streamed && finish !== "error" && Boolean(finish ?? error);
  if (isFromVersion1) {
    const name = error?.type === "aborted" ? "MessageAbortedError" : error?.type;
    endReply(oc, { finish, error: error && { name, data: error } }, parts, true);
  } else if (error?.type === "aborted" && parts.some((part) => REFUSAL.test(part.state?.error ?? ""))) {
    oc.interrupt();
  } else {
    // After any other error OpenCode may try again, as it does once its server has restarted.
    oc.own.isAnswered = finish === "stop" && parts.every((part) => part.type !== "tool");
  }
}

/** Names the model as version 1 does. */
function withModel(message: MessageV2) {
  return { ...message, modelID: message.model?.id, providerID: message.model?.providerID };
}

function readIdle(oc: OpenCode, { outcome, error }: MessageV2): void {
  oc.own.isAnswered = false;
  if (outcome === "failed") {
    // A run can fail before its prompt is delivered.
    if (!oc.state.turn.open) oc.begin();
    oc.fail(error?.message || "The request failed");
  } else if (outcome !== "interrupted") oc.complete();
  else if (oc.state.turn.open) oc.interrupt();
}

function readCompaction(oc: OpenCode, message: MessageV2): void {
  addUsage(oc, withModel(message));
  if (message.status === "failed") oc.notice(`Compaction failed: ${message.error?.message ?? "no reason given"}`, true);
  else oc.compacted();
}

function describeShell({ command, output, status, exit }: MessageV2): [text: string, isError: boolean] {
  return [shellNotice(command ?? "", output?.output), status !== "running" && exit !== 0];
}

function readShell(oc: OpenCode, { order, id }: Current, message: MessageV2): void {
  const seq = oc.notice(...describeShell(message));
  if (message.status === "running") oc.own.shells = [...oc.own.shells, { order, id, seq }].slice(-MAX_RUNNING_SHELLS);
}

/** Adds its output to the notice of each `!` command that has ended. */
export function updateShells(oc: OpenCode, messages: StoredMessage[]): void {
  oc.own.shells = oc.own.shells.filter(({ id, seq }) => {
    const message = messages.find(({ key }) => key.id === id)?.v2;
    if (message) oc.revise(seq, ...describeShell(message));
    return message?.status === "running";
  });
}
