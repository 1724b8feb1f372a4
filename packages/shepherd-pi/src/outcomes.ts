import type { Outcome } from "@shepherd/protocol";
import { agentLabel } from "./label.ts";
import type { Update } from "./wake/message.ts";
import type { WakeQueue, WakeSource } from "./wake/queue.ts";

function updateOf({ id, outcome, at, confirmed, text, ref, agent }: Outcome): Update {
  return {
    id: String(id),
    subject: agent.id,
    label: agentLabel(agent.name, agent.agent),
    state: outcome,
    text,
    facts: { pane: agent.paneId, at, ref, unconfirmed: confirmed ? undefined : "Only Herdr's status says so" },
  };
}

/** The owner's inbox, as the daemon last listed it. */
export function outcomeSource(
  queue: WakeQueue,
  listed: () => Outcome[] | undefined,
  acknowledge: (ids: number[]) => void,
): WakeSource {
  return {
    name: "outcomes",
    hint: "`shepherd agent read REF --limit 1 --full` shows a whole answer, and `shepherd agent read PANE` a conversation.",
    pending() {
      const outcomes = listed();
      // Another source has stored these, and delivers them in its own words.
      const covered = outcomes?.filter((outcome) => queue.covers(outcome)) ?? [];
      if (covered.length > 0) acknowledge(covered.map(({ id }) => id));
      return outcomes?.filter((outcome) => !covered.includes(outcome)).map(updateOf);
    },
    acknowledge: (ids) => acknowledge(ids.map(Number)),
  };
}
