import { formatCost } from "@shepherd/base/quantities";
import type { RunUsage } from "../records/run.ts";

export function totalUsage(usages: (RunUsage | null)[]): RunUsage | null {
  const known = usages.filter((usage) => usage !== null);
  const costs = known.flatMap(({ costUsd }) => costUsd ?? []);
  const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
  if (known.length === 0) return null;
  const sources = known.flatMap(({ costSource }) => costSource ?? []);
  const costSource = sources.includes("estimate") ? "estimate" : sources[0];
  const turns = sum(known.map(({ turns = 0 }) => turns));
  return {
    turns,
    tokens: sum(known.map(({ tokens }) => tokens)),
    costUsd: costs.length > 0 ? sum(costs) : null,
    costSource,
  };
}

export function formatUsage(usage: RunUsage | null): string {
  if (!usage) return "";
  // `toLocaleString` would load locale data, which takes longer than reading the runs.
  const tokens = String(Math.round(usage.tokens)).replace(/\B(?=(\d{3})+$)/g, ",");
  return `${tokens} tokens${usage.costUsd ? `, ${formatCost(usage)}` : ""}`;
}
