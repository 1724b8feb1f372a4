import type { Outcome } from "@shepherd/protocol";
import { agentLabel } from "./label.ts";
import type { Update } from "./wake/message.ts";
import type { WakeSource } from "./wake/queue.ts";

export function updateOf({ id, outcome, at, confirmed, text, ref, agent }: Outcome): Update {
  return {
    id: String(id),
    subject: agent.id,
    // A daemon of release 0.1.0 sends no label.
    label: agentLabel(agent.name, agent.agentLabel ?? agent.agent),
    state: outcome,
    text,
    facts: { pane: agent.paneId, at, ref, unconfirmed: confirmed ? undefined : "Only Herdr's status says so" },
  };
}

export interface OwnerInbox {
  /** The unacknowledged outcomes as the daemon last listed them, or undefined until it has. */
  listed(): Outcome[] | undefined;
  /** Whether the model has the outcome, or will get it, by another way than this source's wake. */
  isCovered(outcome: Outcome): boolean;
  acknowledge(ids: number[]): void;
}

export function outcomeSource({ listed, isCovered, acknowledge }: OwnerInbox): WakeSource {
  return {
    name: "outcomes",
    hint: "`shepherd agent read REF --limit 1 --full` shows a whole answer.",
    pending() {
      const outcomes = listed();
      const covered = outcomes?.filter(isCovered) ?? [];
      if (covered.length > 0) acknowledge(covered.map(({ id }) => id));
      return outcomes?.filter((outcome) => !covered.includes(outcome)).map(updateOf);
    },
    acknowledge: (ids) => acknowledge(ids.map(Number)),
  };
}
