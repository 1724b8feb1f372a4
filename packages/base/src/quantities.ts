/** What a report of usage can have a row for. */
export const USAGE_GROUPINGS = ["day", "model", "agent", "folder", "conversation"] as const;

/** Such as `950`, `42k`, `1.2M` or `3.9B`. */
export function formatTokens(count: number): string {
  if (count < 1000) return String(count);
  if (count >= 999_950_000) return `${(count / 1e9).toFixed(1)}B`;
  return count < 999_500 ? `${Math.round(count / 1000)}k` : `${(count / 1_000_000).toFixed(1)}M`;
}

/** Such as `$1,204.50`, with `~` before an estimate. Empty where the cost is not known. */
export function formatCost(usage: { costUsd: number | null; costSource?: string | null } | null): string {
  if (typeof usage?.costUsd !== "number") return "";
  const { costUsd: usd, costSource } = usage;
  const dollars = usd.toFixed(usd > 0 && usd < 0.005 ? 4 : 2).replace(/\B(?=(\d{3})+\.)/g, ",");
  return `${costSource === "estimate" ? "~" : ""}$${dollars}`;
}

export function formatPercent(part: number, whole: number): string {
  return `${Math.floor((100 * part) / (whole || 1))}%`;
}

export function pluralize(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** A share of the window where that is known, and otherwise a count. Empty before the first reply. */
export function contextInUse(usage: { contextTokens: number | null; contextWindow: number | null } | null): string {
  if (!usage?.contextTokens) return "";
  return usage.contextWindow
    ? formatPercent(usage.contextTokens, usage.contextWindow)
    : formatTokens(usage.contextTokens);
}
