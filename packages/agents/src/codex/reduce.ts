import { MAX_PATH_CHARS } from "../shared/reduce/edits.ts";
import { fieldsOf, fit, isObject, type JsonObject, parseObject, textOf } from "../shared/reduce/fields.ts";
import { COMPACTED } from "../shared/reduce/notices.ts";
import { count } from "../shared/reduce/usage.ts";
import { checkGoal, endGoal, readGoalUpdate, startGoal } from "./goal.ts";
import { readLimits } from "./limits.ts";
import { readPrompt, readReview } from "./prompts.ts";
import * as records from "./records.ts";
import type { Codex } from "./state.ts";
import { readAgentMessage, readSubagentItem } from "./subagents.ts";
import { readTier, readTokens } from "./tokens.ts";
import { flag, readCall, readOutput, readWebSearch, readWork } from "./tools.ts";

const NOISE = ["compacted", "world_state", "token_usage_record", "inter_agent_communication_metadata"];
/** Messages are read from their events, which leave out what was injected. */
const NOISE_ITEMS = ["message", "reasoning", "additional_tools", "ghost_snapshot"];
const NOISE_LINE = new RegExp(
  `^\\{"timestamp":"[^"]{0,40}",(?:"ordinal":\\d{1,16},)?"type":"(?:${NOISE.join("|")}|response_item","payload":\\{"type":"(?:${NOISE_ITEMS.join("|")}))"`,
);
const TIME_ORDERED_ID = /^[0-9a-f]{8}-[0-9a-f]{4}-7/;
/** A fork writes its copies of the parent's records within this time of its header. */
const COPYING_MS = 500;

export function skipNoise(_: Codex, line: string): boolean {
  return NOISE_LINE.test(line);
}

export function reduceCodex(codex: Codex, { type, payload, timestamp }: JsonObject): void {
  if (typeof type === "string" && NOISE.includes(type)) return;
  if (!isObject(payload)) {
    codex.skipUnknown(type);
    return;
  }
  if (type === "response_item" && typeof payload.type === "string" && NOISE_ITEMS.includes(payload.type)) return;
  if (typeof timestamp === "string") codex.time(timestamp);
  if (type === "event_msg") readEvent(codex, payload);
  else if (type === "response_item") readResponseItem(codex, payload);
  else if (type === "turn_context") readTurnContext(codex, payload);
  else if (type === "session_meta") readMeta(codex, payload);
  else codex.skipUnknown(type);
}

/** A line of `session_index.jsonl`, where every thread's title is. */
const indexEntryOf = (line: string) => fit(records.IndexEntry, parseObject(line));

export function titledThread(line: string): string | undefined {
  const entry = indexEntryOf(line);
  return entry?.thread_name ? entry.id : undefined;
}

export function readIndexLine(codex: Codex, line: string): void {
  codex.setFact("title", indexEntryOf(line)?.thread_name);
}

/** Only the file's own first header counts: the others are those of its bases, or copies of its parent's. */
function readMeta(codex: Codex, payload: JsonObject): void {
  if (codex.state.inherited || codex.state.facts.sessionId) return;
  const meta = fieldsOf(records.SessionMeta, payload);
  codex.setFact("sessionId", meta.id);
  codex.setFact("version", meta.cli_version);
  codex.setFact("cwd", meta.cwd);
  codex.setFact("gitBranch", meta.git?.branch);
  // A subagent may begin as a fork of its parent, and is still a subagent.
  codex.setParent("fork", meta.forked_from_id);
  codex.setParent("subagent", meta.parent_thread_id ?? meta.source?.subagent.thread_spawn.parent_thread_id);
  codex.own.provider = meta.model_provider ?? null;
  if (meta.forked_from_id && !meta.history_base) codex.own.forkedAt = codex.state.at;
}

function readTurnContext(codex: Codex, payload: JsonObject): void {
  const { model, turn_id: turnId, cwd } = fieldsOf(records.TurnContext, payload);
  codex.own.cwd = cwd?.slice(0, MAX_PATH_CHARS) ?? null;
  codex.setFact("model", model);
  codex.own.turnId = turnId ?? null;
  if (turnId) noteCopy(codex, turnId);
}

function readResponseItem(codex: Codex, item: JsonObject): void {
  const { type } = item;
  if (type === "function_call" || type === "custom_tool_call" || type === "local_shell_call") readCall(codex, item);
  else if (item.name === "goal_objective" && typeof item.output === "string") startGoal(codex, item.output);
  else if (type === "function_call_output" || type === "custom_tool_call_output") readOutput(codex, item);
  else if (type === "web_search_call") readWebSearch(codex, item);
  else if (type === "agent_message") readAgentMessage(codex, item);
}

function readEvent(codex: Codex, event: JsonObject): void {
  switch (event.type) {
    case "item_completed":
      if (isObject(event.item)) readItem(codex, event.item);
      break;
    case "token_count":
      readTokens(codex, event);
      readLimits(codex, event.rate_limits);
      break;
    case "thread_settings_applied":
      readTier(codex, event);
      break;
    case "user_message":
    case "agent_message":
    case "error":
      readLegacyMessage(codex, event);
      break;
    case "task_started":
    case "turn_started":
      // `!` commands and `/compact` are tasks too.
      codex.own.logsTurns = true;
      codex.notePendingInput();
      checkGoal(codex, fieldsOf(records.TurnEvent, event).turn_attribution?.turn_trigger);
      break;
    case "thread_goal_updated":
      readGoalUpdate(codex, event);
      break;
    case "task_complete":
    case "turn_complete":
    case "turn_aborted":
      readTurnEnd(codex, event);
      break;
    case "thread_rolled_back":
      rollBack(codex, count(fieldsOf(records.TurnEvent, event).num_turns));
      break;
    case "exec_command_end":
    case "patch_apply_end":
    case "mcp_tool_call_end":
    case "dynamic_tool_call_response":
      readWork(codex, event);
      break;
    case "entered_review_mode":
      readReview(codex, event);
      break;
    case "exited_review_mode":
      codex.own.reviewing = false;
      break;
    case "thread_name_updated":
      codex.setFact("title", fieldsOf(records.ThreadName, event).thread_name);
      break;
    case "context_compacted":
      codex.notice(COMPACTED);
      break;
  }
}

function readItem(codex: Codex, item: JsonObject): void {
  if (item.type === "UserMessage" || item.type === "AgentMessage") {
    const message = codex.parse(records.MessageItem, item);
    if (!message) return;
    if (item.type === "UserMessage") readPrompt(codex, textOf(message.content));
    else codex.say(textOf(message.content));
    if (message.delivery === "async" && message.id) flag(codex.own.silent, message.id);
  } else if (item.type === "ContextCompaction") {
    codex.notice(COMPACTED);
  } else if (item.type === "EnteredReviewMode") {
    readReview(codex, item);
  } else if (item.type === "ExitedReviewMode") {
    codex.own.reviewing = false;
  } else if (item.type === "SubAgentActivity") {
    readSubagentItem(codex, item);
  } else if (item.type === "Plan") {
    codex.say(fieldsOf(records.WorkItem, item).text ?? "");
  } else if (item.type !== "Reasoning") {
    readWork(codex, item);
  }
}

function readLegacyMessage(codex: Codex, event: JsonObject): void {
  const parsed = codex.parse(records.MessageEvent, event);
  if (!parsed) return;
  noteCopy(codex, null);
  if (event.type === "user_message") {
    // The earliest releases log injected context this way too.
    if ((parsed.kind ?? "plain") === "plain") readPrompt(codex, parsed.message);
  } else if (event.type === "error") {
    codex.fail(parsed.message, false);
  } else {
    codex.say(parsed.message);
    // Old releases log no end of turn, and an answer looks the same as the words before a call.
    if (!codex.own.logsTurns && !parsed.phase) codex.complete(false);
  }
}

function readTurnEnd(codex: Codex, event: JsonObject): void {
  const { turn_id, error } = fieldsOf(records.TurnEvent, event);
  const { turn } = codex.state;
  noteCopy(codex, turn_id);
  codex.own.reviewing = false;
  if (event.type === "turn_aborted") codex.interrupt();
  else if (error) codex.fail(error.message || "The request failed");
  else codex.complete();
  codex.confirm();
  if (turn.ending?.outcome !== "completed") endGoal(codex);
}

/** A fork's copies get new timestamps, but their turn ids still tell when they began. */
function noteCopy({ own, state }: Codex, turnId: string | null | undefined): void {
  if (own.forkedAt === 0) return;
  const threadId = state.facts.sessionId ?? "";
  const comparable = turnId && TIME_ORDERED_ID.test(turnId) && TIME_ORDERED_ID.test(threadId);
  state.inherited = comparable ? turnId < threadId : state.at - own.forkedAt < COPYING_MS;
}

function rollBack(codex: Codex, turns: number): void {
  if (turns === 0) return;
  let left = turns;
  for (const prompt of codex.latestPrompts()) {
    if (--left > 0) continue;
    codex.moveTo(prompt.previous);
    return;
  }
  codex.moveTo(0);
}
