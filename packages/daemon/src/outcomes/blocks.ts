import type { Hearing, LogView, Observation } from "./hearing.ts";

/** Herdr sees a dialog up to a second before the log says what it is for, and may see it go as late. */
const LAG_MS = 1500;
/** A change of status can be the very evidence that binds a log. */
const BINDING_MS = 300;
/** A block that is back within this time, with nothing new in the log, was a flicker. */
const FLICKER_MS = 1000;

/** The latest block that was announced. */
export interface Block {
  /** The log's state at that time. */
  progress: string | null;
  activity: string | null;
  /** Null while it lasts. */
  leftAt: number | null;
}

function isAnotherBlock(hearing: Hearing, seen: Observation, log: LogView | null, last: Block): boolean {
  const hasMoved = (log?.progress ?? null) !== last.progress;
  if (last.leftAt !== null) return hasMoved || seen.now - last.leftAt >= FLICKER_MS;
  if (seen.excursion && (hasMoved || !log)) return true;
  // Herdr showed no break, so only another open call that stays open is another question.
  if (!log?.activity || !last.activity || log.activity === last.activity) return false;
  return hearing.reached(log.progressedAt + LAG_MS);
}

/** Gives one `blocked` outcome for each approval or question. */
export function judgeBlock(hearing: Hearing, seen: Observation): void {
  const { tracker } = hearing;
  const log = typeof seen.log === "object" ? seen.log : null;
  const last = tracker.block;
  const isAsked = seen.asking || (log?.turn === "waiting" && tracker.engaged);
  // Herdr shows OpenCode as blocked after an error, for which `failed` is the outcome.
  const isShown = seen.status === "blocked" && log?.ending?.outcome !== "failed";
  if (!isAsked && !isShown) {
    if (last?.leftAt === null) tracker.block = { ...last, leftAt: seen.now };
    return;
  }
  if (last && !isAnotherBlock(hearing, seen, log, last)) {
    tracker.block = { ...last, activity: last.activity ?? log?.activity ?? null, leftAt: null };
    return;
  }
  const patience = seen.log === "none" ? BINDING_MS : LAG_MS;
  if (!log?.activity && !hearing.reached(Math.max(seen.statusSince, log?.progressedAt ?? 0) + patience)) {
    // The recheck must not take it for the block before.
    tracker.block = null;
    return;
  }
  tracker.block = { progress: log?.progress ?? null, activity: log?.activity ?? null, leftAt: null };
  hearing.verdicts.push({ outcome: "blocked", confirmed: log !== null });
}
