// Making, moving and removing workspaces, tabs and panes, with exactly the events that Herdr sends for each.
import { basename } from "node:path";
import type { Environment } from "../child.ts";
import { newTerminalId, publicNumber } from "./ids.ts";
import type { Pane, Tab, Workspace } from "./model.ts";
import { paneIds, paneInfo, tabIds, tabInfo, workspaceInfo } from "./records.ts";
import type { Session } from "./session.ts";
import { Tokens } from "./tokens.ts";

export interface SpawnOptions {
  cwd?: string | undefined;
  env?: Environment | undefined;
  label?: string | undefined;
  focus?: boolean | undefined;
}

/** A tab to join, a workspace to get a new tab, or neither for a new workspace. */
export type Destination = { tab?: Tab | undefined; workspace?: Workspace | undefined };

export function createPane(session: Session, destination: Destination, options: SpawnOptions): Pane {
  const cwd = options.cwd ?? (destination.tab ?? destination.workspace?.activeTab)?.activePane?.terminal.facts().cwd;
  const folder = cwd ?? session.settings.home;
  const { tab, announce } = prepare(session, destination, options.label, folder);
  const id = nextPaneId(tab.workspace);
  const env = paneEnv(session, tab, id, options.env);
  const pane: Pane = {
    id,
    aliases: [],
    terminalId: newTerminalId(),
    tab,
    env,
    terminal: session.settings.spawn(() => pane, folder, env),
    presentation: {},
    tokens: new Tokens(),
    revision: 0,
    state: "unknown",
    seen: true,
    stateChangeSeq: 0,
    hooked: false,
  };
  attach(pane, tab);
  announce();
  session.events.emit("pane.created", { pane: paneInfo(session, pane) });
  if (options.focus || !session.activeWorkspace) focusPane(session, pane);
  return pane;
}

export function paneEnv(session: Session, tab: Tab, paneId: string, extra?: Environment): Environment {
  const { CODEX_THREAD_ID: _, ...inherited } = session.settings.env;
  const ids = { HERDR_WORKSPACE_ID: tab.workspace.id, HERDR_TAB_ID: tab.id, HERDR_PANE_ID: paneId };
  return { ...inherited, ...extra, HERDR_ENV: "1", ...ids };
}

/** Looking at a tab turns every `done` in it to `idle`, and no event says so. */
export function focusPane(session: Session, pane: Pane): void {
  const { tab } = pane;
  for (const visible of tab.panes) visible.seen = true;
  if (session.focusedPane === pane) return;
  session.activeWorkspace = tab.workspace;
  tab.workspace.activeTab = tab;
  tab.activePane = pane;
  session.events.emit("workspace.focused", { workspace_id: tab.workspace.id });
  session.events.emit("tab.focused", tabIds(tab));
  session.events.emit("pane.focused", paneIds(pane));
}

export function movePane(session: Session, pane: Pane, destination: Destination, label?: string) {
  const from = pane.tab;
  const previous = { previous_pane_id: pane.id, previous_workspace_id: from.workspace.id, previous_tab_id: from.id };
  if (destination.tab === from) return { changed: false, ...previous, pane: paneInfo(session, pane) };

  const { tab, announce } = prepare(session, destination, label, pane.terminal.facts().cwd);
  const closed = detach(session, pane);
  if (tab.workspace !== from.workspace) {
    pane.aliases.push(pane.id);
    pane.id = nextPaneId(tab.workspace);
  }
  attach(pane, tab);
  if (closed.tab) session.events.emit("tab.closed", tabIds(from));
  if (closed.workspace) session.events.emit("workspace.closed", { workspace_id: from.workspace.id });
  const moved = {
    ...previous,
    pane: paneInfo(session, pane),
    closed_tab_id: closed.tab ? from.id : undefined,
    closed_workspace_id: closed.workspace ? from.workspace.id : undefined,
    ...announce(),
  };
  session.events.emit("pane.moved", moved);
  return { changed: true, ...moved };
}

export function closePane(session: Session, pane: Pane): void {
  remove(session, pane.tab.workspace, [pane], () => session.events.emit("pane.closed", paneIds(pane)));
}

export function closeTab(session: Session, tab: Tab): void {
  remove(session, tab.workspace, tab.panes, () => session.events.emit("tab.closed", tabIds(tab)));
}

export function closeWorkspace(session: Session, workspace: Workspace): void {
  const panes = workspace.tabs.flatMap((tab) => tab.panes);
  remove(session, workspace, panes, () => {});
}

/** The root process ended. Nothing announces a tab or workspace that goes with it. */
export function exitPane(session: Session, pane: Pane): void {
  pane.terminal.close();
  detach(session, pane);
  session.events.emit("pane.exited", paneIds(pane));
}

function remove(session: Session, workspace: Workspace, panes: Pane[], announce: () => void): void {
  const before = workspaceInfo(session, workspace);
  for (const pane of panes) {
    pane.terminal.close();
    detach(session, pane);
  }
  announce();
  if (workspace.tabs.length > 0) return;
  session.events.emit("workspace.closed", { workspace_id: workspace.id, workspace: before });
}

const nextPaneId = (workspace: Workspace) => `${workspace.id}:p${publicNumber(++workspace.panesMade)}`;

/** Creates the destination's tab and workspace if needed. Call `announce` to send their events once the pane is in. */
function prepare(session: Session, destination: Destination, label: string | undefined, cwd: string) {
  const existing = destination.tab?.workspace ?? destination.workspace;
  const workspace = existing ?? newWorkspace(session, label ?? (cwd === session.settings.home ? "~" : basename(cwd)));
  const tab = destination.tab ?? newTab(workspace, existing && label);
  const announce = () => {
    const created_workspace = existing ? undefined : workspaceInfo(session, workspace);
    const created_tab = destination.tab ? undefined : tabInfo(session, tab);
    if (created_workspace) session.events.emit("workspace.created", { workspace: created_workspace });
    if (created_tab) session.events.emit("tab.created", { tab: created_tab });
    return { created_workspace, created_tab };
  };
  return { tab, announce };
}

function newWorkspace(session: Session, label: string): Workspace {
  const serial = ++session.workspacesMade;
  const id = `w${publicNumber(serial)}`;
  const workspace: Workspace = { id, serial, label, tabs: [], tabsMade: 0, panesMade: 0, tokens: new Tokens() };
  session.workspaces.push(workspace);
  return workspace;
}

function newTab(workspace: Workspace, label: string | undefined): Tab {
  const number = ++workspace.tabsMade;
  const id = `${workspace.id}:t${publicNumber(number)}`;
  const tab: Tab = { id, number, label: label ?? String(number), workspace, panes: [] };
  workspace.tabs.push(tab);
  workspace.activeTab ??= tab;
  return tab;
}

function attach(pane: Pane, tab: Tab): void {
  pane.tab = tab;
  tab.panes.push(pane);
  tab.activePane ??= pane;
}

/** Takes a pane out, with the tab and workspace that it leaves empty. */
function detach(session: Session, pane: Pane): { tab: boolean; workspace: boolean } {
  const { tab } = pane;
  const { workspace } = tab;
  tab.panes = tab.panes.filter((other) => other !== pane);
  if (tab.activePane === pane) tab.activePane = tab.panes[0];
  if (tab.panes.length > 0) return { tab: false, workspace: false };

  workspace.tabs = workspace.tabs.filter((other) => other !== tab);
  if (workspace.activeTab === tab) workspace.activeTab = workspace.tabs[0];
  if (workspace.tabs.length > 0) return { tab: true, workspace: false };

  session.workspaces = session.workspaces.filter((other) => other !== workspace);
  if (session.activeWorkspace === workspace) session.activeWorkspace = session.workspaces[0];
  return { tab: true, workspace: true };
}
