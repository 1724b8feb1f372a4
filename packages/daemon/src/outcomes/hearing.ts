// What the outcome rules are given, what they remember and what they conclude.
import type { AgentStatus, OutcomeKind, TurnState } from "@shepherd/protocol";
import type { Ending } from "@shepherd/transcripts";
import type { Block } from "./blocks.ts";

/** What has been announced for one agent. It is stored with the outcomes, which makes each happen exactly once. */
export interface Tracker {
  /** In a log that is met for the first time, only turns that ended after this are news. */
  since: number;
  /** Endings up to `settled` in this reading of the log have been announced or passed over. */
  cursor: { logKey: string; epoch: string; settled: number } | null;
  /** How far an earlier reading of the same log had got. A log that is being rewritten brings its past bit by bit. */
  told?: { serial: number; at: number };
  /** The log's progress when it was last seen; "" when the log was seen to hold no turn. */
  progress: string | null;
  /** The agent has not been at rest yet, and the work that Herdr shows may be its start-up. */
  starting: boolean;
  /** Herdr has shown work since the last turn ended. */
  worked: boolean;
  /** The log's open turn belongs to our time and not to its history. */
  engaged: boolean;
  stalled: boolean;
  block: Block | null;
}

export interface LogView {
  logKey: string;
  epoch: string;
  /** Final endings after the cursor, oldest first. */
  sealed: Ending[];
  ending: Ending | null;
  turn: TurnState | null;
  activity: string | null;
  /** Differs whenever the conversation has moved. */
  progress: string;
  progressedAt: number;
  latestEntryAt: number;
}

export interface Observation {
  now: number;
  status: AgentStatus;
  /** When Herdr last went from rest to work or back, or in or out of `blocked`. */
  statusSince: number;
  /** Herdr passed through another state between two looks. */
  excursion: boolean;
  /** Herdr is known to miss this agent's work, so a rest that it never left is no sign of a stall. */
  mayWorkUnseen: boolean;
  /** Another agent has the same log open, and what is new in it is that one's work. */
  isBystander: boolean;
  /** The agent itself reports an approval or question. */
  asking: boolean;
  /** `unread`: not read to its end yet. `empty`: named, but without a turn. `none`: no log is bound. */
  log: LogView | "unread" | "empty" | "none";
  /** This is the last look at the log: the agent has moved to another one, or is gone. */
  leaving: "log" | "pane" | null;
}

export interface Verdict {
  outcome: OutcomeKind;
  confirmed: boolean;
  ending?: Ending;
}

export interface Judgement {
  tracker: Tracker;
  verdicts: Verdict[];
  /** When time alone may change the answer. */
  recheckAt: number | null;
}

/** One judgement under way. */
export interface Hearing extends Judgement {
  /** Whether that time has come. If not, the judgement is repeated then. */
  reached(time: number): boolean;
}
