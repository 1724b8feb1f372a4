import * as z from "zod";
import type { Environment } from "../../child.ts";
import { closePane, closeTab, closeWorkspace, createPane, focusPane, movePane } from "../layout.ts";
import type { Tab, Workspace } from "../model.ts";
import { layoutInfo, openedInfo, paneInfo, tabIds, tabInfo, workspaceInfo } from "../records.ts";
import { refuse } from "../refusal.ts";
import type { Session } from "../session.ts";
import { type Methods, method, OK, optionalFlag, optionalText, text } from "./method.ts";

const direction = z.enum(["right", "down"]);
const spawn = { cwd: optionalText, env: z.record(text, text).optional(), focus: optionalFlag };
const destination = z.discriminatedUnion("type", [
  z.object({ type: z.literal("tab"), tab_id: text, split: direction }),
  z.object({ type: z.literal("new_tab"), workspace_id: optionalText, label: optionalText }),
  z.object({ type: z.literal("new_workspace"), label: optionalText }),
]);

function checked<T extends { env?: Environment | undefined }>(options: T): T {
  const broken = Object.entries(options.env ?? {}).some(
    ([key, value]) => !/^[^=\0]+$/.test(key) || value.includes("\0"),
  );
  return broken ? refuse("invalid_env", "invalid environment variable") : options;
}

function focusTab(session: Session, tab: Tab | undefined): void {
  if (tab?.activePane) focusPane(session, tab.activePane);
}

function linkedWorkspaces(session: Session, { worktree }: Workspace): Workspace[] {
  if (!worktree || worktree.is_linked_worktree) return [];
  return session.workspaces.filter(
    (it) => it.worktree?.is_linked_worktree && it.worktree.repo_key === worktree.repo_key,
  );
}

function guardGroup(session: Session, workspace: Workspace, wouldClose: boolean): void {
  if (wouldClose && linkedWorkspaces(session, workspace).length > 0) {
    refuse("confirmation_required", "this would close a worktree group");
  }
}

const oneWorkspace = (session: Session, workspace: Workspace) => ({
  type: "workspace_info",
  workspace: workspaceInfo(session, workspace),
});
const oneTab = (session: Session, tab: Tab) => ({ type: "tab_info", tab: tabInfo(session, tab) });
const tabsOf = (session: Session, id: string | undefined) => (id ? session.workspace(id).tabs : session.tabs);

export const structureMethods: Methods = {
  "workspace.list": method({}, (_, { session }) => ({
    type: "workspace_list",
    workspaces: session.workspaces.map((workspace) => workspaceInfo(session, workspace)),
  })),
  "workspace.get": method({ workspace_id: text }, ({ workspace_id }, { session }) =>
    oneWorkspace(session, session.workspace(workspace_id)),
  ),
  "workspace.create": method({ ...spawn, label: optionalText }, (options, { session }) => ({
    type: "workspace_created",
    ...openedInfo(session, createPane(session, {}, checked(options))),
  })),
  "workspace.rename": method({ workspace_id: text, label: text }, ({ workspace_id, label }, { session }) => {
    const workspace = session.workspace(workspace_id);
    workspace.label = label;
    session.events.emit("workspace.renamed", { workspace_id: workspace.id, label });
    return oneWorkspace(session, workspace);
  }),
  "workspace.focus": method({ workspace_id: text }, ({ workspace_id }, { session }) => {
    const workspace = session.workspace(workspace_id);
    focusTab(session, workspace.activeTab);
    return oneWorkspace(session, workspace);
  }),
  "workspace.close": method({ workspace_id: text, close_group: optionalFlag }, (params, { session }) => {
    const workspace = session.workspace(params.workspace_id);
    guardGroup(session, workspace, session.settings.release.liveEvents && !params.close_group);
    for (const member of [...linkedWorkspaces(session, workspace), workspace]) closeWorkspace(session, member);
    return OK;
  }),

  "tab.list": method({ workspace_id: optionalText }, ({ workspace_id }, { session }) => ({
    type: "tab_list",
    tabs: tabsOf(session, workspace_id).map((tab) => tabInfo(session, tab)),
  })),
  "tab.get": method({ tab_id: text }, ({ tab_id }, { session }) => oneTab(session, session.tab(tab_id))),
  "tab.create": method({ ...spawn, workspace_id: optionalText, label: optionalText }, (options, { session }) => {
    const pane = createPane(session, { workspace: session.workspace(options.workspace_id) }, checked(options));
    return { type: "tab_created", tab: tabInfo(session, pane.tab), root_pane: paneInfo(session, pane) };
  }),
  "tab.rename": method({ tab_id: text, label: text }, ({ tab_id, label }, { session }) => {
    const tab = session.tab(tab_id);
    tab.label = label;
    session.events.emit("tab.renamed", { ...tabIds(tab), label });
    return oneTab(session, tab);
  }),
  "tab.focus": method({ tab_id: text }, ({ tab_id }, { session }) => {
    focusTab(session, session.tab(tab_id));
    return oneTab(session, session.tab(tab_id));
  }),
  "tab.close": method({ tab_id: text }, ({ tab_id }, { session }) => {
    const tab = session.tab(tab_id);
    guardGroup(session, tab.workspace, tab.workspace.tabs.length === 1);
    closeTab(session, tab);
    return OK;
  }),

  "pane.list": method({ workspace_id: optionalText }, ({ workspace_id }, { session }) => ({
    type: "pane_list",
    panes: tabsOf(session, workspace_id).flatMap((tab) => tab.panes.map((pane) => paneInfo(session, pane))),
  })),
  "pane.layout": method({ pane_id: optionalText }, ({ pane_id }, { session }) => ({
    type: "pane_layout",
    layout: layoutInfo(session.pane(pane_id).tab),
  })),
  "pane.split": method({ ...spawn, direction, target_pane_id: optionalText }, (options, { session }) => {
    const target = session.pane(options.target_pane_id);
    const cwd = options.cwd ?? target.terminal.facts().cwd;
    const pane = createPane(session, { tab: target.tab }, { ...checked(options), cwd });
    return { type: "pane_info", pane: paneInfo(session, pane) };
  }),
  "pane.move": method({ pane_id: text, destination, focus: optionalFlag }, (params, { session }) => {
    const pane = session.pane(params.pane_id);
    const to = params.destination;
    const tab = to.type === "tab" ? session.tab(to.tab_id) : undefined;
    const workspace = to.type === "new_tab" ? session.workspace(to.workspace_id ?? pane.tab.workspace.id) : undefined;
    const moved = movePane(session, pane, { tab, workspace }, to.type === "tab" ? undefined : to.label);
    if (params.focus) focusPane(session, pane);
    const target_layout = layoutInfo(pane.tab);
    return { type: "pane_move", move_result: { ...moved, target_layout, focused_pane_id: pane.tab.activePane?.id } };
  }),
  "pane.close": method({ pane_id: text }, ({ pane_id }, { session }) => {
    const pane = session.pane(pane_id);
    const { workspace } = pane.tab;
    guardGroup(session, workspace, workspace.tabs.length === 1 && pane.tab.panes.length === 1);
    closePane(session, pane);
    return OK;
  }),
};
