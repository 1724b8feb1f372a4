import type { AgentSummary } from "@shepherd/protocol";

/** A scope once it is resolved. Whatever is left out is open. */
export interface Area {
  socketPath?: string;
  sessionName?: string;
  workspaceId?: string;
}

/** Where a terminal is at present. */
export interface Seat {
  socketPath: string;
  terminalId: string;
  paneId: string;
  workspaceId: string;
}

export function seatOf(socketPath: string, { terminalId, paneId, workspaceId }: AgentSummary): Seat {
  return { socketPath, terminalId, paneId, workspaceId };
}

export function workspaceOf({ socketPath, workspaceId }: Seat): Area {
  return { socketPath, workspaceId };
}

/** A move keeps the terminal id, and a handoff keeps the pane id. */
export function isSameTerminal(a: Seat, b: Seat): boolean {
  return a.socketPath === b.socketPath && (a.terminalId === b.terminalId || a.paneId === b.paneId);
}

export function contains(area: Area, socketPath: string, agent: AgentSummary): boolean {
  return (
    (area.socketPath ?? socketPath) === socketPath &&
    (area.sessionName ?? agent.herdrSessionName) === agent.herdrSessionName &&
    (area.workspaceId ?? agent.workspaceId) === agent.workspaceId
  );
}
