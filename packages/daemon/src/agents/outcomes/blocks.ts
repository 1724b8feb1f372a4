import type { OutcomeNote } from "@shepherd/protocol";
import { type Block, type Evaluation, FLICKER_MS, logOf, type Observation, type Tracker } from "./evaluation.ts";

/** Herdr sees a dialog up to a second before the log says what it is for, and may see it go as late. */
const LOG_LAG_MS = 1500;
/** An agent that reports a question itself is sure to log it, however busy the machine is, so it gets longer. */
const OWN_REPORT_LAG_MS = 3000;
/** A change of status can be the very evidence that binds a log. */
const BINDING_MS = 300;

export function isBlocked(tracker: Tracker, seen: Observation): boolean {
  const log = logOf(seen);
  if (seen.askingSince !== null || (log?.turn === "waiting" && tracker.engaged && seen.process !== "dormant"))
    return true;
  // Herdr shows OpenCode as blocked after an error, for which `failed` is the outcome.
  return seen.status === "blocked" && log?.ending?.outcome !== "failed";
}

/** Whether the block that was last reported still waits for its answer. */
export function isBlockOpen({ block }: Tracker): boolean {
  return block?.leftAt === null;
}

/** Whether an outcome is a block that needs nobody any more. `agent` is undefined once it has ended. */
export function isAnsweredBlock(
  { id, outcome }: OutcomeNote,
  agent: { summary: { lastOutcome: OutcomeNote | null }; tracker: Tracker } | undefined,
): boolean {
  return outcome === "blocked" && !(agent?.summary.lastOutcome?.id === id && isBlockOpen(agent.tracker));
}

function isAnotherBlock(evaluation: Evaluation, seen: Observation, question: string | null, last: Block): boolean {
  const log = logOf(seen);
  const hasMoved = (log?.progress ?? null) !== last.progress;
  const asksAnother = question !== null && last.activity !== null && question !== last.activity;
  // A block that is back at once with nothing new was a flicker. `leftAt` may be from an earlier daemon's clock.
  if (last.leftAt !== null) return hasMoved || asksAnother || Math.abs(seen.now - last.leftAt) >= FLICKER_MS;
  if (seen.missedTransition && (hasMoved || !log)) return true;
  // Herdr showed no break, so only another open call that stays open is another question.
  return asksAnother && evaluation.reachedOrRecheck((log?.progressedAt ?? 0) + LOG_LAG_MS);
}

/** When a block is reported even though no log says what it asks. */
function questionDeadline(seen: Observation): number {
  const blockedAt = Math.max(seen.askingSince ?? seen.statusSince, logOf(seen)?.progressedAt ?? 0);
  if (seen.log === "none") return blockedAt + BINDING_MS;
  return blockedAt + (seen.askingSince === null ? LOG_LAG_MS : OWN_REPORT_LAG_MS);
}

/** Gives one `blocked` outcome for each approval or question. */
export function evaluateBlock(evaluation: Evaluation, seen: Observation): void {
  const { tracker } = evaluation;
  const last = tracker.block;
  if (!isBlocked(tracker, seen)) {
    if (last?.leftAt === null) tracker.block = { ...last, leftAt: seen.now };
    return;
  }
  const log = logOf(seen);
  const question = log?.activity ?? seen.subagents?.activity ?? null;
  // Nothing tells us when a subagent's log changes.
  if (log?.background.includes("subagent")) evaluation.reachedOrRecheck(seen.now + LOG_LAG_MS);

  if (last && !isAnotherBlock(evaluation, seen, question, last)) {
    if (last.activity === null) evaluation.lateQuestion = question;
    tracker.block = { ...last, activity: last.activity ?? question, leftAt: null };
  } else if (question === null && !evaluation.reachedOrRecheck(questionDeadline(seen))) {
    // The recheck must not take it for the block before.
    tracker.block = null;
  } else {
    tracker.block = { progress: log?.progress ?? null, activity: question, leftAt: null };
    evaluation.outcomes.push({ outcome: "blocked", confirmed: log !== null, question });
  }
}
