const UNIT_MS: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000, w: 604_800_000 };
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
