// The input, memory and result of the outcome rules. Times are on the monotonic clock unless they are called timestamps.

import type { BackgroundTask, Ending } from "@shepherd/agents";
import type { AgentState, AgentStatus, OutcomeKind, TurnState } from "@shepherd/protocol";

export interface Timing {
  /** How long an explicit end must stand when Herdr does not agree. */
  quietEndMs: number;
  stallMs: number;
}

/** Herdr samples screens every 300 ms and may flicker, so a status must stand this long to count by itself. */
export const FLICKER_MS = 1000;

/** The latest block that was reported. */
export interface Block {
  /** The log's `progress` at that time. */
  progress: string | null;
  /** What was asked, or null while no log has said. */
  activity: string | null;
  /** When it was answered. Null while it lasts. */
  leftAt: number | null;
}

/** What the rules remember of one agent. It is stored with the outcomes, which makes each happen exactly once. */
export interface Tracker {
  /** A timestamp. In a log that is read for the first time, only turns that ended after it give an outcome. */
  since: number;
  /** The endings up to `serial` in this reading of the log have been reported or skipped. */
  settled: { conversationId: string; epoch: string; serial: number } | null;
  /** How far an earlier reading of the same log had got. A log that is being rewritten brings its past bit by bit. */
  settledEarlier?: { serial: number; at: number };
  /** The log's `progress` at the last evaluation; "" when the log held no turn. */
  progress: string | null;
  /** The agent has not been at rest yet, so any work that Herdr shows may be its start-up. */
  starting: boolean;
  /** Herdr has shown work since the last turn ended. */
  worked: boolean;
  /** The log's open turn has run while Shepherd knew the agent, and was not left open before that. */
  engaged: boolean;
  /** The open turn has stalled, and Herdr has shown no work since. */
  stalled: boolean;
  block: Block | null;
  /** A turn has been read from some log of this agent, so it is known to keep logs where they can be found. */
  keepsLogs?: true;
}

export interface LogView {
  conversationId: string;
  /** Names one reading of the log from its start, within which endings are numbered. It is not a time. */
  epoch: string;
  /** The endings that are not settled yet and that a later turn has made final, oldest first. */
  sealed: Ending[];
  /** How the latest turn ended; null while it is open. */
  ending: Ending | null;
  turn: TurnState | null;
  activity: string | null;
  background: BackgroundTask["kind"][];
  /** Changes whenever the conversation moves. */
  progress: string;
  progressedAt: number;
  /** The timestamp of the last message. */
  latestEntryAt: number;
}

/** What the logs of an agent's background subagents show. */
export interface SubagentView {
  /** One of them is in the middle of its task. */
  isRunning: boolean;
  /** That one has also written lately. */
  isWriting: boolean;
  /** The open tool call that most likely caused the agent's present block. */
  activity: string | null;
}

/** Everything that is known of one agent at one moment. */
export interface Observation {
  now: number;
  /** The same moment as a timestamp. */
  timestamp: number;
  status: AgentStatus;
  /** When Herdr last went from rest to work or back, or in or out of `blocked`. */
  statusSince: number;
  /** When the agent came into sight. A status or work that dates from then may be much older. */
  inSightSince: number;
  /** When Herdr last showed the agent start work. */
  workSince: number;
  /** Herdr passed through another status between two snapshots. */
  missedTransition: boolean;
  /** The agent's own title shows a turn under way. */
  isTitleWorking: boolean;
  /** The timestamp at which its title was last seen to go from work to rest; 0 if it never was. */
  titleRestedAt: number;
  /** Herdr may be missing this agent's work, so a rest that it never left is no sign of a stall. */
  mayWorkUnseen: boolean;
  /** Herdr shows work while this kind of agent opens a conversation. */
  spinsWhileOpening: boolean;
  /** This kind of agent erases a turn that is interrupted before any reply. */
  erasesTurns: boolean;
  /** With no turn in view: its log was looked for, and none that could be its own holds a turn. */
  hasLoggedNothing: boolean;
  /** Another agent has the same log open, and what is new in it is that one's work. */
  isBystander: boolean;
  /** Since when the agent itself has reported an approval or a question; null when it reports none. */
  askingSince: number | null;
  /** Whether the agent itself reports work; null when it makes no report. */
  isBusy: boolean | null;
  /** The timestamp of its process's start. `dormant`: Herdr has restarted and has yet to start the process. */
  process: { startedAt: number } | "dormant" | null;
  /** `unread`: not read to its end yet. `empty`: named, but without a turn. `none`: no log is bound. */
  log: LogView | "unread" | "empty" | "none";
  /** Read only while the agent is blocked or at rest. */
  subagents: SubagentView | null;
  /** When the agent's latest outcome was detected; 0 if it has none. */
  lastOutcomeAt: number;
  /** This is the last evaluation with this log: the agent has moved to another one, or its pane is gone. */
  leaving: "log" | "pane" | null;
}

/** An outcome before it has an id and its words. */
export interface DetectedOutcome {
  outcome: OutcomeKind;
  confirmed: boolean;
  ending?: Ending;
  /** For a block, what a log says is asked. */
  question?: string | null;
}

/** One evaluation under way. It owns its copy of the tracker, which the rules change in place. */
export interface Evaluation {
  tracker: Tracker;
  outcomes: DetectedOutcome[];
  /** What the block that was last reported turns out to ask, when no log had said so at the time. */
  lateQuestion: string | null;
  /** Whether this time has come. If it has not, the agent is evaluated again then. */
  reachedOrRecheck(time: number): boolean;
}

export interface EvaluationResult extends Omit<Evaluation, "reachedOrRecheck"> {
  state: AgentState;
  /** An outcome may be on its way, so a wait should hold out for it and not take the latest. */
  expectsOutcome: boolean;
  /** When the passing of time alone may change the result. */
  recheckAt: number | null;
}

/** `unknown` counts as rest, so that the log decides when Herdr cannot tell. */
export function isAtRest(status: AgentStatus): boolean {
  return status !== "working" && status !== "blocked";
}

export function logOf({ log }: Observation): LogView | null {
  return typeof log === "object" ? log : null;
}

/** Reports the outcome that ends a turn. */
export function endTurn({ tracker, outcomes }: Evaluation, outcome: DetectedOutcome): void {
  outcomes.push(outcome);
  Object.assign(tracker, { starting: false, worked: false, engaged: false, stalled: false });
}
