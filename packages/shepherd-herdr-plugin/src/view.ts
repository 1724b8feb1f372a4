import { clearFlag, hasFlag, sessionFlag, setFlag } from "./flags.ts";
import { callHerdr, herdrVariable } from "./herdr.ts";

/** The Focus view hides the agents that the launcher started, unless they may need the user. */
const FOCUS_FILTER = {
  op: "any",
  filters: [
    { op: "not", filter: { op: "exists", field: { token: "shepherd_parent" } } },
    // Herdr shows an agent that has failed or stalled as done or idle.
    { op: "exists", field: { token: "shepherd_attention" } },
    { op: "in", field: "status", values: ["blocked", "unknown"] },
  ],
};

/** Herdr drops a view with this source when the plugin is disabled. */
const source = () => `plugin:${herdrVariable("HERDR_PLUGIN_ID")}`;

export async function showFocus(): Promise<void> {
  await callHerdr("agent.view.set", { source: source(), label: "Focus", filter: FOCUS_FILTER });
  setFlag(sessionFlag("focus"));
}

/** Clears only this plugin's view, so one that another plugin has set since stays. */
export async function showAll(): Promise<void> {
  await callHerdr("agent.view.clear", { source: source() });
  clearFlag(sessionFlag("focus"));
}

/** Herdr forgets its view at every restart and handoff. */
export async function restoreView(): Promise<void> {
  if (hasFlag(sessionFlag("focus"))) await showFocus();
}
