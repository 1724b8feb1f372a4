// The outcome rules: a pure function from what was remembered and what is observed to outcomes and a state.
import { evaluateBlock, isBlockOpen } from "./blocks.ts";
import { CLOCK_SKEW_MS, evaluateEndings } from "./endings.ts";
import {
  type Evaluation,
  type EvaluationResult,
  endTurn,
  FLICKER_MS,
  isAtRest,
  logOf,
  type Observation,
  type Timing,
  type Tracker,
} from "./evaluation.ts";
import { evaluateStall } from "./stalls.ts";
import { stateOf } from "./state.ts";

/** The change that makes us notice a new time of day may itself be this old. */
const NOTICE_MS = 5000;
/** How long after its start an agent may open its first conversation, and how long a later one may take to open. */
const FIRST_OPENING_MS = 30_000;
const LATER_OPENING_MS = 3000;

export function newTracker(since: number, starting: boolean): Tracker {
  return { since, settled: null, progress: null, starting, worked: false, engaged: false, stalled: false, block: null };
}

/** For an agent that now writes to another log, in which nothing before the timestamp `since` is news. */
export function switchLog(tracker: Tracker, since: number): Tracker {
  const forgotten = { settled: null, progress: null, engaged: false, stalled: false };
  return { ...tracker, ...forgotten, since: Math.max(tracker.since, since) };
}

function followStatus(tracker: Tracker, { status, missedTransition }: Observation): void {
  // Herdr never ends a start-up with `done`.
  if (tracker.starting && status === "done") tracker.worked = true;
  else if (!tracker.starting && (missedTransition || !isAtRest(status))) tracker.worked = true;
  if (status === "idle" || status === "done") tracker.starting = false;
  if (status === "working") tracker.stalled = false;
}

/** Whether what Herdr took for work was only a spinner or a dialog, as at start-up or `/clear`: a turn leaves a log. */
function wasNoTurn({ keepsLogs }: Tracker, seen: Observation): boolean {
  if (!seen.hasLoggedNothing) return false;
  if (keepsLogs) return true;
  // An agent that has had no log yet may keep none, so its work counts, unless it may have been opening a conversation.
  if (!seen.spinsWhileOpening || !seen.process || seen.process === "dormant") return false;
  const workedAt = seen.timestamp - (seen.now - seen.workSince);
  return workedAt - seen.process.startedAt < FIRST_OPENING_MS || seen.statusSince - seen.workSince < LATER_OPENING_MS;
}

/** Whether the turn that was under way has gone from the log, which now ends as it did before that turn. */
function wasErased({ engaged, settled, since }: Tracker, seen: Observation): boolean {
  if (!seen.erasesTurns || !engaged) return false;
  const log = logOf(seen);
  return log?.ending ? log.epoch !== settled?.epoch && log.ending.at <= since : seen.log === "empty";
}

/** With no turn in any log, only Herdr's status can tell that one has ended. */
function evaluateStatusAlone(evaluation: Evaluation, seen: Observation, timing: Timing): void {
  const { tracker } = evaluation;
  if (!tracker.worked || seen.leaving === "log") return;
  const isGone = seen.leaving === "pane";
  if (!isAtRest(seen.status)) {
    if (isGone && !wasNoTurn(tracker, seen)) endTurn(evaluation, { outcome: "exited", confirmed: false });
    return;
  }
  // A log that is named may only be late.
  const delay = seen.log === "empty" ? timing.quietEndMs : FLICKER_MS;
  if (!isGone && !evaluation.reachedOrRecheck(seen.statusSince + delay)) return;
  if (wasNoTurn(tracker, seen)) {
    tracker.worked = false;
    return;
  }
  endTurn(evaluation, { outcome: "completed", confirmed: false });
  if (seen.log === "none") tracker.since = seen.timestamp;
}

/** Whether Herdr has just shown work of which the log has no line yet. If none comes, it was no turn. */
function awaitsFirstLine(evaluation: Evaluation, seen: Observation, timing: Timing): boolean {
  if (!isAtRest(seen.status) || seen.workSince <= seen.lastOutcomeAt) return false;
  // Work that was there when the agent came into sight is most likely the end of the turn that the log already has.
  const isLeftOver = seen.workSince === seen.inSightSince;
  return !evaluation.reachedOrRecheck(seen.statusSince + (isLeftOver ? FLICKER_MS : timing.quietEndMs));
}

export function evaluate(before: Tracker, seen: Observation, timing: Timing): EvaluationResult {
  const rechecks: number[] = [];
  const tracker = { ...before };
  const evaluation: Evaluation = {
    tracker,
    outcomes: [],
    lateQuestion: null,
    reachedOrRecheck(time) {
      if (seen.now < time) rechecks.push(time);
      return seen.now >= time;
    },
  };
  // The system's clock was set back. New turns would otherwise pass for history until it had caught up.
  if (tracker.since > seen.timestamp + CLOCK_SKEW_MS) tracker.since = seen.timestamp - NOTICE_MS;
  followStatus(tracker, seen);

  const log = logOf(seen);
  if (wasErased(tracker, seen)) endTurn(evaluation, { outcome: "interrupted", confirmed: true });
  if (seen.log === "empty") tracker.progress = "";
  if (log) evaluateEndings(evaluation, seen, log, timing);
  else if (seen.log !== "unread") evaluateStatusAlone(evaluation, seen, timing);
  const isStalled = log !== null && !log.ending && !seen.leaving && evaluateStall(evaluation, seen, log, timing);
  if (seen.log !== "unread" && !seen.leaving) evaluateBlock(evaluation, seen);

  const { outcomes, lateQuestion } = evaluation;
  const after = outcomes.length > 0 ? { ...seen, lastOutcomeAt: seen.now } : seen;
  const state = stateOf(evaluation, after, isStalled, timing);
  const expectsOutcome =
    seen.log === "unread" ||
    state === "working" ||
    (state === "blocked" ? !isBlockOpen(tracker) : awaitsFirstLine(evaluation, after, timing));
  const recheckAt = rechecks.length > 0 ? Math.min(...rechecks) : null;
  return { tracker, outcomes, lateQuestion, state, expectsOutcome, recheckAt };
}
