/** When each reason for keeping a wake back ends, in epoch milliseconds. */
export interface Holds {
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

export type Activity =
  | { type: "prompted" | "started" | "settled" | "compacting" | "compacted" | "looksIdle" }
  /** Only from a Pi without `agent_settled`. `retry` is given when the attempt ended in an error. */
  | { type: "attemptEnded"; retry?: RetrySettings };

export const NO_HOLDS: Holds = { starting: 0, running: 0, compacting: 0, failures: 0 };

// A prompt may never start, and the older Pis say nothing when a compaction fails or cuts a run short.
const START_LIMIT_MS = 30_000;
const COMPACTION_LIMIT_MS = 180_000;
const SILENT_END_MS = 5_000;
// Pi begins what follows a run or a compaction on a short timer of its own.
const SEQUEL_MS = 250;

function afterAttempt(holds: Holds, retry: RetrySettings | undefined, now: number): Holds {
  if (!retry?.enabled || holds.failures >= retry.maxRetries) return { ...holds, running: now + SEQUEL_MS, failures: 0 };
  const backOff = retry.baseDelayMs * 2 ** holds.failures;
  return { ...holds, running: now + backOff + 2 * SEQUEL_MS, failures: holds.failures + 1 };
}

export function nextHolds(holds: Holds, activity: Activity, now: number): Holds {
  switch (activity.type) {
    case "prompted":
      return { ...holds, starting: now + START_LIMIT_MS, failures: 0 };
    case "started":
      return { ...NO_HOLDS, running: Infinity, failures: holds.failures };
    case "attemptEnded":
      return afterAttempt(holds, activity.retry, now);
    case "settled":
      return { ...NO_HOLDS, starting: holds.starting };
    case "compacting":
      return { ...holds, compacting: now + COMPACTION_LIMIT_MS, starting: holds.starting > now ? Infinity : 0 };
    case "compacted":
      // Pi may compact between taking a prompt and starting it, which must not use up that prompt's time.
      return { ...holds, compacting: now + SEQUEL_MS, starting: Math.min(holds.starting, now + START_LIMIT_MS) };
    case "looksIdle":
      return {
        ...holds,
        starting: holds.compacting > now ? holds.starting : Math.min(holds.starting, now + START_LIMIT_MS),
        running: holds.running === Infinity ? now + SILENT_END_MS : holds.running,
      };
  }
}

export function isHeld({ starting, running, compacting }: Holds, now: number): boolean {
  return Math.max(starting, running, compacting) > now;
}
