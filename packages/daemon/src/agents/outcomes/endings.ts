// Which of a log's endings give an outcome, and when.
import type { Ending } from "@shepherd/agents";
import {
  type Evaluation,
  endTurn,
  FLICKER_MS,
  isAtRest,
  type LogView,
  type Observation,
  type Timing,
  type Tracker,
} from "./evaluation.ts";

/** The records of one reply land a moment apart, and the first can look like an end. */
const STILL_MS = 25;
/**
 * How long an end that is not explicit must stand while Herdr is at rest. If neither Herdr nor the agent's title
 * showed the turn at work, that rest says nothing, and an error must outlast Pi's longest pause before a retry.
 */
const INFERRED_END_MS = {
  answer: { afterWork: 120, otherwise: FLICKER_MS },
  error: { afterWork: FLICKER_MS, otherwise: 9000 },
};
/** A log's timestamps may run this far ahead of ours. */
export const CLOCK_SKEW_MS = 1000;

/** Whether the ending has been neither reported nor skipped. */
export function isPending(ending: Ending | null, { settled }: Tracker): boolean {
  return ending !== null && settled !== null && ending.serial > settled.serial;
}

function isRepeated(ending: Ending, { settledEarlier: earlier }: Tracker): boolean {
  return ending.inherited || (earlier !== undefined && ending.serial <= earlier.serial && ending.at <= earlier.at);
}

/** Marks an ending as settled, and reports it if it is news. */
function settle(evaluation: Evaluation, log: LogView, ending: Ending, isNews: boolean): void {
  evaluation.tracker.settled = { conversationId: log.conversationId, epoch: log.epoch, serial: ending.serial };
  if (isNews && !isRepeated(ending, evaluation.tracker)) {
    endTurn(evaluation, { outcome: ending.outcome, confirmed: true, ending });
  }
}

/** Whether the log's last message was written before the agent's present process ran, which took all work with it. */
export function predatesProcess({ process, timestamp }: Observation, log: LogView): boolean {
  if (process === "dormant") return true;
  // A start in the future shows that the clock was set back since, so the two times cannot be compared.
  return process !== null && log.latestEntryAt < process.startedAt && process.startedAt <= timestamp;
}

/** A log that is new to us holds history too, and only its timestamps tell that from news. */
function readFirstTime(evaluation: Evaluation, seen: Observation, log: LogView): void {
  const { tracker } = evaluation;
  const { ending } = log;
  const isRecent = (at: number) => at > tracker.since && at <= seen.timestamp + CLOCK_SKEW_MS;
  tracker.keepsLogs = true;
  const isFirstTurn = tracker.progress === "" && tracker.worked;
  const { settled, settledEarlier } = tracker;
  if (settled?.conversationId !== log.conversationId) delete tracker.settledEarlier;
  else tracker.settledEarlier = { serial: Math.max(settled.serial, settledEarlier?.serial ?? 0), at: tracker.since };
  tracker.settled = { conversationId: log.conversationId, epoch: log.epoch, serial: ending ? ending.serial - 1 : 0 };
  for (const sealed of log.sealed) settle(evaluation, log, sealed, isRecent(sealed.at));
  const mayGoOn = ending?.held && !predatesProcess(seen, log);
  if (ending && !isRecent(ending.at) && !isFirstTurn && !mayGoOn) settle(evaluation, log, ending, false);
  tracker.engaged ||=
    tracker.progress === "" || isRecent(log.latestEntryAt) || (!isAtRest(seen.status) && !tracker.starting);
}

/** Whether the subagents or the goal that hold an ending will not bring the agent back after all. */
function isHoldOver(evaluation: Evaluation, seen: Observation, log: LogView, timing: Timing): boolean {
  // Herdr also shows work for a background shell, which holds nothing. Then only the agent's own report can tell.
  const isOnlyShell = log.background.includes("shell") && seen.isBusy === false;
  if (!isAtRest(seen.status) && !isOnlyShell) return false;
  const quietSince = Math.max(log.progressedAt, seen.statusSince);
  // A goal that is alive starts its next step at once.
  if (!log.background.includes("subagent")) return evaluation.reachedOrRecheck(quietSince + timing.quietEndMs);
  if (seen.isBusy) return false;
  // Herdr may have missed the subagents, so their own logs are read until they have ended. Against the agent's word that
  // it is idle, only a log that still grows counts.
  const isIdle = seen.isBusy === false;
  if (seen.subagents?.[isIdle ? "isWriting" : "isRunning"])
    return evaluation.reachedOrRecheck(seen.now + timing.quietEndMs);
  return evaluation.reachedOrRecheck(quietSince + (isIdle ? timing.quietEndMs : timing.stallMs));
}

function hasEnded(evaluation: Evaluation, seen: Observation, log: LogView, ending: Ending, timing: Timing): boolean {
  if (isRepeated(ending, evaluation.tracker) || seen.leaving === "log") return true;
  if (seen.leaving === "pane") return !ending.held;
  const isBlocked = seen.status === "blocked" || seen.askingSince !== null;
  if (isBlocked && ending.outcome === "completed") return false;
  if (ending.held) return isHoldOver(evaluation, seen, log, timing);
  if (!isAtRest(seen.status)) {
    // Herdr shows OpenCode's errors as `blocked`, so there it agrees.
    if (isBlocked && ending.outcome === "failed") return evaluation.reachedOrRecheck(log.progressedAt + FLICKER_MS);
    return ending.explicit && evaluation.reachedOrRecheck(log.progressedAt + timing.quietEndMs);
  }
  if (ending.explicit) return evaluation.reachedOrRecheck(log.progressedAt + STILL_MS);
  // Herdr reads no screen in an agent's first 3 s, but it does pass the title on.
  if (seen.status === "unknown" && seen.isTitleWorking) return false;
  const { afterWork, otherwise } = INFERRED_END_MS[ending.outcome === "failed" ? "error" : "answer"];
  const restSince = Math.max(log.progressedAt, seen.statusSince);
  const wasSeenAtWork = evaluation.tracker.worked || (seen.titleRestedAt >= ending.at && !seen.isTitleWorking);
  return evaluation.reachedOrRecheck(restSince + (wasSeenAtWork ? afterWork : otherwise));
}

/** Takes in what the log has gained, and reports each turn that it shows to have ended. */
export function evaluateEndings(evaluation: Evaluation, seen: Observation, log: LogView, timing: Timing): void {
  const { tracker } = evaluation;
  const { ending } = log;
  if (seen.isBystander && !tracker.worked) {
    const latest = ending ?? log.sealed.at(-1);
    if (latest) settle(evaluation, log, latest, false);
    Object.assign(tracker, { engaged: false, since: Math.max(tracker.since, log.latestEntryAt) });
  } else if (tracker.settled?.epoch !== log.epoch) readFirstTime(evaluation, seen, log);
  else {
    for (const sealed of log.sealed) settle(evaluation, log, sealed, true);
    if (!tracker.engaged && log.progress !== tracker.progress)
      Object.assign(tracker, { engaged: true, stalled: false });
  }
  tracker.progress = log.progress;

  if (ending && isPending(ending, tracker) && hasEnded(evaluation, seen, log, ending, timing)) {
    // An answer that was held when we first read it is no more news for having been released since.
    settle(evaluation, log, ending, !ending.held || tracker.engaged);
  }
  if (ending && !isPending(ending, tracker)) {
    // Work that outlasts its turn's outcome, such as a status that sticks, must not vouch for the next turn.
    Object.assign(tracker, { engaged: false, worked: !isAtRest(seen.status) });
  }
  const latest = evaluation.outcomes.at(-1)?.ending;
  if (latest) tracker.since = Math.max(tracker.since, latest.at);

  if (seen.leaving === "pane" && tracker.engaged) endTurn(evaluation, { outcome: "exited", confirmed: true });
}
