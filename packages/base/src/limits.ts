import { formatAge } from "./duration.ts";
import { formatPercent } from "./quantities.ts";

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

/** Such as `5h limit 95% used, resets in 2h`. Text that is not refreshed must leave out `now`, and so the time left. */
export function describeLimit({ name, usedPercent, resetsAt }: Limit, now?: number): string {
  const reset = resetsAt && now ? `, resets in ${formatAge(Date.parse(resetsAt) - now)}` : "";
  return `${name} limit ${Math.floor(usedPercent)}% used${reset}`;
}

export function nearLimits<Each extends Limit>(limits: Each[], now: number): Each[] {
  return currentLimits(limits, now).filter(({ usedPercent }) => usedPercent >= NEAR_PERCENT);
}

/** What an agent is about to run out of, in words. Empty while there is room. */
export function limitWarnings({ usage, limits }: { usage: Context | null; limits: Limit[] }, now: number): string[] {
  const context = formatPercent(usage?.contextTokens ?? 0, usage?.contextWindow ?? 0);
  const rates = nearLimits(limits, now).map((limit) => describeLimit(limit, now));
  return isContextNearlyFull(usage) ? [`context ${context} full`, ...rates] : rates;
}
