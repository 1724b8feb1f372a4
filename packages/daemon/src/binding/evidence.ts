import type { Binding } from "@shepherd/protocol";
import type { CommandLine, Session } from "@shepherd/transcripts/locate";
import type { Memory } from "./pane.ts";

/** A pane's hold on a session. */
export interface Claim {
  session: Session;
  by: Binding["by"];
  /** Completes "Bound because…". */
  because: string;
}

export interface Report {
  /** As Herdr has it. */
  value: string;
  session: Session;
  /** Its folder is the pane's, holds the pane's, or is a worktree of the same repository. */
  isNearby: boolean;
  /** Not to be trusted: it may have been meant for any pane of this kind and account. */
  isShared: boolean;
}

/** All that the ladder knows of one pane. */
export interface Claimant {
  id: string;
  kind: string;
  folder: string | null;
  /** Where it keeps its logs; null when that is hidden. Panes with different stores never compete. */
  store: string | null;
  /** False when `memory.since` is only when the pane was first seen. */
  hasStart: boolean;
  startupMs: number;
  commandLine: CommandLine;
  /** The process's own word. */
  exact: Claim | null;
  report: Report | null;
  /** The session in its arguments. */
  argued: Session | null;
  /** What it was bound to a moment ago, as that is now. */
  held: Claim | null;
  /** Its title shows that it has closed the session that it held. */
  hasLeft: boolean;
  memory: Memory;
}

/** A change to a log that the daemon saw happen, and what each pane was doing then. */
export interface Stirring {
  /** Herdr has had time to show who was working. */
  isSettled: boolean;
  /** Whether a pane's process wrote enough to have made the change. Absent where that is not counted. */
  wrote: ReadonlyMap<string, boolean>;
  working: ReadonlySet<string>;
}

/** A session that no one has named, active in a folder where a pane is. */
export interface Candidate {
  session: Session;
  store: string | null;
  /** Null when its last change came before the daemon was watching. */
  stirring: Stirring | null;
  /** When each process began that is in no pane and could have written it. */
  outsiders: number[];
  /** Panes whose titles show that they are in another session. */
  deniedBy: ReadonlySet<string>;
}

/** The panes of one kind in one folder, and the logs between them. */
export interface Place {
  claimants: Claimant[];
  candidates: Candidate[];
}

/** Whether a session of this origin could be the pane's own conversation. */
export function suitsCommandLine({ origin }: Session, { headless }: CommandLine): boolean {
  return origin !== "subagent" && (origin !== "headless" || headless);
}

/** Whether the process that wrote `own` went on to write `next`. */
export function succeeds(next: Session, own: Session | undefined): boolean {
  return (
    own !== undefined && next.firstSessionKey === (own.firstSessionKey ?? own.key) && next.activeAt >= own.activeAt
  );
}

export function mayShareStore(a: { store: string | null }, b: { store: string | null }): boolean {
  return a.store === null || b.store === null || a.store === b.store;
}
