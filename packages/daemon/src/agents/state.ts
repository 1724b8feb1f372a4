// All that the daemon knows of the agents that have not ended. It is plain data, and only `step` makes a new one.
// Times are on the monotonic clock unless they are called timestamps. Stored records and spans hold timestamps.

import { logKey } from "@shepherd/agents";
import { capabilitiesOf } from "@shepherd/agents/kinds";
import type { OutcomeNote } from "@shepherd/protocol";
import type { PaneBinding } from "../binding/pane.ts";
import { covers, type PaneLocation, paneLocation, type ResolvedScope, workspaceOf } from "../panes/location.ts";
import type { PaneSnapshot } from "../panes/snapshot.ts";
import type { AgentRecord } from "../store/records.ts";
import type { Span } from "../store/state-schema.ts";
import type { Timing } from "./outcomes/evaluation.ts";
import type { SubagentLog } from "./outcomes/subagents.ts";

/** One moment on both clocks. */
export interface Now {
  monotonic: number;
  timestamp: number;
}

/** A new binding that takes effect once the conversation which the agent is leaving has been read to its end. */
export interface Move {
  binding: PaneBinding;
  /** The timestamp before which the agent cannot have moved. Null if it moved while no daemon ran. */
  notBefore: number | null;
}

export type TrackedAgent = Readonly<{
  record: AgentRecord;
  /** Its latest span, open or closed. */
  span: Span | null;
  /** `ending` lasts until its log has been read to the end, and `ended` until the result has been stored. */
  phase: "running" | "ending" | "ended";
  move: Move | null;

  /** Null while Herdr does not show it. */
  pane: PaneSnapshot | null;
  /** Its place in Herdr's list. */
  order: number;
  /** This daemon has checked its binding. */
  isBound: boolean;
  /** Its Herdr does not answer, so what was last known of it stands. */
  isHerdrHung: boolean;
  lastSeenAt: number;
  /** When a new Herdr server last took over its pane. */
  handedOverAt: number;

  // The outcome rules' `Observation` explains these.
  statusSince: number;
  inSightSince: number;
  workSince: number;
  missedTransition: boolean;
  titleRestedAt: number;
  askingSince: number | null;
  lastOutcomeAt: number;
  subagentLogs: SubagentLog[];

  // The rules' latest result.
  expectsOutcome: boolean;
  recheckAt: number | null;
  /** Its last turn gave no outcome, so `record.pastOutcome` says how it ended. */
  hasUnreportedEnd: boolean;
  /** An outcome of it is waiting to be stored, which takes longer than an instant only when the disk is full. */
  hasUnstoredOutcome: boolean;
}>;

export type State = Readonly<{
  agents: Readonly<Record<string, TrackedAgent>>;
  timing: Timing;
  /** New agents' ids are derived from this random text and their count, which keeps `step` pure. */
  idSeed: string;
  agentCount: number;
  /** The timestamp up to which an earlier daemon was watching, or else that of this daemon's start. */
  watchedUntil: number;
  /** Not every session has been listed yet, so an agent that appears may have been running since `watchedUntil`. */
  isStarting: boolean;
  /** The terminals whose agent died while Herdr hung, and until when Herdr is not believed if it still lists them. */
  diedUnseen: Readonly<Record<string, number>>;
}>;

export function track(record: AgentRecord, span: Span | null, now: Now): TrackedAgent {
  return {
    record,
    span,
    phase: "running",
    move: null,
    pane: null,
    order: 0,
    isBound: false,
    isHerdrHung: false,
    lastSeenAt: 0,
    handedOverAt: 0,
    statusSince: 0,
    inSightSince: 0,
    workSince: 0,
    missedTransition: false,
    titleRestedAt: 0,
    askingSince: null,
    lastOutcomeAt: record.summary.lastOutcome ? now.monotonic : 0,
    subagentLogs: [],
    expectsOutcome: true,
    recheckAt: null,
    hasUnreportedEnd: false,
    hasUnstoredOutcome: false,
  };
}

/** Whether the pane's title says that its agent is in this state. Most kinds' titles say neither. */
export function titleShows(pane: PaneSnapshot | null, state: "working" | "resting"): boolean {
  return pane !== null && (capabilitiesOf(pane.fields.agent).titles?.[state].test(pane.terminalTitle ?? "") ?? false);
}

export function emptyState(start: Pick<State, "timing" | "idSeed" | "watchedUntil">): State {
  return { ...start, agents: {}, agentCount: 0, isStarting: true, diedUnseen: {} };
}

/** The id may come from a request, so it must not find what every object inherits. */
export function findAgent({ agents }: State, id: string): TrackedAgent | undefined {
  return Object.hasOwn(agents, id) ? agents[id] : undefined;
}

export function allAgents({ agents }: State): TrackedAgent[] {
  return Object.values(agents);
}

export function idOf({ record }: TrackedAgent): string {
  return record.summary.id;
}

export function paneOf({ socketPath, summary }: AgentRecord): PaneLocation {
  return paneLocation(socketPath, summary);
}

export function isInScope({ socketPath, summary }: AgentRecord, scope: ResolvedScope): boolean {
  return covers(scope, workspaceOf(socketPath, summary));
}

/** Whether lists include it. A new agent is held back until it is bound, so that it never appears without its history. */
export function isShown({ phase, isHerdrHung, pane, isBound }: TrackedAgent): boolean {
  return phase === "running" && (isHerdrHung || (pane !== null && isBound));
}

export function openSpanOf({ span }: TrackedAgent): Span | null {
  return span?.leftAt === null ? span : null;
}

/** Whether the log of the agent's latest span has been read, so that it is known where its own messages begin. */
export function hasReadLog({ span }: TrackedAgent): boolean {
  return Boolean(span?.own);
}

export function conversationOf(binding: PaneBinding | null): string | null {
  return binding?.log ? logKey(binding.log) : null;
}

/** The binder's latest answer, which may not have taken effect yet. */
export function latestBinding({ move, record }: TrackedAgent): PaneBinding | null {
  return move?.binding ?? record.binding;
}

/** Whether it is about to leave its conversation, or to end, and waits only for the last read of its log. */
export function isLeaving({ phase, move }: TrackedAgent): boolean {
  return phase === "ending" || move !== null;
}

/** How the last turn of an agent at rest ended, even before Shepherd knew it. Null while an outcome is on its way. */
export function latestOutcome(agent: TrackedAgent): OutcomeNote | null {
  const { summary, pastOutcome } = agent.record;
  if (agent.expectsOutcome || agent.hasUnstoredOutcome) return null;
  if (agent.hasUnreportedEnd) return pastOutcome ?? null;
  return summary.lastOutcome?.outcome === "blocked" && summary.state !== "blocked" ? null : summary.lastOutcome;
}
