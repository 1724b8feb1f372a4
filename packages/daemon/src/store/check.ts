import type { Database } from "@shepherd/archive/store/open-database";
import { agents, events, inboxes, outcomes, settings, spans, unread } from "./state-schema.ts";

/** Whether every page of `state.db` is intact and every record in it fits its schema. */
export function isSound(state: Database): boolean {
  try {
    for (const table of [agents, spans, outcomes, inboxes, unread, settings]) state.select().from(table).all();
    state.select().from(events).limit(1).all();
    return state.$client.pragma("integrity_check", { simple: true }) === "ok";
  } catch {
    return false;
  }
}
