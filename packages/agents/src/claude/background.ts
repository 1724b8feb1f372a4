import { fit } from "../shared/reduce/fields.ts";
import * as records from "./records.ts";
import type { Claude } from "./state.ts";

const TASK_ID = /<task-id>([^<]{1,256})<\/task-id>/g;
const FILE_NAME = /^[\w-]+$/;
const UNFINISHED = new Set(["running", "pending"]);

/** A tool's structured result tells when it started, stopped or collected a background task. */
export function readTaskResult(claude: Claude, details: unknown, input: string): void {
  const result = fit(records.TaskResult, details);
  if (!result) return;
  const { task } = result;
  const launched = result.status === "async_launched";
  const agentId = launched ? result.agentId : result.resumedAgentId;
  const description = result.description ?? result.summary ?? input;
  if (agentId) {
    startSubagent(claude, agentId, description);
  } else if (launched && result.taskId) {
    // A workflow is a group of subagents.
    claude.startTask({ kind: "subagent", id: result.taskId, description, path: null });
  } else if (result.backgroundTaskId) {
    claude.startTask({ kind: "shell", id: result.backgroundTaskId, description, path: null });
  } else {
    const collected = task?.status && !UNFINISHED.has(task.status) ? task.task_id : undefined;
    const ended = collected ?? result.task_id ?? result.shell_id;
    if (ended) claude.endTasks(({ id }) => id === ended);
  }
}

export function readForkedSkill(claude: Claude, launch: unknown): void {
  const skill = claude.parse(records.SkillLaunch, launch);
  if (skill) startSubagent(claude, skill.agentId, skill.description ?? "");
}

export function readNotification(claude: Claude, text: string): void {
  // Without a status, it is news from a task that goes on.
  if (!text.includes("<status>")) return;
  for (const [, ended] of text.matchAll(TASK_ID)) claude.endTasks(({ id }) => id === ended);
}

/** Claude Code's `/goal` is a Stop hook that sends the model back to work until the condition is met. */
export function readGoal(claude: Claude, attachment: unknown): void {
  const goal = claude.parse(records.GoalStatus, attachment);
  if (goal?.met) claude.endTasks(({ kind }) => kind === "goal");
  // The record of a new goal comes ahead of its command, and must not hold the turn before.
  else if (goal?.sentinel) claude.own.lastInput = "goal";
  else if (goal) startGoal(claude, goal.condition ?? "");
}

export function startGoal(claude: Claude, description: string): void {
  claude.startTask({ kind: "goal", id: "goal", description, path: null });
}

/** Newer releases end each turn with the number of subagents that it waits for, which outranks our own list. */
export function readPendingCount(claude: Claude, pending: number): void {
  const { own, state } = claude;
  own.countsSubagents ||= pending > 0;
  claude.endTasks(({ kind }) => kind === "goal" || (kind === "subagent" && own.countsSubagents && pending === 0));
  if (pending > 0 && !state.turn.background.some(({ kind }) => kind === "subagent")) {
    claude.startTask({ kind: "subagent", id: "unknown", description: "Background agent", path: null });
  }
}

/** Where nothing counts the subagents, one that died with its process would otherwise hold every later turn. */
export function forgetUncounted(claude: Claude): void {
  if (!claude.own.countsSubagents && !claude.state.turn.open) claude.endTasks(({ kind }) => kind === "subagent");
}

function startSubagent(claude: Claude, id: string, description: string): void {
  const sessionId = claude.own.sessionId ?? "";
  const path = FILE_NAME.test(sessionId) && FILE_NAME.test(id) ? `${sessionId}/subagents/agent-${id}.jsonl` : null;
  claude.startTask({ kind: "subagent", id, description, path });
}
