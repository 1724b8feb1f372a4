/** Such as `950`, `42k` or `1.2M`. */
export function formatTokens(count: number): string {
  if (count < 1000) return String(count);
  return count < 999_500 ? `${Math.round(count / 1000)}k` : `${(count / 1_000_000).toFixed(1)}M`;
}

export function formatPercent(part: number, whole: number): string {
  return `${Math.floor((100 * part) / (whole || 1))}%`;
}

export function pluralize(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** A share of the window where the log gives one, and otherwise a count. Empty before the first reply. */
export function contextInUse(usage: { contextTokens: number | null; contextWindow: number | null } | null): string {
  if (!usage?.contextTokens) return "";
  return usage.contextWindow
    ? formatPercent(usage.contextTokens, usage.contextWindow)
    : formatTokens(usage.contextTokens);
}
