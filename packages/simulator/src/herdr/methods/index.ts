import { agentInfos, layoutInfo, paneInfo, tabInfo, workspaceInfo } from "../records.ts";
import type { Release } from "../versions.ts";
import { agentMethods } from "./agents.ts";
import { type Methods, method, optionalText, text } from "./method.ts";
import { reportMethods } from "./reports.ts";
import { structureMethods } from "./structure.ts";
import { subscribe } from "./subscribe.ts";
import { terminalMethods } from "./terminal.ts";
import { worktreeMethods } from "./worktrees.ts";

/** 0.7.0 had an `agent.start` and a `pane.focus` too, but not with these parameters. */
const MODERN_ONLY = /^(session\.|workspace\.report_metadata|pane\.focus|agent\.(start|prompt|wait|send_keys|view))/;

export function methodsOf({ version, protocol, modern }: Release): Methods {
  const all: Methods = {
    ping: method({}, () => ({ type: "pong", version, protocol, capabilities: { live_handoff: true } })),
    "session.snapshot": method({}, (_, { session }) => ({
      type: "session_snapshot",
      snapshot: {
        version,
        protocol,
        focused_workspace_id: session.activeWorkspace?.id,
        focused_tab_id: session.focusedPane?.tab.id,
        focused_pane_id: session.focusedPane?.id,
        workspaces: session.workspaces.map((workspace) => workspaceInfo(session, workspace)),
        tabs: session.tabs.map((tab) => tabInfo(session, tab)),
        panes: session.panes.map((pane) => paneInfo(session, pane)),
        layouts: session.tabs.map(layoutInfo),
        agents: agentInfos(session),
      },
    })),
    "notification.show": method({ title: text, body: optionalText }, (toast, { session: { toasts } }) => {
      const shown = toasts.answer === "shown";
      if (shown) toasts.shown.push(toast);
      return { type: "notification_show", shown, reason: toasts.answer };
    }),
    "events.subscribe": subscribe,
    ...structureMethods,
    ...terminalMethods,
    ...agentMethods,
    ...reportMethods,
    ...worktreeMethods,
  };
  return Object.fromEntries(Object.entries(all).filter(([name]) => modern || !MODERN_ONLY.test(name)));
}
