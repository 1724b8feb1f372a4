import { type Finding, identityOf, type Review } from "./findings.ts";

export const MAX_ROUNDS = 3;

/** Lasts from the turn that changed something until the watchdog has nothing more to say about it. */
export interface ReviewCycle {
  /** The tree from before that turn. */
  base: string;
  rounds: number;
  /** The identities of the findings that have been sent to the agent. */
  sent: string[];
}

export const cycleFrom = (base: string): ReviewCycle => ({ base, rounds: 0, sent: [] });

/** What to send back. Without `next`, there is nothing new to send and the cycle is over. */
export function afterReview(cycle: ReviewCycle, review: Review): { toSend: Finding[]; next?: ReviewCycle } {
  const toSend = review.findings.filter((finding) => !cycle.sent.includes(identityOf(finding)));
  if (toSend.length === 0) return { toSend };
  return { toSend, next: { ...cycle, rounds: cycle.rounds + 1, sent: [...cycle.sent, ...toSend.map(identityOf)] } };
}
