import type { Spend } from "../records/run.ts";

export function addSpend(spends: (Spend | null)[]): Spend | null {
  const known = spends.filter((spend) => spend !== null);
  const costs = known.flatMap(({ costUsd }) => costUsd ?? []);
  const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
  if (known.length === 0) return null;
  return { tokens: sum(known.map(({ tokens }) => tokens)), costUsd: costs.length > 0 ? sum(costs) : null };
}

export function spendInWords(usage: Spend | null): string {
  if (!usage) return "";
  return `${usage.tokens.toLocaleString("en")} tokens${usage.costUsd ? `, $${usage.costUsd.toFixed(2)}` : ""}`;
}
