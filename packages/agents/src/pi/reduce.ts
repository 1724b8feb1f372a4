import { basename } from "node:path";
import type { CallOptions, ConversationBuilder } from "../shared/reduce/builder.ts";
import { countChanges, editsOfInput } from "../shared/reduce/edits.ts";
import { fieldsOf, isObject, type JsonObject, textOf } from "../shared/reduce/fields.ts";
import { shellNotice } from "../shared/reduce/notices.ts";
import { stepsOf } from "../shared/reduce/plan.ts";
import * as records from "./records.ts";

export interface PiState {
  /** When this log was forked from another, or 0. Entries from before then are copies. */
  forkedAt: number;
}

type Pi = ConversationBuilder<PiState>;
type OptionsOf = (name: string, input: unknown) => CallOptions;

/** What a fork of Pi reads differently. */
export interface Dialect<Own extends PiState> {
  /** Returns whether it has dealt with the entry. Its place in the tree and its tokens are read either way. */
  readEntry(conversation: ConversationBuilder<Own>, record: JsonObject): boolean;
  callOptions: OptionsOf;
}

const NOISE = new Set(["custom", "label", "thinking_level_change", "context_edit", "usage"]);
const SKILL = /^<skill name="([^"]+)" location="[^"]+">\n[\s\S]*?\n<\/skill>(?:\n\n|$)/;

export function reducePi<Own extends PiState>(
  pi: ConversationBuilder<Own>,
  record: JsonObject,
  dialect?: Dialect<Own>,
): void {
  if (record.type === "session") {
    readHeader(pi, record);
    return;
  }
  if (typeof record.type !== "string") {
    pi.skip("unknown");
    return;
  }
  const link = fieldsOf(records.Link, record);
  pi.time(link.timestamp);
  pi.state.inherited = pi.state.at < pi.own.forkedAt;
  if (link.id) pi.moveTo(pi.placeOf(link.parentId));
  if (!dialect?.readEntry(pi, record)) readEntry(pi, record.type, record, dialect?.callOptions);
  readUsage(pi, isObject(record.message) ? record.message : record);
  if (link.id) pi.remember(link.id);
}

function readHeader(pi: Pi, record: JsonObject): void {
  const header = fieldsOf(records.Header, record);
  pi.time(header.timestamp);
  pi.setFact("sessionId", header.id);
  pi.setFact("cwd", header.cwd);
  const parentLog = header.parentSession || header.branchedFrom;
  if (!parentLog) return;
  pi.own.forkedAt = pi.state.at;
  // A log is named `<time>_<session id>.jsonl`.
  pi.setParent("fork", basename(parentLog, ".jsonl").split("_").at(-1));
}

function readEntry(pi: Pi, type: string, record: JsonObject, optionsOf?: OptionsOf): void {
  if (type === "message") readMessage(pi, isObject(record.message) ? record.message : {}, optionsOf);
  else if (type === "custom_message") readExtensionMessage(pi, record);
  else if (type === "compaction") pi.compacted();
  else if (type === "branch_summary") pi.notice("Moved to another branch of the conversation");
  else if (type === "model_change") pi.setFact("model", fieldsOf(records.Setting, record).modelId);
  else if (type === "session_info") pi.setFact("title", fieldsOf(records.Setting, record).name);
  else if (!NOISE.has(type)) pi.skipUnknown(type);
}

function readMessage(pi: Pi, message: JsonObject, optionsOf?: OptionsOf): void {
  const { role } = message;
  if (role === "assistant") {
    readReply(pi, message, optionsOf);
  } else if (role === "toolResult") {
    readResult(pi, message);
  } else if (role === "user") {
    const prompt = pi.parse(records.UserMessage, message);
    if (prompt) pi.prompt(asTyped(textOf(prompt.content)));
  } else if (role === "bashExecution") {
    const run = pi.parse(records.ShellRun, message);
    if (run) pi.notice(shellNotice(run.command, run.output), Boolean(run.exitCode));
  } else if (role === "custom" || role === "hookMessage") {
    readExtensionMessage(pi, message);
  } else if (role !== "system") {
    pi.skipUnknown(role);
  }
}

function readResult(pi: Pi, message: JsonObject): void {
  const result = pi.parse(records.ToolResult, message);
  if (!result) return;
  const id = result.toolCallId ?? "";
  const { toolName, isError, details } = result;
  const [edit] = (toolName === "edit" || toolName === "write") && !isError ? editsOfInput(pi.wholeInput(id)) : [];
  pi.result(id, textOf(result.content), isError ?? false, toolName);
  // An edit's result has its diff but not its path. Pi ignores an `@` ahead of a path.
  const changes = details?.diff ? countChanges(details.diff) : edit;
  if (edit && changes) pi.edit(id, { ...changes, path: edit.path.replace(/^@/, "") });
  // Pi has no to-do tool. The extension among its examples, and those made from it, put the list in each result.
  if (!isError) pi.setPlan(stepsOf(details?.todos));
}

function readUsage(pi: Pi, record: JsonObject): void {
  if (!record.usage) return;
  const { usage, provider, model } = fieldsOf(records.Spending, record);
  // Only a reply of the conversation itself shows how full its context is.
  const context = record.role === "assistant" ? null : pi.state.usage?.contextTokens;
  if (usage) pi.addUsage({ ...usage, cost: usage.cost?.total, context }, { provider, model });
}

/** Pi logs `/skill:name request` as the skill's whole file, and then the request. */
function asTyped(prompt: string): string {
  const [block, name] = SKILL.exec(prompt) ?? [];
  return block ? `/skill:${name} ${prompt.slice(block.length)}`.trimEnd() : prompt;
}

/** An extension's message may start a turn, or only be recorded. */
function readExtensionMessage(pi: Pi, record: JsonObject): void {
  const message = pi.parse(records.ExtensionMessage, record);
  if (message?.display) pi.notice(textOf(message.content));
  pi.notePendingInput();
}

function readReply(pi: Pi, message: JsonObject, optionsOf?: OptionsOf): void {
  const reply = pi.parse(records.AssistantMessage, message);
  if (!reply) return;
  const { content, stopReason } = reply;
  pi.resume();
  pi.setFact("model", reply.model);

  if (stopReason === "aborted") {
    pi.interrupt(textOf(content));
  } else if (stopReason === "error") {
    // The log does not say whether Pi will try again.
    pi.fail(reply.errorMessage || "The request failed", false);
  } else {
    pi.say(textOf(content));
    const calls = typeof content === "string" ? [] : content.filter((block) => block?.type === "toolCall");
    for (const call of calls) {
      const name = call?.name ?? "unknown";
      pi.call(call?.id ?? "", name, call?.arguments, optionsOf?.(name, call?.arguments));
    }
    // After a reply that reached the length limit, the agent may compact its context and ask again.
    if (calls.length === 0 && stopReason !== "toolUse" && stopReason !== "deferred")
      pi.complete(stopReason !== "length");
  }
}
