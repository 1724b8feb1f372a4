/**
 * Milliseconds on a clock that starts at the daemon's start time, and that neither a change of the system's clock nor
 * a suspend moves. Every duration is measured on it. `Date.now()` is for timestamps, and for comparing with a log's.
 */
export function steadyNow(): number {
  return Math.floor(performance.timeOrigin + performance.now());
}
