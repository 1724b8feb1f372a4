// The records that Herdr sends. JSON leaves `undefined` out, as Herdr does with what is absent.
import type { HerdrAgent, HerdrPane, HerdrStatus, HerdrTab, HerdrWorkspace } from "@shepherd/herdr";
import { isAgentPane, type Pane, statusOf, type Tab, type Workspace } from "./model.ts";
import type { Session } from "./session.ts";

const BY_URGENCY: HerdrStatus[] = ["blocked", "done", "working", "idle"];
const AREA = { x: 26, y: 1, width: 94, height: 39 };

const rollUp = (panes: Pane[]) => BY_URGENCY.find((it) => panes.some((pane) => statusOf(pane) === it)) ?? "unknown";

export const paneIds = (pane: Pane) => ({ pane_id: pane.id, workspace_id: pane.tab.workspace.id });
export const tabIds = (tab: Tab) => ({ tab_id: tab.id, workspace_id: tab.workspace.id });

/** Without the spinner or star that agents put first. */
export const stripTitle = (title: string | undefined) => title?.replace(/^[⠀-⣿◐-◓✳·✢✶✻✽]\s+/u, "").trim() || undefined;

export function statusChange(pane: Pane) {
  return { ...paneIds(pane), agent_status: statusOf(pane), agent: pane.agent, ...pane.presentation };
}

function terminalInfo(session: Session, pane: Pane) {
  const { cwd, foregroundCwd } = pane.terminal.facts();
  return {
    ...statusChange(pane),
    terminal_id: pane.terminalId,
    tab_id: pane.tab.id,
    focused: session.focusedPane === pane,
    revision: pane.revision,
    cwd,
    foreground_cwd: foregroundCwd,
    agent_session: pane.session,
    ...(session.settings.release.modern && {
      tokens: pane.tokens.values,
      terminal_title: pane.terminalTitle,
      terminal_title_stripped: stripTitle(pane.terminalTitle),
    }),
  };
}

export function paneInfo(session: Session, pane: Pane): HerdrPane {
  const scroll = { offset_from_bottom: 0, max_offset_from_bottom: 0, viewport_rows: AREA.height };
  return { ...terminalInfo(session, pane), label: pane.label, ...(session.settings.release.modern && { scroll }) };
}

export function agentInfo(session: Session, pane: Pane): HerdrAgent {
  const { modern, liveEvents } = session.settings.release;
  return {
    ...terminalInfo(session, pane),
    name: pane.name,
    screen_detection_skipped: pane.hooked || undefined,
    ...(modern && {
      state_change_seq: pane.stateChangeSeq,
      launch_pending: (pane.launch && pane.launch.phase !== "ready") || undefined,
      interactive_ready: pane.launch?.phase === "ready" || undefined,
    }),
    ...(liveEvents && { completion_seq: pane.completionSeq }),
  };
}

export function agentInfos(session: Session): HerdrAgent[] {
  return session.panes.filter(isAgentPane).map((pane) => agentInfo(session, pane));
}

export function tabInfo(session: Session, tab: Tab): HerdrTab {
  return {
    ...tabIds(tab),
    number: tab.number,
    label: tab.label,
    focused: session.activeWorkspace?.activeTab === tab,
    pane_count: tab.panes.length,
    agent_status: rollUp(tab.panes),
  };
}

export function workspaceInfo(session: Session, workspace: Workspace): HerdrWorkspace {
  const panes = workspace.tabs.flatMap((tab) => tab.panes);
  return {
    workspace_id: workspace.id,
    number: session.workspaces.indexOf(workspace) + 1,
    label: workspace.label,
    focused: session.activeWorkspace === workspace,
    pane_count: panes.length,
    tab_count: workspace.tabs.length,
    active_tab_id: workspace.activeTab?.id ?? "",
    agent_status: rollUp(panes),
    tokens: workspace.tokens.values,
    worktree: workspace.worktree,
  };
}

/** What making a workspace or opening a worktree returns. */
export function openedInfo(session: Session, root: Pane) {
  return {
    workspace: workspaceInfo(session, root.tab.workspace),
    tab: tabInfo(session, root.tab),
    root_pane: paneInfo(session, root),
  };
}

/** Geometry is not simulated: a tab's panes stand side by side in equal columns. */
export function layoutInfo(tab: Tab) {
  const width = Math.floor(AREA.width / tab.panes.length);
  return {
    ...tabIds(tab),
    zoomed: false,
    area: AREA,
    focused_pane_id: tab.activePane?.id,
    panes: tab.panes.map((pane, column) => ({
      pane_id: pane.id,
      focused: pane === tab.activePane,
      rect: { ...AREA, x: AREA.x + column * width, width },
    })),
    splits: [],
  };
}
