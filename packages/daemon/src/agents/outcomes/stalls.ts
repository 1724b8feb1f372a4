import { predatesProcess } from "./endings.ts";
import { type Evaluation, isAtRest, type LogView, type Observation, type Timing } from "./evaluation.ts";

/** When an open turn counts as stalled if nothing happens until then; null when nothing suggests a stall. */
function stallTime({ tracker }: Evaluation, seen: Observation, log: LogView, { stallMs }: Timing): number | null {
  if (!isAtRest(seen.status) || seen.askingSince !== null || seen.isBystander) return null;
  if (seen.process === "dormant") return seen.now;
  // Herdr says `unknown` while it takes a first look at an agent, which may have joined a turn that a server runs.
  const mayBeOld = !tracker.engaged && (seen.status !== "unknown" || tracker.stalled);
  if (mayBeOld && predatesProcess(seen, log)) return seen.now;
  if (seen.mayWorkUnseen && !tracker.worked) return null;
  if (tracker.engaged && log.turn === "waiting") return null;
  const age = Math.max(seen.timestamp - log.latestEntryAt, seen.now - log.progressedAt);
  return (mayBeOld ? seen.now - age : Math.max(log.progressedAt, seen.statusSince)) + stallMs;
}

/**
 * Whether the log's open turn is stalled: nothing runs, though it has not ended. That gives one outcome, unless the turn
 * was left open before Shepherd knew the agent.
 */
export function evaluateStall(evaluation: Evaluation, seen: Observation, log: LogView, timing: Timing): boolean {
  const { tracker } = evaluation;
  const time = stallTime(evaluation, seen, log, timing);
  if (time === null || !evaluation.reachedOrRecheck(time)) return false;
  if (tracker.engaged && !tracker.stalled) evaluation.outcomes.push({ outcome: "stalled", confirmed: true });
  tracker.stalled = true;
  return true;
}
