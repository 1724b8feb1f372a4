import type { AgentStatus, AgentSummary, Binding } from "@shepherd/protocol";
import type { LogLocation } from "@shepherd/transcripts";

export interface PaneProcess {
  pid: number;
  name: string;
  argv?: string[];
  cmdline?: string;
  cwd?: string;
}

/** What Herdr and the daemon know of one agent's pane. */
export interface PaneFacts {
  agentId: string;
  kind: string;
  status: AgentStatus;
  cwd: string | null;
  foregroundCwd: string | null;
  terminalTitle: string | null;
  agentSession: AgentSummary["agentSession"];
  /** Herdr's foreground processes; may be empty. */
  processes: PaneProcess[];
  /** A connected Pi's own word. */
  registration: { pid: number; sessionFile: string | null } | null;
  /** The last answer for this agent, which may come from an earlier daemon. */
  previous: PaneBinding | null;
}

export interface PaneBinding {
  log: LogLocation | null;
  /** The log has existed, whether or not it still does. */
  wasFound?: true;
  by: Binding["by"];
  reason: string;
  /** The pane's own agent process. A change is a new run. */
  process: { pid: number; startedAt: number } | null;
  /** The agent's own report of an approval or question. */
  waitingFor: string | null;
  /** Absent for a kind whose logs are not read. */
  memory?: Memory;
}

/** What must outlast a restart of the daemon, since the files alone no longer show it. */
export interface Memory {
  /** The process's start as the system stores it. */
  stamp: string | null;
  /** When the run began or, if that is hidden, when it was first seen. */
  since: number;
  /** The key of the bound session, and the evidence for it. */
  session: { key: string; because: string } | null;
  /** Herdr's report as of the last change of session. While it stays the same, it says nothing new. */
  report: string | null;
  /** The report that the terminal's previous agent left behind. */
  inheritedReport: string | null;
  /** The latest sessions that this run has gone on from. */
  left: string[];
  /** Activity in the folder up to this time is accounted for: it is the run's past, or may be someone else's. */
  ignoreUntil: number;
  /** The other agents of its kind in its folder: enough to notice that one has gone. */
  rivals: { count: number; newest: number };
}
