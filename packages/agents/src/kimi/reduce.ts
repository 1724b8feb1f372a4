import { fieldsOf, isObject, type JsonObject, parseObject, textOf } from "../shared/reduce/fields.ts";
import { shellNotice } from "../shared/reduce/notices.ts";
import { inside, unescapeXml } from "../shared/reduce/tags.ts";
import { MAX_DESCRIPTION_CHARS } from "../shared/reduce/tool-input.ts";
import { count } from "../shared/reduce/usage.ts";
import * as records from "./records.ts";
import { idOf, type Kimi } from "./state.ts";
import { readApproval, readCall, readResult, readTask } from "./tools.ts";

/** The families of records that say nothing of the conversation, but for those that are read. */
const NOISE = new RegExp(
  "^(?:metadata|forked|(?:agent|auto_review|changeNotifier|config|context|cron|environment|file_history|full_compaction|goal|" +
    "interaction|interruptionReminder|llm|mcp|permission|plan|plugin|prompt|runtime|subagent|task|token_counting|tool_select|tools|turn|\\w+_mode)\\..*)$",
);
const DEFINITIONS = /^\{"type":"(?:tools\.settled|tool_select\.\w+|llm\.tools_snapshot)",.*\}$/;

/** The definitions of its tools are most of a short log's bytes. */
export const skipNoise = (_kimi: Kimi, line: string) => DEFINITIONS.test(line);

export function reduceKimi(kimi: Kimi, record: JsonObject): void {
  const { type, time } = record;
  const { own, state } = kimi;
  kimi.setFact("sessionId", own.session && idOf(own.session, own.agent));
  if (typeof time === "number") kimi.time(time);
  state.inherited = state.at < own.forkedAt;
  if (type === "context.append_loop_event") readEvent(kimi, isObject(record.event) ? record.event : {});
  else if (type === "context.append_message") readMessage(kimi, record);
  else if (type === "turn.prompt") kimi.notePendingInput();
  else if (type === "turn.ended") readTurnEnd(kimi, record);
  else if (type === "turn.cancel") readCancel(kimi, record);
  else if (type === "llm.request") readRequest(kimi, record);
  else if (type === "interaction.request" && record.kind === "approval") readApproval(kimi, record);
  else if (type === "task.started" || type === "task.terminated") readTask(kimi, record);
  else if (type === "usage.record") readOtherUsage(kimi, record);
  else if (type === "context.undo") undo(kimi, typeof record.count === "number" ? count(record.count) : 0);
  else if (type === "context.apply_compaction") kimi.compacted();
  else if (type === "context.clear") kimi.notice("Context cleared");
  else if (type === "profile.bind") kimi.setFact("cwd", fieldsOf(records.Profile, record).environmentDisclosure?.cwd);
  else if (typeof type !== "string" || !NOISE.test(type)) kimi.skipUnknown(type);
}

/** What the person typed, where a message is theirs. */
function asTyped(origin: records.Origin | null | undefined, text: string): string | undefined {
  // A subagent's task is its prompt.
  if (!origin || origin.kind === "user" || origin.name === "subagent") return text;
  if (origin.trigger !== "user-slash") return undefined;
  const command = origin.skillName ? `skill:${origin.skillName}` : origin.commandName;
  return `/${command} ${origin.skillArgs ?? origin.commandArgs ?? ""}`.trimEnd();
}

function readMessage(kimi: Kimi, record: JsonObject): void {
  const message = kimi.parse(records.Message, record)?.message;
  if (message?.role === "user") readInput(kimi, message);
  else if (message) readCopy(kimi, message);
}

/** Replies and results are logged as events. Only those copied from elsewhere, as from kimi-cli, are whole messages. */
function readCopy(kimi: Kimi, { role, content, toolCalls, toolCallId: id, isError }: records.Message): void {
  const text = textOf(content);
  if (role === "tool" && id && kimi.findCall(id)) kimi.result(id, text, isError ?? text.startsWith("<system>ERROR:"));
  if (role !== "assistant") return;
  kimi.say(text);
  for (const call of toolCalls?.filter((other) => other !== null) ?? []) {
    const { name, arguments: json } = call.function ?? call;
    kimi.call(call.id, name ?? "unknown", parseObject(json ?? "") ?? json);
  }
}

function readInput(kimi: Kimi, { origin, content }: records.Message): void {
  const text = textOf(content);
  const typed = asTyped(origin, text);
  if (typed !== undefined) kimi.prompt(typed);
  else if (origin?.kind === "shell_command") readShell(kimi, origin, text);
  else if (origin?.kind === "task" || origin?.kind === "background_task") {
    kimi.notice(text.replace(/^<\/?(?:notification|output-preview)\b.*\n?/gm, "").trim());
    // The report carries on a turn that waited for it, so the work ends only after that.
    if (!kimi.state.turn.open) kimi.begin();
    kimi.endTasks(({ id }) => id === origin.taskId);
  }
}

function readShell(kimi: Kimi, { phase, isError }: records.Origin, text: string): void {
  const part = (name: string) => unescapeXml(inside(text, `bash-${name}`) ?? "");
  if (phase === "input") kimi.own.command = (part("input") || text).trim().slice(0, MAX_DESCRIPTION_CHARS);
  else kimi.notice(shellNotice(kimi.own.command ?? "", part("stdout") + part("stderr")), isError ?? false);
}

function readEvent(kimi: Kimi, event: JsonObject): void {
  const { type } = event;
  if (type === "step.begin") kimi.resume();
  else if (type === "tool.call") readCall(kimi, event);
  else if (type === "tool.result") readResult(kimi, event);
  else if (type === "content.part") {
    const part = kimi.parse(records.Words, event)?.part;
    if (part?.type === "text") kimi.say(part.text ?? "");
  } else if (type === "step.end") readStepEnd(kimi, event);
  else kimi.skipUnknown(type);
}

/** A request and a step name the model itself, where the record of their usage has only an alias. */
function readRequest(kimi: Kimi, { kind, model }: JsonObject): void {
  if (kind === "loop" && typeof model === "string") kimi.setFact("model", model);
}

function readStepEnd(kimi: Kimi, event: JsonObject): void {
  const step = fieldsOf(records.Spending, event);
  kimi.setFact("model", step.model);
  addUsage(kimi, step, null);
  // Only early releases name no model here, and most of those log no `turn.ended`.
  if (!step.model && event.finishReason === "end_turn") kimi.complete(false);
}

/** Later releases give a reason, and go on to log what was cut off and then `turn.ended`. */
function readCancel(kimi: Kimi, { reason }: JsonObject): void {
  if (!reason && kimi.state.turn.open) kimi.interrupt();
}

/** A request outside any turn, as for a summary. */
function readOtherUsage(kimi: Kimi, record: JsonObject): void {
  const spending = fieldsOf(records.Spending, record);
  if (spending.usageScope === "session") addUsage(kimi, spending, kimi.state.usage?.contextTokens);
}

function addUsage(kimi: Kimi, { usage, uuid }: records.Spending, context: number | null | undefined): void {
  if (!usage) return;
  const { inputOther: input, output, inputCacheRead: cacheRead, inputCacheCreation: cacheWrite } = usage;
  kimi.addUsage({ input, output, cacheRead, cacheWrite, context }, { id: uuid });
}

function readTurnEnd(kimi: Kimi, record: JsonObject): void {
  const { reason, continuation, error } = fieldsOf(records.TurnEnd, record);
  if (continuation === "none") kimi.endTasks(({ kind }) => kind === "subagent");
  if (!kimi.state.turn.open && (reason === "completed" || reason === "cancelled")) kimi.confirm();
  else if (reason === "completed") kimi.complete();
  else if (reason === "cancelled") kimi.interrupt();
  else kimi.fail(error?.message || `The turn ended as ${reason ?? "failed"}`);
}

/** Goes back to before the latest `prompts`. */
function undo(kimi: Kimi, prompts: number): void {
  const earliest = kimi.latestPrompts().take(prompts).toArray().at(-1);
  if (earliest) kimi.moveTo(earliest.previous);
}
