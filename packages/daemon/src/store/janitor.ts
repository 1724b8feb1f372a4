import { setImmediate as nextTick } from "node:timers/promises";
import type { IndexStore } from "@shepherd/archive/store/index-store";
import type { Inboxes } from "../delivery/inboxes.ts";
import type { AgentStore } from "./agent-store.ts";
import type { OutcomeStore } from "./outcome-store.ts";

export interface Stores {
  agents: AgentStore;
  outcomes: OutcomeStore;
  inboxes: Inboxes;
  index: IndexStore;
}

/** Forgets agents that ended before `time`, with their logs and outcomes. `kept` are the keys of the logs in use. */
export function forgetBefore(time: number, { agents, outcomes, inboxes, index }: Stores, kept: Set<string>): void {
  agents.forgetEndedBefore(time);
  outcomes.forgetBefore(time);
  for (const { key } of agents.logs()) kept.add(key);
  for (const { key } of index.all()) if (!kept.has(key)) index.discard(key);
  const seated = new Set(agents.live().map((record) => record.summary.terminalId));
  for (const inbox of inboxes.all) {
    const { holder, usedAt } = inbox;
    const isAbandoned = holder.kind === "name" || (holder.kind === "pane" && !seated.has(holder.seat.terminalId));
    if (isAbandoned && usedAt < time) inboxes.remove(inbox);
  }
}

export async function deleteDiscarded(index: IndexStore, signal: AbortSignal): Promise<void> {
  while (!signal.aborted && index.deleteDiscarded()) await nextTick();
}
