export const DAY_MS = 86_400_000;
/** Node fires a timer that is set for longer at once. */
export const LONGEST_TIMER_MS = 2 ** 31 - 1;

const UNIT_MS: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000, d: DAY_MS, w: 7 * DAY_MS };
const PART = /(\d+(?:\.\d+)?)\s*(ms|[smhdw])\s*/g;

/** Milliseconds in `90s`, `1h30m` or a bare number of seconds; undefined for anything else. */
export function parseDuration(text: string): number | undefined {
  const typed = text.trim().toLowerCase();
  if (/^\d+(\.\d+)?$/.test(typed)) return Number(typed) * 1000;
  if (typed === "" || typed.replace(PART, "") !== "") return undefined;
  let total = 0;
  for (const [, amount, unit = ""] of typed.matchAll(PART)) total += Number(amount) * (UNIT_MS[unit] ?? 0);
  return total;
}

/** A length of time in its largest whole unit, such as `45s`, `12m`, `3h` or `2d`. */
export function formatAge(milliseconds: number): string {
  const seconds = Math.max(0, Math.floor(milliseconds / 1000));
  if (seconds < 60) return `${seconds}s`;
  if (seconds < 3600) return `${Math.floor(seconds / 60)}m`;
  return seconds < 86_400 ? `${Math.floor(seconds / 3600)}h` : `${Math.floor(seconds / 86_400)}d`;
}

/** The same with the next unit too, such as `1h 56m`, since someone who waits would take `1h` at its word. */
export function formatWait(milliseconds: number): string {
  const [unit, next] = milliseconds < DAY_MS ? [3_600_000, 60_000] : [DAY_MS, 3_600_000];
  const rest = milliseconds % unit;
  return formatAge(milliseconds) + (milliseconds >= unit && rest >= next ? ` ${formatAge(rest)}` : "");
}
