// What the binder is given for each pane, and what it answers.

import type { LogLocation } from "@shepherd/agents";
import type { AgentStatus, AgentSummary, Binding } from "@shepherd/protocol";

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
  isFocused: boolean;
  cwd: string | null;
  foregroundCwd: string | null;
  terminalTitle: string | null;
  agentSession: AgentSummary["agentSession"];
  /** The foreground processes as Herdr last listed them, which may be long ago. May be empty. */
  processes: PaneProcess[];
  /** What the agent has told the daemon over its socket. A null file means that it keeps no log. */
  registration: { pid: number; sessionFile: string | null } | null;
  /** The last answer for this agent, which may come from an earlier daemon. */
  previous: PaneBinding | null;
}

/** It is stored with the agent, so its fields keep their names and new ones are optional. */
export interface PaneBinding {
  log: LogLocation | null;
  /** The log has existed, whether or not it still does. */
  wasFound?: true;
  by: Binding["by"];
  /** Absent in what release 0.1.0 stored. */
  code?: Binding["code"];
  reason: string;
  /** The end of `reason`, where that says what the person can do. */
  fix?: string;
  /** The pane's own agent process. A change is a new instance. */
  process: { pid: number; startedAt: number } | null;
  /** The agent's own report of an approval or question. */
  waitingFor: string | null;
  /** The agent's own report that it or one of its subagents is running. Absent when it makes none. */
  isBusy?: boolean;
  /** Absent for a kind whose logs are not read. */
  memory?: BindingMemory;
}

/** What must outlast a restart of the daemon, since the files alone no longer show it. */
export interface BindingMemory {
  /** The process's start as the system stores it. */
  stamp: string | null;
  /** When the instance began or, if the system hides that, when it was first seen. */
  since: number;
  /** The key of the bound session, and the evidence for it. */
  session: { key: string; code?: Binding["code"]; because: string } | null;
  /** Herdr's report as of the last change of session. While it stays the same, it says nothing new. */
  report: string | null;
  /** The report that the terminal's previous agent left behind. */
  inheritedReport: string | null;
  /** The keys of the latest sessions that this instance has moved on from. */
  left: string[];
  /** Changes to the folder's logs up to this time have been judged, and are no sign that the instance has moved. */
  ignoreUntil: number;
  /** It has had a session, even if it has none now. */
  hadSession?: true;
  /** It has been left without a log because another agent could own the same one. */
  hadRival?: true;
}
