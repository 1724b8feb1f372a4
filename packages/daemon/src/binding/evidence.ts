// The plain data that the binding rules work on. In this folder:
// - a session is one of an agent's conversations, under the agent's own name for it;
// - an instance is one agent process in a pane, from its start to its exit;
// - a round is one pass over all panes, about once a second;
// - a report is the session that Herdr's integration has named for a pane;
// - a claim is the session that a pane is taken to be in, with the evidence for it;
// - a rival is another pane that could own the same log, and an outsider is such a process outside Herdr.

import type { CommandLine, Session } from "@shepherd/agents/shared/locate/index";
import type { Binding } from "@shepherd/protocol";
import type { BindingMemory } from "./pane.ts";
import type { ScreenMatch } from "./screen-match.ts";

/** A session that a pane is taken to be in, and the evidence for it. */
export interface Claim {
  session: Session;
  by: Binding["by"];
  code: Binding["code"];
  /** Completes "Bound because…". */
  because: string;
}

/** The session that Herdr's integration reports for a pane. */
export interface HerdrReport {
  /** The id or path as Herdr has it. */
  value: string;
  session: Session;
  /** Its folder is the pane's, contains the pane's, or is a worktree of the same repository. */
  isNearby: boolean;
  /** It came from a server that several panes use, so Herdr may have filed it under the wrong one. */
  isFromSharedServer: boolean;
  /** The pane's title shows another session. */
  isRuledOutByTitle: boolean;
}

export interface ScreenEvidence {
  /** How the screen compares with each log, by session key. A log that was not compared cannot be taken. */
  matches: ReadonlyMap<string, ScreenMatch>;
  /** The screen has, or had until it scrolled away, the notice that the agent prints on changing to another session. */
  showsSessionChange: boolean;
}

export const NO_SCREEN: ScreenEvidence = { matches: new Map(), showsSessionChange: false };

/** All that the rules know of one pane. */
export interface PaneEvidence {
  id: string;
  folder: string | null;
  /** The folder under which it keeps its logs; null when that is hidden. Panes with different stores never compete. */
  store: string | null;
  /** False when the system hides the process, so that `memory.since` is only when the pane was first seen. */
  knowsStart: boolean;
  /** See `ProcessFacts.startSlackMs`. */
  startSlackMs?: number | undefined;
  createsLogAtStart: boolean;
  /** Herdr shows `done`, which a start-up never gives. */
  hasFinishedTurn: boolean;
  commandLine: CommandLine;
  /** The process itself says which session it is in, or that it is in none. Nothing else then counts. */
  isSelfReported: boolean;
  selfReported: Claim | null;
  report: HerdrReport | null;
  sessionFromArgv: Session | null;
  /** The last round's claim, with its session as that is now. */
  previous: Claim | null;
  /** The pane's title shows that it has closed the session of `previous`. */
  hasLeftPrevious: boolean;
  screen: ScreenEvidence;
  memory: BindingMemory;
}

/** The latest change to a log, if the daemon saw it happen, and what the folder's panes were doing then. */
export interface ObservedWrite {
  /**
   * For each pane that was there and named no session itself: whether its process wrote enough bytes to have made the
   * change, or null where the system does not count them.
   */
  wrote: ReadonlyMap<string, boolean | null>;
  /** The panes that Herdr showed working. */
  working: ReadonlySet<string>;
  /** Herdr's status trails the log. Until this is true, `working` may still gain a pane. */
  hasFinalStatus: boolean;
}

/** A log that has been active in a folder since a pane there started. */
export interface CandidateLog {
  session: Session;
  store: string | null;
  write: ObservedWrite | null;
  /** The panes that were bound to it at its last change, even if they have since moved on or closed. */
  owners: string[];
  /** The start times of the processes outside any pane that could have made its last change. */
  outsiders: number[];
  /** The panes whose titles show that they are in another session. */
  ruledOutByTitle: ReadonlySet<string>;
}

/** The panes of one kind in one folder, and the logs that could be theirs. */
export interface FolderEvidence {
  panes: PaneEvidence[];
  candidates: CandidateLog[];
}
