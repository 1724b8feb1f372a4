import type { AgentState, OutcomeNote } from "@shepherd/protocol";
import type { DetectedOutcome, Observation } from "./evaluation.ts";

/**
 * How the last turn of an agent at rest ended, when its latest outcome does not say. That is so for a turn from before
 * Shepherd knew the agent, or from a conversation that it has resumed.
 */
export function unreportedEnd(
  state: AgentState,
  log: Observation["log"],
  latest: OutcomeNote | null,
): DetectedOutcome | null {
  if (state === "stalled") return latest?.outcome === state ? null : { outcome: state, confirmed: true };
  if (state === "blocked") return null;
  // Only a turn leads Herdr to `done`.
  if (log === "none") return state === "done" && !latest ? { outcome: "completed", confirmed: false } : null;
  const ending = typeof log === "object" ? log.ending : null;
  if (!ending) return null;
  const isReported =
    latest?.confirmed && latest.outcome === ending.outcome && (ending.at === 0 || Date.parse(latest.at) === ending.at);
  return isReported ? null : { outcome: ending.outcome, confirmed: true, ending };
}
