import type { Environment } from "@shepherd/base/environment";

/** Keeps only these variables of `NAME=value` words, because an agent's environment also holds its keys. */
export function pickVariables(assignments: string[], names: readonly string[]): Environment {
  const pairs = assignments.map((text) => [text.split("=", 1)[0] ?? "", text.slice(text.indexOf("=") + 1)] as const);
  return Object.fromEntries(pairs.filter(([name]) => names.includes(name)));
}
