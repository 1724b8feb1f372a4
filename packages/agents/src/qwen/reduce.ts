import { withoutAttachedFiles } from "../gemini/attached-files.ts";
import { subagentReport } from "../shared/reduce/delegation.ts";
import { fieldsOf, type JsonObject } from "../shared/reduce/fields.ts";
import { inside } from "../shared/reduce/tags.ts";
import { MAX_DESCRIPTION_CHARS } from "../shared/reduce/tool-input.ts";
import { count } from "../shared/reduce/usage.ts";
import * as records from "./records.ts";
import type { Qwen } from "./state.ts";
import { applyRequest, latestRequest, readEvent } from "./telemetry.ts";
import { openCall, readResults } from "./tools.ts";

export function reduceQwen(qwen: Qwen, record: JsonObject): void {
  const envelope = fieldsOf(records.Envelope, record);
  const { type, uuid, sessionId, agentId, forkedFrom } = envelope;
  if (type === "user") applyRequest(qwen);
  qwen.time(envelope.timestamp);
  qwen.state.inherited = Boolean(forkedFrom);
  qwen.setFact("sessionId", agentId ?? sessionId);
  for (const fact of ["cwd", "version", "gitBranch"] as const) qwen.setFact(fact, envelope[fact]);
  if (agentId) qwen.setParent("subagent", sessionId);
  else qwen.setParent("fork", forkedFrom?.sessionId);

  if (type === "user") readUser(qwen, envelope, record);
  else if (type === "assistant") readReply(qwen, envelope, record);
  else if (type === "tool_result") readResults(qwen, record);
  else if (type === "system") readSystem(qwen, envelope, record);
  else qwen.skipUnknown(type);
  if (uuid) qwen.remember(uuid);
}

function wordsIn(parts: (records.Part | null)[], separator: string): string {
  return parts.flatMap((part) => (part?.text && !part.thought ? part.text : [])).join(separator);
}

function readUser(qwen: Qwen, { subtype }: records.Envelope, record: JsonObject): void {
  const user = qwen.parse(records.User, record);
  if (!user) return;
  const { parts } = user.message;
  const [text, shown] = [wordsIn(parts, "\n"), user.systemPayload?.displayText];
  if (!subtype || subtype === "mid_turn_user_message") {
    const typed = withoutAttachedFiles(text).trimEnd();
    qwen.prompt(qwen.own.command ?? shown ?? (typed || (parts.some((part) => part?.inlineData) ? "[image]" : "")));
    qwen.own.command = null;
    return;
  }
  // The rest is from a subagent, a timer or a goal.
  const ended = Array.from(text.matchAll(/<task-id>([^<]+)<\/task-id>/g), ([, id]) => id);
  const report = ended.length === 1 ? inside(text, "result") : undefined;
  if (shown) qwen.notice(report ? subagentReport(`${shown}\n${report}`, ended[0]) : shown);
  qwen.begin();
  qwen.endTasks(({ id }) => ended.includes(id));
}

function readReply(qwen: Qwen, { uuid, forkedFrom }: records.Envelope, record: JsonObject): void {
  const reply = qwen.parse(records.Assistant, record);
  if (!reply) return;
  const { message, usageMetadata: usage } = reply;
  const calls = message.parts.flatMap((part) => part?.functionCall ?? []);
  qwen.setFact("model", reply.model);
  qwen.say(wordsIn(message.parts, ""));
  for (const call of calls) openCall(qwen, call);
  if (usage) {
    const [prompt, cacheRead] = [count(usage.promptTokenCount), count(usage.cachedContentTokenCount)];
    // Providers differ in whether thinking is part of the output's count, but it is always part of the total.
    const output = Math.max(count(usage.totalTokenCount) - prompt, count(usage.candidatesTokenCount));
    qwen.addUsage({ input: prompt - cacheRead, output, cacheRead }, { id: forkedFrom?.messageUuid ?? uuid });
  }
  if (qwen.state.usage && reply.contextWindowSize) qwen.state.usage.contextWindow = count(reply.contextWindowSize);
  // Words that Esc cut off are logged like any others, but their request never finished.
  const hasFinished = usage || qwen.own.hasResponse || latestRequest(qwen)?.outcome === "success";
  if (calls.length === 0 && !hasFinished) qwen.interrupt();
  else if (calls.length === 0) qwen.complete(false);
  qwen.own.hasResponse = false;
}

function readSystem(qwen: Qwen, { subtype, parentUuid }: records.Envelope, record: JsonObject): void {
  const payload = fieldsOf(records.System, record).systemPayload;
  if (subtype === "rewind") qwen.moveTo(qwen.placeOf(parentUuid));
  else if (subtype === "chat_compression") qwen.compacted();
  else if (subtype === "custom_title") qwen.setFact("title", payload?.customTitle);
  else if (subtype === "slash_command" && payload?.phase === "invocation" && payload.rawCommand) {
    qwen.own.command = payload.sentToModel ? payload.rawCommand.slice(0, 8 * MAX_DESCRIPTION_CHARS) : null;
    if (!payload.sentToModel && !payload.hiddenInvocation) qwen.notice(payload.rawCommand);
  } else if (payload?.uiEvent) readEvent(qwen, payload.uiEvent);
}
