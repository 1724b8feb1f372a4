import { subagentReport } from "../shared/reduce/delegation.ts";
import { fieldsOf, type JsonObject } from "../shared/reduce/fields.ts";
import { COMPACTED } from "../shared/reduce/notices.ts";
import { stepsOf } from "../shared/reduce/plan.ts";
import { MAX_DESCRIPTION_CHARS } from "../shared/reduce/tool-input.ts";
import { count, splitEvenly } from "../shared/reduce/usage.ts";
import * as records from "./records.ts";
import type { Grok } from "./state.ts";
import { readCall, readResult } from "./tools.ts";

/** Joining a piece stores the whole message again, so beyond this length the rest becomes another message. */
const MAX_JOINED_CHARS = 64 * 1024;
const MAX_FINISHED = 32;
/** The pieces of one prompt are logged within this time of each other. */
const SAME_PROMPT_MS = 250;
const STEERING = /^The user sent a message while you were working:\s*<user_query>\n?(.*?)\n?<\/user_query>/s;
/** Stands for a prompt that has a picture and, so far, no words. */
const IMAGE = "[image]";
const TICKS_PER_DOLLAR = 1e10;
/** The families of updates that say nothing of the conversation, but for those that are read. */
const NOISE = new RegExp(
  "^(?:agent_thought|auto|available_commands|background|compaction|config_option|current_mode|diff|feedback|goal|hooks?|image|" +
    "interaction|last_turn|memory|model|monitor|pending|plugins?|reasoning|relay|response|retry|scheduled_task|session|subagent|" +
    "task|tool_call_delta|workflow)_",
);

export function reduceGrok(grok: Grok, record: JsonObject): void {
  const line = grok.parse(records.Line, record);
  if (!line) return;
  const { sessionId, update, _meta: meta } = line.params;
  const { own, state } = grok;
  grok.time(meta?.agentTimestampMs ?? (line.timestamp ?? 0) * 1000);
  state.inherited = state.at < own.forkedAt;
  grok.setFact("sessionId", sessionId);
  own.context = count(meta?.totalTokens) || own.context;

  const type = update.sessionUpdate;
  if (type === "user_message_chunk") readPrompt(grok, update);
  else if (type === "agent_message_chunk") readWords(grok, update, `reply ${meta?.streamStartMs}`);
  else if (type === "tool_call") readCall(grok, update);
  else if (type === "tool_call_update") readResult(grok, update);
  else if (type === "turn_completed") readTurnEnd(grok, update);
  else if (type === "plan") grok.setPlan(stepsOf(update.entries));
  else if (type === "rewind_marker") rewind(grok, update);
  else if (type === "auto_compact_completed") readCompaction(grok, update);
  else if (type === "subagent_spawned" || type === "subagent_finished") readSubagent(grok, type, update);
  else if (type === "task_backgrounded" || type === "task_completed") readShell(grok, type, update);
  else if (!NOISE.test(type)) grok.skipUnknown(type);
}

/** Adds a piece to the latest message, and returns whether it belongs there. */
function join(grok: Grok, stream: string, piece: string): boolean {
  const { text } = grok.own;
  const entry = text?.stream === stream && text.seq === grok.state.branch.tip ? grok.entry(text.seq) : undefined;
  if (!entry || entry.text.length > MAX_JOINED_CHARS) return false;
  const isOnlyImage = entry.role === "user" && entry.text === IMAGE;
  grok.revise(entry.seq, isOnlyImage ? piece || IMAGE : entry.text + piece);
  return true;
}

function readPrompt(grok: Grok, update: JsonObject): void {
  const chunk = grok.parse(records.Chunk, update);
  if (!chunk) return;
  const { own } = grok;
  const { content, _meta: meta } = chunk;
  own.command = content._meta?.bash_command?.slice(0, MAX_DESCRIPTION_CHARS) ?? null;
  if (own.command !== null) return;
  const stream = `prompt ${meta?.promptIndex}`;
  const steering = STEERING.exec(content.text ?? "")?.[1];
  const text = content._meta?.displayText ?? steering ?? content.text ?? "";
  // The prompt after one that was taken back has the same index.
  const isSamePrompt = steering === undefined && grok.state.at - own.promptAt <= SAME_PROMPT_MS;
  own.promptAt = grok.state.at;
  if (isSamePrompt && join(grok, stream, text)) return;
  grok.setFact("model", meta?.modelId);
  grok.remember(stream);
  if (meta?.hideFromScrollback) grok.begin();
  else own.text = { stream, seq: grok.prompt(text || (content.type === "image" ? IMAGE : "")) };
  grok.endTasks(({ id }) => own.finished.includes(id));
  own.finished = [];
}

function readWords(grok: Grok, update: JsonObject, stream: string): void {
  const text = grok.parse(records.Chunk, update)?.content.text ?? "";
  if (!join(grok, stream, text)) grok.own.text = { stream, seq: grok.say(text) };
}

function readTurnEnd(grok: Grok, update: JsonObject): void {
  const { prompt_id, stop_reason, agent_result, usage } = fieldsOf(records.TurnEnd, update);
  const { own, state } = grok;
  own.text = null;
  if (own.command !== null) {
    own.command = null;
    return;
  }
  // A turn's tokens include those of its subagents, which must not count twice.
  const byModel =
    usage && state.parent?.relation !== "subagent" ? Object.entries(usage.modelUsage ?? { "": usage }) : [];
  for (const [model, tokens] of byModel) {
    const [cacheRead, cacheWrite] = [count(tokens.cachedReadTokens), count(tokens.cacheCreationTokens)];
    const input = count(tokens.inputTokens) - cacheRead - cacheWrite;
    const cost = tokens.costUsdTicks && !tokens.costIsPartial ? tokens.costUsdTicks / TICKS_PER_DOLLAR : null;
    const sum = { input, output: tokens.outputTokens, cacheRead, cacheWrite, cost, context: own.context };
    for (const [index, part] of splitEvenly(sum, tokens.modelCalls).entries()) {
      grok.addUsage(part, { id: `${prompt_id ?? state.at} ${model} ${index}`, model: model || null });
    }
  }
  if (state.usage) state.usage.contextWindow = own.contextWindow;

  if (stop_reason === "cancelled") {
    grok.stopCalls();
    grok.interrupt();
  } else if (stop_reason === "error" || stop_reason === "rate_limit" || stop_reason === "refusal") {
    grok.fail(agent_result || `The turn ended with ${stop_reason}`);
  } else grok.complete();
}

function rewind(grok: Grok, { target_prompt_index: index }: JsonObject): void {
  const place = typeof index === "number" ? grok.recall(`prompt ${index}`) : undefined;
  if (place !== undefined) grok.moveTo(place);
}

function readCompaction(grok: Grok, { tokens_after: size }: JsonObject): void {
  grok.notice(COMPACTED);
  grok.own.context = typeof size === "number" ? count(size) : grok.own.context;
  if (grok.state.usage) grok.state.usage.contextTokens = grok.own.context;
}

function readSubagent(grok: Grok, type: string, update: JsonObject): void {
  const subagent = grok.parse(records.Subagent, update);
  if (!subagent) return;
  const { subagent_id: id, description, output, will_wake } = subagent;
  if (type === "subagent_spawned") {
    const path = id.includes("/") ? null : `../${id}/updates.jsonl`;
    if (!grok.state.inherited) grok.startTask({ kind: "subagent", id, description: description ?? "", path });
  } else if (will_wake && !grok.state.turn.open) {
    grok.notice(subagentReport(output ?? "", id));
    grok.own.finished = [...grok.own.finished, id].slice(-MAX_FINISHED);
  } else grok.endTasks((task) => task.id === id);
}

function readShell(grok: Grok, type: string, update: JsonObject): void {
  const { task_id: id, command, task_snapshot: ended } = fieldsOf(records.Shell, update);
  if (type === "task_completed") grok.endTasks((task) => task.id === ended?.task_id);
  else if (id && !grok.state.inherited) grok.startTask({ kind: "shell", id, description: command ?? "", path: null });
}
