import { UUID } from "../shared/locate/arguments.ts";
import { fieldsOf, isObject, type JsonObject } from "../shared/reduce/fields.ts";
import { inside } from "../shared/reduce/tags.ts";
import { describeInput } from "../shared/reduce/tool-input.ts";
import * as records from "./records.ts";
import type { Copilot } from "./state.ts";
import { openCall, readResult, readSubagentResult } from "./tools.ts";
import { readTotals, readUsage } from "./usage.ts";

/** The families of events that say nothing of the conversation, but for those that are read. */
const NOISE =
  /^(?:session|assistant|model|hook|permission|skill|subagent|system|mcp|human_response|external_tool|tool_search)\.|^tool\.execution_/;
const FORKED = new RegExp(`^Forked from .*\\((${UUID.source})\\) as `, "s");

export function reduceCopilot(copilot: Copilot, record: JsonObject): void {
  const event = copilot.parse(records.Event, record);
  if (!event) return;
  const { type, agentId } = event;
  const data = isObject(record.data) ? record.data : {};
  copilot.time(event.timestamp);
  copilot.state.inherited = copilot.state.at < copilot.own.startedAt;
  // A subagent's events lie among its parent's. Of those, only what it spent and changed counts.
  const isSubagent = Boolean(agentId || data.parentToolCallId);
  if (type === "session.usage_record" || type === "session.compaction_complete")
    readUsage(copilot, data, event.id, isSubagent);
  else if (type === "session.shutdown") readTotals(copilot, data, event.id);
  else if (type === "session.resume") copilot.own.replies = 0;
  else if (type === "assistant.message") copilot.own.replies++;
  if (isSubagent) readSubagent(copilot, type, data, agentId);
  else if (type.startsWith("session.")) readSession(copilot, type, data);
  else readTurn(copilot, type, data);
}

function readTurn(copilot: Copilot, type: string, data: JsonObject): void {
  const { own, state } = copilot;
  switch (type) {
    case "user.message":
      readUser(copilot, data);
      break;
    case "assistant.turn_start":
      own.isAnswered = false;
      copilot.resume();
      break;
    case "assistant.message":
      readReply(copilot, data);
      break;
    // This ends one request, of which a turn can have many.
    case "assistant.turn_end":
      if (own.isAnswered) copilot.complete();
      break;
    case "abort":
      copilot.stopCalls();
      if (state.turn.open) copilot.interrupt();
      break;
    case "tool.user_requested":
      own.command = describeInput(data.arguments);
      break;
    case "tool.execution_complete":
      readResult(copilot, data);
      break;
    case "system.notification":
      readNotification(copilot, data);
      break;
    default:
      if (!NOISE.test(type)) copilot.skipUnknown(type);
  }
}

function readUser(copilot: Copilot, data: JsonObject): void {
  const user = copilot.parse(records.User, data);
  if (!user || user.isAutopilotContinuation) return;
  // A skill's text, or a timer's prompt, has a source.
  if ((user.source ?? "user") !== "user") copilot.notePendingInput();
  else copilot.prompt(user.content || (user.attachments?.length ? "[file]" : ""));
}

function readReply(copilot: Copilot, data: JsonObject): void {
  const { content, model, toolRequests } = fieldsOf(records.Assistant, data);
  const calls = toolRequests?.filter((call) => call !== null) ?? [];
  copilot.setFact("model", model);
  copilot.say(content ?? "");
  for (const call of calls) openCall(copilot, call.toolCallId, call.name, call.arguments);
  copilot.own.isAnswered = copilot.state.turn.calls.length === 0;
}

function readNotification(copilot: Copilot, data: JsonObject): void {
  const { content, kind } = fieldsOf(records.Notification, data);
  if (content) copilot.notice((inside(content, "system_notification") ?? content).trim());
  const isAwaited = copilot.state.turn.background.some(({ id }) => id === kind?.agentId);
  if (isAwaited) copilot.resume();
  else copilot.notePendingInput();
  copilot.endTasks(({ id }) => id === kind?.agentId);
}

function readSession(copilot: Copilot, type: string, data: JsonObject): void {
  const session = fieldsOf(records.Session, data);
  const { cwd, branch } = session.context ?? (type === "session.context_changed" ? session : {});
  copilot.setFact("cwd", cwd);
  copilot.setFact("gitBranch", branch);
  copilot.setFact("model", session.newModel ?? session.selectedModel);
  if (type === "session.start") {
    copilot.setFact("sessionId", session.sessionId);
    copilot.setFact("version", session.copilotVersion);
    copilot.own.startedAt = Date.parse(session.startTime ?? "") || 0;
  } else if (type === "session.error") {
    copilot.fail(session.message || "The request failed");
  } else if (type === "session.compaction_complete" && session.success) {
    copilot.compacted();
  } else if (type === "session.task_complete" && session.success !== false) {
    // On autopilot a turn ends with a tool call, whose summary is the answer.
    copilot.say(session.summary ?? "");
    copilot.own.isAnswered = true;
  } else if (session.infoType === "fork") {
    copilot.setParent("fork", FORKED.exec(session.message ?? "")?.[1]);
  }
}

function readSubagent(copilot: Copilot, type: string, data: JsonObject, id: string | null | undefined): void {
  if (type === "tool.execution_complete") readSubagentResult(copilot, data);
  else if (type === "subagent.started" && id && !copilot.state.inherited) {
    const { agentDescription, executionMode } = fieldsOf(records.Subagent, data);
    if (executionMode === "background")
      copilot.startTask({ kind: "subagent", id, description: agentDescription ?? "", path: null });
  } else if ((type === "subagent.completed" || type === "subagent.failed") && copilot.state.turn.open) {
    // Between turns it ends with its notification, which brings the agent back.
    copilot.endTasks((task) => task.id === id);
  }
}
