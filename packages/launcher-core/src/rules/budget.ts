import type { Agent } from "@shepherd/protocol";
import { type Run, undeliveredPrompt } from "../records/run.ts";
import type { Budget } from "../records/spec.ts";

export const UNKNOWN_COST = "Its model has no known price, so its budget in usd does not hold.";

/** Says which limit the run has passed, if it is about to spend more. A child that has given its answer keeps it. */
export function overspending(run: Run, { history }: Agent, budget: Budget = {}): string | undefined {
  if (history.turn !== "working" && history.turn !== "waiting" && !undeliveredPrompt(run)) return undefined;
  const used = { turns: run.usage?.turns, tokens: run.usage?.tokens, usd: run.usage?.costUsd };
  const unit = (["turns", "tokens", "usd"] as const).find((unit) => (used[unit] ?? 0) > (budget[unit] ?? Infinity));
  return unit && `It was stopped for passing its budget of ${budget[unit]} ${unit}.`;
}

/** Whether the run has a limit on its cost that cannot be kept. Some logs state a cost of 0 for a model with no price. */
export function hasUnknownCost({ usage }: Run, budget: Budget = {}): boolean {
  return budget.usd !== undefined && Boolean(usage?.tokens) && !usage?.costUsd;
}
