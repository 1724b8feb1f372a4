// Places in Herdr: where a pane is, and which panes a scope covers.

/** Where a terminal is at present. */
export interface PaneLocation {
  socketPath: string;
  terminalId: string;
  paneId: string;
  workspaceId: string;
}

/** One workspace of one session. A session is known both by its socket and by its name. */
export interface Workspace {
  socketPath: string;
  sessionName: string;
  workspaceId: string;
}

/** A request's scope once its flags and its caller have been worked out. A field that is left out matches anything. */
export type ResolvedScope = Partial<Workspace>;

export function paneLocation(socketPath: string, pane: Omit<PaneLocation, "socketPath">): PaneLocation {
  return { socketPath, terminalId: pane.terminalId, paneId: pane.paneId, workspaceId: pane.workspaceId };
}

export function workspaceOf(socketPath: string, agent: { herdrSessionName: string; workspaceId: string }): Workspace {
  return { socketPath, sessionName: agent.herdrSessionName, workspaceId: agent.workspaceId };
}

/** The scope that covers this pane's workspace. */
export function scopeAround({ socketPath, workspaceId }: PaneLocation): ResolvedScope {
  return { socketPath, workspaceId };
}

/** A move keeps the terminal id and a handoff keeps the pane id, so either one is enough. */
export function isSameTerminal(a: PaneLocation, b: PaneLocation): boolean {
  return a.socketPath === b.socketPath && (a.terminalId === b.terminalId || a.paneId === b.paneId);
}

/** Whether the scope covers a workspace or, when no workspace id is given, some of a session. */
export function covers(scope: ResolvedScope, place: ResolvedScope): boolean {
  const agrees = (field: keyof Workspace) => !scope[field] || !place[field] || scope[field] === place[field];
  return agrees("socketPath") && agrees("sessionName") && agrees("workspaceId");
}
