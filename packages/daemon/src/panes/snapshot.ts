// What Herdr shows, as plain data in Shepherd's own terms.
import type { ForegroundProcess, HerdrAgent } from "@shepherd/herdr";

/** The names by which people know where a pane is. */
export interface Place {
  tabLabel: string | null;
  workspaceLabel: string | null;
  branch: string | null;
}

/** The fields of a pane that become those of its agent. */
export interface PaneFields extends Place {
  name: string | null;
  /** The kind of agent. */
  agent: string;
  agentStatus: HerdrAgent["agent_status"];
  paneId: string;
  terminalId: string;
  tabId: string;
  workspaceId: string;
  cwd: string | null;
  foregroundCwd: string | null;
  focused: boolean;
  agentSession: NonNullable<HerdrAgent["agent_session"]> | null;
}

/** A pane in which Herdr has detected an agent. */
export interface PaneSnapshot {
  fields: PaneFields;
  terminalTitle: string | null;
  /** Herdr's count of state changes, as of this pane's last one. Servers before 0.7.5 have none. */
  stateChange: number | undefined;
  /** Herdr takes the status from the agent's integration, and does not read the screen. */
  hasIntegration: boolean;
  processes: ForegroundProcess[];
  /** The pane passed through another status since the previous snapshot, and is back at the same one. */
  missedTransition: boolean;
}

/** One Herdr session. Times are on the monotonic clock. */
export interface SessionSnapshot {
  socketPath: string;
  name: string;
  /** Since when the present server has answered. Null while there is none. */
  upSince: number | null;
  downSince: number;
  /** The server listens, but does not answer or makes no sense. `panes` are then out of date. */
  isHung: boolean;
  /** In Herdr's own order. */
  panes: PaneSnapshot[];
}

/** An entry of Herdr's list whose kind is known. A launch that is still pending has none. */
export type DetectedAgent = HerdrAgent & { agent: string };

export function paneSnapshot(agent: DetectedAgent, place: Place, processes: ForegroundProcess[]): PaneSnapshot {
  return {
    fields: {
      ...place,
      name: agent.name ?? null,
      agent: agent.agent,
      agentStatus: agent.agent_status,
      paneId: agent.pane_id,
      terminalId: agent.terminal_id,
      tabId: agent.tab_id,
      workspaceId: agent.workspace_id,
      cwd: agent.cwd ?? null,
      foregroundCwd: agent.foreground_cwd ?? null,
      focused: agent.focused,
      agentSession: agent.agent_session ?? null,
    },
    terminalTitle: agent.terminal_title ?? null,
    stateChange: agent.state_change_seq,
    hasIntegration: agent.screen_detection_skipped ?? false,
    processes,
    missedTransition: false,
  };
}
