import type { Outcome, OwnerEvent, Ownership } from "@shepherd/protocol";
import { type AgentFacts, factsOf } from "./snapshot.ts";
import { updateCount } from "./wake/message.ts";

/** This Pi's copy of what the daemon last sent. The daemon alone decides who owns a workspace. */
export interface OwnerState {
  connected: boolean;
  /** This is kept while disconnected, so that an owner's footer can say that it is reconnecting. */
  ownership?: Ownership;
  agents?: AgentFacts[];
  /** The unacknowledged outcomes, or undefined until the daemon has listed them. */
  pending?: { outcomes: Outcome[]; unread: number };
}

export type ConnectionEvent = OwnerEvent | { type: "disconnected" };

const NOTHING_PENDING = { outcomes: [], unread: 0 };

function samePlace(a: Ownership | undefined, b: Ownership): boolean {
  return a?.herdrSessionName === b.herdrSessionName && a.workspaceId === b.workspaceId;
}

export function nextOwnerState(state: OwnerState, event: ConnectionEvent): OwnerState {
  switch (event.type) {
    case "disconnected":
      return { connected: false, ownership: state.ownership };
    case "ready":
    case "ownership":
      if (!event.owner) return { connected: true, ownership: event, pending: NOTHING_PENDING };
      if (state.ownership?.owner && samePlace(state.ownership, event)) {
        return { ...state, connected: true, ownership: event };
      }
      return { connected: true, ownership: event };
    case "snapshot":
      return state.ownership?.owner ? { ...state, agents: event.agents.map(factsOf) } : state;
    case "pending":
      return state.ownership?.owner ? { ...state, pending: event } : state;
  }
}

export function footerOf({ connected, ownership, pending }: OwnerState): string | undefined {
  if (!ownership?.owner) return undefined;
  if (!connected) return "◇ Shepherd · reconnecting";
  return pending?.unread ? `◆ Shepherd · ${updateCount(pending.unread)}` : "◆ Shepherd";
}
