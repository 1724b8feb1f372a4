/** The two kinds of time, both in milliseconds. Code that is given a clock can be tested without waiting. */
export interface Clock {
  /** The system's time, for timestamps and for comparing with the times in a log. It can jump either way. */
  now(): number;
  /** For delays and durations. Its values mean nothing to another process, so they must never be stored. */
  monotonic(): number;
}

/** Starts at the time when this process began. Neither a change of the system's time nor a suspend moves it. */
export function monotonicNow(): number {
  return Math.floor(performance.timeOrigin + performance.now());
}

export const systemClock: Clock = { now: () => Date.now(), monotonic: monotonicNow };
