// Small facts about an agent, in words.

import { activityText } from "@shepherd/base/agent-words";
import { formatAge } from "@shepherd/base/duration";
import { isContextNearlyFull } from "@shepherd/base/limits";
import { withoutMarkdown } from "@shepherd/base/markdown";
import { withTilde } from "@shepherd/base/paths";
import { contextInUse, formatPercent } from "@shepherd/base/quantities";
import { block, type Span } from "@shepherd/base/terminal/layout";
import type { Screen, Tone } from "@shepherd/base/terminal/screen";
import { keepFileNames } from "@shepherd/base/terminal/short-paths";
import type { Agent, AgentState, AgentSummary, History, OutcomeKind, Role, Usage } from "@shepherd/protocol/records";

export const STATE_LOOKS: Record<AgentState, Span> = {
  blocked: ["▲ blocked", "red"],
  failed: ["✗ failed", "red"],
  stalled: ["! stalled", "yellow"],
  done: ["✓ done", "green"],
  working: ["● working", "yellow"],
  idle: ["○ idle", "blue"],
  unknown: ["· unknown", "dim"],
  ended: ["× ended", "dim"],
};

export const OUTCOME_TONES: Record<OutcomeKind, Tone> = {
  completed: "green",
  blocked: "red",
  failed: "red",
  interrupted: "yellow",
  exited: "magenta",
  stalled: "yellow",
};

export const ROLE_TONES: Record<Role, Tone> = {
  user: "cyan",
  assistant: "green",
  tool_result: "magenta",
  notice: "yellow",
};

export function statusOf(agent: AgentSummary): Span {
  return STATE_LOOKS[agent.state];
}

/** What to type for this agent. */
export function nameOf(agent: AgentSummary): string {
  return agent.name && agent.host ? `${agent.host}/${agent.name}` : (agent.name ?? agent.paneId);
}

export function age(timestamp: string, { now }: Screen): string {
  return formatAge(now - Date.parse(timestamp));
}

export function ago(timestamp: string, screen: Screen): string {
  return `${age(timestamp, screen)} ago`;
}

export function contextUse(usage: Usage | null): Span {
  return [contextInUse(usage), isContextNearlyFull(usage) ? "yellow" : undefined];
}

export function homeRelative(path: string | null): string | null {
  return path && withTilde(path, process.env.HOME);
}

export function folderOf({ foregroundCwd, cwd }: AgentSummary): Span {
  return [homeRelative(foregroundCwd ?? cwd), "dim", keepFileNames];
}

/** No line shows more than this, so no more is worth converting. */
const GIST_CHARS = 600;

/** The start of a message, for one line. */
export function gist(text: string | null | undefined): string {
  return withoutMarkdown(text?.slice(0, GIST_CHARS) ?? "");
}

/** The last name in a folder's path, which is what tells projects apart. A mere number gets the name before it too. */
export function folderName(path: string | null): string | null {
  const names = homeRelative(path)?.split(/[/\\]/) ?? [];
  return names.slice(/^\d+$/.test(names.at(-1) ?? "") ? -2 : -1).join("/") || path;
}

/** Why the history is missing or incomplete, if it is. */
export function historyNote({ error, indexing, binding, messageCount }: History): Span | undefined {
  if (error) return [`log unreadable: ${error}`, "red"];
  if (indexing) return [`indexing, ${formatPercent(indexing.done, indexing.total)}`, "dim"];
  if (messageCount > 0) return undefined;
  if (binding.by !== "none" && binding.code !== "unknown_format") return ["no history yet", "dim"];
  // The reasons of these two codes say themselves that there is no history yet.
  const isEarly = binding.code === "no_log_yet" || binding.code === "process_hidden";
  return [
    isEarly ? binding.reason.replace(/^./, (first) => first.toLowerCase()) : `no history: ${binding.reason}`,
    "dim",
  ];
}

/** The lines that end an answer which was given before all of history had been indexed. */
export function indexingNote(indexing: boolean, screen: Screen): string[] {
  return indexing
    ? ["", ...block(["History is still being indexed, so something may be missing.", "dim"], screen)]
    : [];
}

/** The open question or tool call. */
export function activityOf({ state, cwd, history }: Agent): Span | undefined {
  const activity = history.activity && activityText(history.activity, cwd);
  if (state === "stalled")
    return [activity ? `! stalled: ${activity}` : "! stalled in the middle of its turn", "yellow", keepFileNames];
  if (!activity || state === "ended") return undefined;
  return state === "blocked" ? [`? ${activity}`, "red", keepFileNames] : [`▸ ${activity}`, "yellow", keepFileNames];
}

/** How the latest turn ended, when that was not with an answer. */
export function troubleOf({ history: { turn, failure } }: Agent): Span | undefined {
  if (turn !== "failed" && turn !== "interrupted") return undefined;
  return [failure ? `! ${turn}: ${failure}` : `! ${turn}`, OUTCOME_TONES[turn]];
}
