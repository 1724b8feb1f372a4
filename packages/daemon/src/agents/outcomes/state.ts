// `Agent.state`: the one status that people see, from the log and Herdr together.
import type { AgentState } from "@shepherd/protocol";
import { isBlocked } from "./blocks.ts";
import { isPending } from "./endings.ts";
import { type Evaluation, isAtRest, type LogView, logOf, type Observation, type Timing } from "./evaluation.ts";

/** Whether Herdr shows work that may be a new turn, though the log's last turn is over and done with. */
function mayBeNewTurn(evaluation: Evaluation, seen: Observation, log: LogView, timing: Timing): boolean {
  // Herdr's status can outlast a turn, and does for as long as a background shell runs.
  if (seen.status !== "working" || seen.statusSince <= seen.lastOutcomeAt) return false;
  const mayBeLeftOver = seen.statusSince === seen.inSightSince || log.background.includes("shell");
  return !mayBeLeftOver || !evaluation.reachedOrRecheck(seen.statusSince + timing.quietEndMs);
}

/** The state once the evaluation's outcomes are stored. An agent is `working` until its turn's outcome exists. */
export function stateOf(evaluation: Evaluation, seen: Observation, isStalled: boolean, timing: Timing): AgentState {
  const { tracker } = evaluation;
  const log = logOf(seen);
  if (seen.leaving === "pane") return "ended";
  if (isBlocked(tracker, seen)) return "blocked";
  if (isStalled) return "stalled";
  if (!log) return tracker.worked && seen.log !== "unread" ? "working" : seen.status;
  if (!log.ending) return seen.isBystander && isAtRest(seen.status) && !tracker.worked ? seen.status : "working";
  if (isPending(log.ending, tracker) || mayBeNewTurn(evaluation, seen, log, timing)) return "working";
  if (log.ending.outcome === "failed") return "failed";
  // Herdr alone knows whether the person has seen the answer.
  const isUnseen = seen.status === "done" || seen.status === "working";
  return log.ending.outcome === "completed" && isUnseen ? "done" : "idle";
}
