import { createHash } from "node:crypto";
import { callHerdr, herdrVariable } from "./herdr.ts";
import { forget, recalls, remember } from "./memory.ts";

/** Everything but the launcher's children, and those of them that may need the user. */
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

/** Each session has its own view, and so its own choice. */
const focusHere = () => `focus-${createHash("sha256").update(herdrVariable("HERDR_SOCKET_PATH")).digest("hex")}`;

export async function showFocus(): Promise<void> {
  await callHerdr("agent.view.set", { source: source(), label: "Focus", filter: FOCUS_FILTER });
  remember(focusHere());
}

/** A view that another plugin has set since stays. */
export async function showAll(): Promise<void> {
  await callHerdr("agent.view.clear", { source: source() });
  forget(focusHere());
}

/** Herdr forgets its view at every restart and handoff. */
export async function restoreView(): Promise<void> {
  if (recalls(focusHere())) await showFocus();
}
