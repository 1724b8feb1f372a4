/** Until when Pi is busy for each reason, on the clock of `performance.now()`. A wake waits until all have passed. */
export interface BusyState {
  starting: number;
  running: number;
  compacting: number;
  /** Attempts in a row that ended in an error. */
  failures: number;
}

export interface RetrySettings {
  enabled: boolean;
  maxRetries: number;
  baseDelayMs: number;
}

/**
 * An event of Pi's that changes whether it is busy. `settled` is Pi's word for a run that has ended with no retry to
 * come, and `looksIdle` means that its `isIdle()` returned true.
 */
export type Activity =
  | { type: "prompted" | "started" | "settled" | "compacting" | "compacted" | "looksIdle" }
  /** Only from a Pi without `agent_settled`. `retry` is given when the attempt ended in an error. */
  | { type: "attemptEnded"; retry?: RetrySettings };

export const NOT_BUSY: BusyState = { starting: 0, running: 0, compacting: 0, failures: 0 };

// Busy states expire, because a prompt may never start, and older Pis send no event when a compaction fails or cuts a run short.
const START_LIMIT_MS = 30_000;
const COMPACTION_LIMIT_MS = 180_000;
const SILENT_END_MS = 5_000;
// Pi begins what follows a run or a compaction on a short timer of its own.
const FOLLOW_UP_MS = 250;

function afterAttempt(busy: BusyState, retry: RetrySettings | undefined, now: number): BusyState {
  if (!retry?.enabled || busy.failures >= retry.maxRetries)
    return { ...busy, running: now + FOLLOW_UP_MS, failures: 0 };
  const backOff = retry.baseDelayMs * 2 ** busy.failures;
  return { ...busy, running: now + backOff + 2 * FOLLOW_UP_MS, failures: busy.failures + 1 };
}

export function nextBusyState(busy: BusyState, activity: Activity, now: number): BusyState {
  switch (activity.type) {
    case "prompted":
      return { ...busy, starting: now + START_LIMIT_MS, failures: 0 };
    case "started":
      return { ...NOT_BUSY, running: Infinity, failures: busy.failures };
    case "attemptEnded":
      return afterAttempt(busy, activity.retry, now);
    case "settled":
      return { ...NOT_BUSY, starting: busy.starting };
    case "compacting":
      return { ...busy, compacting: now + COMPACTION_LIMIT_MS, starting: busy.starting > now ? Infinity : 0 };
    case "compacted":
      // Pi may compact between taking a prompt and starting it, which must not use up that prompt's time.
      return { ...busy, compacting: now + FOLLOW_UP_MS, starting: Math.min(busy.starting, now + START_LIMIT_MS) };
    case "looksIdle":
      return {
        ...busy,
        starting: busy.compacting > now ? busy.starting : Math.min(busy.starting, now + START_LIMIT_MS),
        running: busy.running === Infinity ? now + SILENT_END_MS : busy.running,
      };
  }
}

export function isBusy({ starting, running, compacting }: BusyState, now: number): boolean {
  return Math.max(starting, running, compacting) > now;
}
