import type { AgentStatus } from "@shepherd/protocol";
import type { Ending } from "@shepherd/transcripts";
import { judgeBlock } from "./blocks.ts";
import type { Hearing, Judgement, LogView, Observation, Tracker, Verdict } from "./hearing.ts";

export interface Timing {
  /** How long an explicit end must stand when Herdr does not agree. */
  quietEndMs: number;
  stallMs: number;
}

/** The records of one reply land a moment apart, and the first can look like an end. */
const SETTLE_MS = 25;
/** Herdr samples screens every 300 ms and may flicker, so its word alone must stand this long. */
const DOUBT_MS = 1000;
/**
 * How long an end that is not explicit must stand while Herdr is at rest. If Herdr never saw the turn at work, its rest
 * says nothing, and an error must outlast Pi's longest pause before a retry.
 */
const PATIENCE_MS = {
  answer: { witnessed: 120, unwitnessed: DOUBT_MS },
  error: { witnessed: DOUBT_MS, unwitnessed: 9000 },
};

/** `unknown` counts as rest, so that the log decides when Herdr cannot tell. */
export function isAtRest(status: AgentStatus): boolean {
  return status !== "working" && status !== "blocked";
}

export function newTracker(since: number, starting: boolean): Tracker {
  return { since, cursor: null, progress: null, starting, worked: false, engaged: false, stalled: false, block: null };
}

/** For an agent that now writes to another log, in which nothing before `since` is news. */
export function switchLog(tracker: Tracker, since: number): Tracker {
  return { ...tracker, since: Math.max(tracker.since, since), cursor: null, progress: null, engaged: false };
}

function isPending(ending: Ending | null, { cursor }: Tracker): ending is Ending {
  return ending !== null && cursor !== null && ending.serial > cursor.settled;
}

function conclude({ tracker, verdicts }: Hearing, verdict: Verdict): void {
  verdicts.push(verdict);
  Object.assign(tracker, { starting: false, worked: false, engaged: false, stalled: false });
}

function isOld(ending: Ending, { told }: Tracker): boolean {
  return ending.inherited || (told !== undefined && ending.serial <= told.serial && ending.at <= told.at);
}

function settle(hearing: Hearing, log: LogView, ending: Ending, isNews: boolean): void {
  hearing.tracker.cursor = { logKey: log.logKey, epoch: log.epoch, settled: ending.serial };
  if (isNews && !isOld(ending, hearing.tracker))
    conclude(hearing, { outcome: ending.outcome, confirmed: true, ending });
}

/** A log that is new to us holds history too, and only the times in it tell that from news. */
function meetLog(hearing: Hearing, { now, status }: Observation, log: LogView): void {
  const { tracker } = hearing;
  const isRecent = (at: number) => at > tracker.since && at <= now + DOUBT_MS;
  const isFirstTurn = tracker.progress === "" && tracker.worked;
  if (tracker.cursor?.logKey !== log.logKey) delete tracker.told;
  else tracker.told = { serial: Math.max(tracker.cursor.settled, tracker.told?.serial ?? 0), at: tracker.since };
  tracker.cursor = { logKey: log.logKey, epoch: log.epoch, settled: log.ending ? log.ending.serial - 1 : 0 };
  for (const ending of log.sealed) settle(hearing, log, ending, isRecent(ending.at));
  if (log.ending && !isRecent(log.ending.at) && !isFirstTurn) settle(hearing, log, log.ending, false);
  tracker.engaged ||=
    tracker.progress === "" || isRecent(log.latestEntryAt) || (!isAtRest(status) && !tracker.starting);
}

function hasEnded(hearing: Hearing, seen: Observation, log: LogView, ending: Ending, timing: Timing): boolean {
  if (seen.leaving || isOld(ending, hearing.tracker)) return true;
  const isBlocked = seen.status === "blocked" || seen.asking;
  if (isBlocked && ending.outcome === "completed") return false;
  if (!isAtRest(seen.status)) {
    // Herdr shows OpenCode's errors as `blocked`, so there it agrees.
    if (isBlocked && ending.outcome === "failed") return hearing.reached(log.progressedAt + DOUBT_MS);
    return ending.explicit && hearing.reached(log.progressedAt + timing.quietEndMs);
  }
  if (ending.explicit) return hearing.reached(log.progressedAt + SETTLE_MS);
  const patience = PATIENCE_MS[ending.outcome === "failed" ? "error" : "answer"];
  const restSince = Math.max(log.progressedAt, seen.statusSince);
  return hearing.reached(restSince + (hearing.tracker.worked ? patience.witnessed : patience.unwitnessed));
}

function judgeLog(hearing: Hearing, seen: Observation, log: LogView, timing: Timing): void {
  const { tracker } = hearing;
  if (seen.isBystander && !tracker.worked) {
    const latest = log.ending ?? log.sealed.at(-1);
    if (latest) settle(hearing, log, latest, false);
    Object.assign(tracker, { engaged: false, since: Math.max(tracker.since, log.latestEntryAt) });
  } else if (tracker.cursor?.epoch !== log.epoch) meetLog(hearing, seen, log);
  else {
    for (const ending of log.sealed) settle(hearing, log, ending, true);
    tracker.engaged ||= log.progress !== tracker.progress;
  }
  tracker.progress = log.progress;

  if (log.ending) {
    if (isPending(log.ending, tracker) && hasEnded(hearing, seen, log, log.ending, timing)) {
      settle(hearing, log, log.ending, true);
    }
    // Work that outlasts its turn's outcome, such as a status that sticks, must not vouch for the next turn.
    if (!isPending(log.ending, tracker)) Object.assign(tracker, { engaged: false, worked: !isAtRest(seen.status) });
  }
  const latest = hearing.verdicts.at(-1)?.ending;
  if (latest) tracker.since = Math.max(tracker.since, latest.at);
  if (log.ending || !tracker.engaged) return;

  const seemsAtRest = isAtRest(seen.status) && (tracker.worked || !seen.mayWorkUnseen);
  if (seen.leaving === "pane") conclude(hearing, { outcome: "exited", confirmed: true });
  else if (seemsAtRest && log.turn === "working" && !seen.asking && !tracker.stalled) {
    tracker.stalled = hearing.reached(Math.max(log.progressedAt, seen.statusSince) + timing.stallMs);
    if (tracker.stalled) hearing.verdicts.push({ outcome: "stalled", confirmed: true });
  }
}

function judgeStatusAlone(hearing: Hearing, seen: Observation, timing: Timing): void {
  const { tracker } = hearing;
  if (!tracker.worked || seen.leaving === "log") return;
  const isGone = seen.leaving === "pane";
  if (!isAtRest(seen.status)) {
    if (isGone) conclude(hearing, { outcome: "exited", confirmed: false });
    return;
  }
  // A log that is named may only be late.
  const patience = seen.log === "empty" ? timing.quietEndMs : DOUBT_MS;
  if (!isGone && !hearing.reached(seen.statusSince + patience)) return;
  conclude(hearing, { outcome: "completed", confirmed: false });
  if (seen.log === "none") tracker.since = seen.now;
}

function followStatus(tracker: Tracker, { status, excursion }: Observation): void {
  // Herdr never ends a start-up with `done`.
  if (tracker.starting && status === "done") tracker.worked = true;
  else if (!tracker.starting && (excursion || !isAtRest(status))) tracker.worked = true;
  if (status === "idle" || status === "done") tracker.starting = false;
  if (status === "working") tracker.stalled = false;
}

/** The outcomes that one look at an agent gives. */
export function judge(before: Tracker, seen: Observation, timing: Timing): Judgement {
  const hearing: Hearing = {
    tracker: { ...before },
    verdicts: [],
    recheckAt: null,
    reached(time) {
      if (seen.now >= time) return true;
      hearing.recheckAt = Math.min(hearing.recheckAt ?? time, time);
      return false;
    },
  };
  followStatus(hearing.tracker, seen);
  if (seen.log === "empty") hearing.tracker.progress = "";
  if (typeof seen.log === "object") judgeLog(hearing, seen, seen.log, timing);
  else if (seen.log !== "unread") judgeStatusAlone(hearing, seen, timing);
  if (seen.log !== "unread" && !seen.leaving) judgeBlock(hearing, seen);
  return { tracker: hearing.tracker, verdicts: hearing.verdicts, recheckAt: hearing.recheckAt };
}

/** Whether an outcome is on its way, so that a wait should hold out for it and not take the latest. */
export function expectsOutcome(tracker: Tracker, seen: Observation, announcedAt: number): boolean {
  const isBlocked = tracker.block !== null && tracker.block.leftAt === null;
  if (isBlocked || tracker.stalled) return false;
  if (!isAtRest(seen.status) && seen.statusSince > announcedAt) return true;
  if (typeof seen.log !== "object") return tracker.worked;
  return seen.log.ending ? isPending(seen.log.ending, tracker) : tracker.engaged;
}
