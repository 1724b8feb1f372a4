import type { Inboxes } from "../delivery/inboxes.ts";
import type { AgentStore } from "./agent-store.ts";
import type { OutcomeStore } from "./outcome-store.ts";

export interface Stores {
  agents: AgentStore;
  outcomes: OutcomeStore;
  inboxes: Inboxes;
}

/** Forgets agents that ended before `time`, with their outcomes. */
export function forgetBefore(time: number, { agents, outcomes, inboxes }: Stores): void {
  agents.forgetEndedBefore(time);
  outcomes.forgetBefore(time);
  const seated = new Set(agents.live().map((record) => record.summary.terminalId));
  for (const inbox of inboxes.all) {
    const { holder, usedAt } = inbox;
    const isAbandoned = holder.kind === "name" || (holder.kind === "pane" && !seated.has(holder.seat.terminalId));
    if (isAbandoned && usedAt < time) inboxes.remove(inbox);
  }
}
