import type { Ending } from "../model.ts";
import { fieldsOf, isObject, type JsonObject, textOf } from "../reduce/fields.ts";
import { COMPACTED } from "../reduce/notices.ts";
import { readGoal, readPendingCount } from "./background.ts";
import * as records from "./records.ts";
import type { Claude } from "./state.ts";
import { readCommand, readInput, readUser } from "./user.ts";

const NOISE = [
  "agent-name",
  "api-request",
  "api-request-blob",
  "api-request-route",
  "api-request-shape",
  "atis-latch",
  "call-started",
  "declined-call",
  "file-history-snapshot",
  "last-prompt",
  "mode",
  "permission-mode",
  "progress",
  "queue-operation",
  "tools-used",
];
const NOISE_LINE = new RegExp(`^\\{"type":"(?:${NOISE.filter((type) => type !== "progress").join("|")})",`);

/** Weakest first. */
const TITLES = ["summary", "ai-title", "custom-title"];
const QUESTIONS = new Set(["AskUserQuestion", "ExitPlanMode"]);
const FINAL_STOPS = new Set(["end_turn", "stop_sequence", "refusal"]);

const CONTEXT_LINE =
  /^\{"parentUuid":"([\w-]{36})","isSidechain":false,"attachment":\{"type":"(?!queued_command"|goal_status")\w+"/;
const CONTEXT_ID = /\},"type":"attachment","uuid":"([\w-]{36})"/y;

/** Bookkeeping and injected context are most of a log's bytes. Of the latter, only the link in the chain matters. */
export function skipNoise(claude: Claude, line: string): boolean {
  if (NOISE_LINE.test(line)) return true;
  const parent = CONTEXT_LINE.exec(line)?.[1];
  if (!parent) return false;
  CONTEXT_ID.lastIndex = line.lastIndexOf('},"type":"attachment","uuid":"');
  const id = CONTEXT_ID.exec(line)?.[1];
  if (!id) return false;
  attach(claude, parent);
  // A slice would keep the whole line in memory.
  claude.mark(Buffer.from(id).toString());
  return true;
}

export function reduceClaude(claude: Claude, record: JsonObject): void {
  if (record.uuid === undefined) {
    readBookkeeping(claude, record);
    return;
  }
  if (record.isSidechain === true && !claude.own.subagent) return;
  const link = claude.parse(records.Link, record);
  if (!link) return;
  claude.time(link.timestamp);
  claude.learn("sessionId", link.sessionId);
  claude.learn("version", link.version);

  const system = record.type === "system" ? fieldsOf(records.System, record) : undefined;
  // A compaction starts a new chain, but the conversation goes on.
  const compacts = system?.subtype?.endsWith("compact_boundary") && !link.parentUuid;
  attach(claude, compacts ? (system?.logicalParentUuid ?? undefined) : link.parentUuid);

  if (record.type === "assistant") {
    readReply(claude, record);
  } else if (record.type === "user") {
    const user = claude.parse(records.User, record);
    if (user) readUser(claude, user);
  } else if (record.type === "attachment") {
    readAttachment(claude, record.attachment);
  } else if (system) {
    if (system.subtype === "turn_duration") {
      claude.complete();
      readPendingCount(claude, (system.pendingBackgroundAgentCount ?? 0) + (system.pendingWorkflowCount ?? 0));
    } else if (system.subtype === "compact_boundary") claude.notice(COMPACTED);
    else if (system.subtype === "local_command") readCommand(claude, system.content ?? "");
  } else {
    skipOther(claude, record.type);
  }
  claude.mark(link.uuid);
}

/** Each of several parallel results hangs off its own call, which forks the chain but not the conversation. */
function attach(claude: Claude, parent: string | null | undefined): void {
  const place = claude.placeOf(parent);
  if (place === claude.state.branch.tip) return;
  const { round } = claude.own;
  const inRound = parent !== null && round !== null && place >= round && claude.entry(place)?.live !== false;
  if (inRound) return;
  claude.own.round = null;
  claude.moveTo(place);
}

function readReply(claude: Claude, record: JsonObject): void {
  const parsed = claude.parse(records.Assistant, record);
  if (!parsed) return;
  const { own, state } = claude;
  const { id, model, content, usage, stop_reason: stop } = parsed.message;
  const askedIn = parsed.requestSessionId ?? state.facts.sessionId;
  state.inherited = askedIn !== state.facts.sessionId || record.forkedFrom !== undefined;

  if (parsed.isApiErrorMessage) {
    claude.resume();
    claude.fail(textOf(content));
    return;
  }
  if (model === "<synthetic>") return;
  claude.learn("model", model);
  if (usage) {
    const { input_tokens: input, output_tokens: output, cache_read_input_tokens: cacheRead } = usage;
    claude.spend(id, { input, output, cacheRead, cacheWrite: usage.cache_creation_input_tokens });
  }

  const continues = own.reply !== null && own.reply.id === id;
  const reply = (continues && own.reply) || { id: id ?? "", hasText: false };
  own.reply = reply;
  if (!continues) own.round = null;
  const ended = continues ? state.turn.ending : null;

  if (claude.say(textOf(content)) > 0) reply.hasText = true;
  for (const block of typeof content === "string" ? [] : content) {
    if (block?.type !== "tool_use") continue;
    own.round ??= state.branch.tip;
    claude.call(block.id ?? "", block.name ?? "unknown", block.input, QUESTIONS.has(block.name ?? ""));
  }
  // Thinking is marked `end_turn` too, before the answer has been written.
  if (reply.hasText && own.round === null && FINAL_STOPS.has(stop ?? "")) completeOnce(claude, ended);
}

/** Every block of the final reply repeats its stop reason, and together they are one ending. */
function completeOnce(claude: Claude, ended: Ending | null): void {
  if (ended) claude.state.turn.endings = ended.serial - 1;
  claude.complete();
}

/** What is typed while a tool runs exists only as an attachment. All others are injected context. */
function readAttachment(claude: Claude, attachment: unknown): void {
  if (!isObject(attachment)) return;
  if (attachment.type === "goal_status") readGoal(claude, attachment);
  if (attachment.type !== "queued_command") return;
  const queued = claude.parse(records.QueuedCommand, attachment);
  if (!queued || queued.isMeta) return;
  const typed = (queued.commandMode ?? "prompt") === "prompt";
  readInput(claude, textOf(queued.prompt), typed ? queued.origin?.kind : queued.commandMode);
}

function readBookkeeping(claude: Claude, record: JsonObject): void {
  const rank = typeof record.type === "string" ? TITLES.indexOf(record.type) : -1;
  if (rank < 0 && record.type !== "cost-state") {
    skipOther(claude, record.type);
    return;
  }
  const { customTitle, aiTitle, summary, totalCostUSD } = fieldsOf(records.Bookkeeping, record);
  const { own, state } = claude;
  const title = customTitle ?? aiTitle ?? summary;
  if (title && rank >= own.titleRank) {
    own.titleRank = rank;
    claude.learn("title", title);
  }
  if (state.usage && totalCostUSD) state.usage = { ...state.usage, costUsd: totalCostUSD };
}

function skipOther(claude: Claude, type: unknown): void {
  if (typeof type !== "string" || !NOISE.includes(type)) claude.skipUnknown(type);
}
