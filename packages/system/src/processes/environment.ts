import type { Environment } from "@shepherd/base/environment";
import { ALL_AGENT_HOME_VARIABLES } from "../agent-homes.ts";

// Gemini sets SANDBOX for the process that it relaunches in a sandbox, which keeps its logs elsewhere.
const KEPT = new Set(["HOME", "SANDBOX", ...ALL_AGENT_HOME_VARIABLES]);

/** Drops everything else at once: an agent's environment holds its keys. */
export function homeVariables(assignments: string[]): Environment {
  const pairs = assignments.map((text) => [text.split("=", 1)[0] ?? "", text.slice(text.indexOf("=") + 1)] as const);
  return Object.fromEntries(pairs.filter(([name]) => KEPT.has(name)));
}
