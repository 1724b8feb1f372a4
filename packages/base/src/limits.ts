import { formatWait } from "./duration.ts";
import { contextInUse } from "./quantities.ts";

/** From this share of a context window or of a rate limit on, a row says so. */
const NEAR_PERCENT = 80;

type Context = { contextTokens: number | null; contextWindow: number | null };
type Limit = { name: string; usedPercent: number; resetsAt: string | null };

export function isContextNearlyFull(usage: Context | null): boolean {
  return !!usage?.contextWindow && 100 * (usage.contextTokens ?? 0) >= NEAR_PERCENT * usage.contextWindow;
}

/** A limit that has been reset since it was logged says nothing about the present. */
export function currentLimits<Each extends Limit>(limits: Each[], now: number): Each[] {
  return limits.filter(({ resetsAt }) => !resetsAt || Date.parse(resetsAt) > now);
}

/** Such as `5h limit 95% used, resets in 1h 56m`. Without `now`, it leaves out the time that is left. */
export function describeLimit({ name, usedPercent, resetsAt }: Limit, now?: number): string {
  const reset = resetsAt && now ? `, resets in ${formatWait(Date.parse(resetsAt) - now)}` : "";
  return `${name} limit ${Math.floor(usedPercent)}% used${reset}`;
}

/** What an agent is about to run out of, each by its name, in few words, and in all. Empty while there is room. */
export function nearLimits({ usage, limits = [] }: { usage: Context | null; limits?: Limit[] }, now: number) {
  const rates = currentLimits(limits, now)
    .filter(({ usedPercent }) => usedPercent >= NEAR_PERCENT)
    .map((limit) => ({ name: `${limit.name} limit`, brief: describeLimit(limit), text: describeLimit(limit, now) }));
  if (!isContextNearlyFull(usage)) return rates;
  const text = `context ${contextInUse(usage)} full`;
  return [{ name: "context", brief: text, text }, ...rates];
}

export function limitWarnings(history: Parameters<typeof nearLimits>[0], now: number): string[] {
  return nearLimits(history, now).map(({ text }) => text);
}
