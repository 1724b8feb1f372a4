// How a word that someone typed names an agent.
import { ShepherdError } from "./errors.ts";

/** The fields of an agent that can name it or tell it from another. */
export interface Nameable {
  id: string;
  name: string | null;
  /** Its kind. */
  agent: string;
  paneId: string;
  terminalId: string;
  workspaceId: string;
  herdrSessionName: string;
}

/** The fields that a target may name, in order of precedence. */
export const TARGET_FIELDS = ["id", "paneId", "terminalId", "name", "agent"] as const;
export type TargetField = (typeof TARGET_FIELDS)[number];
const LISTED = 10;

/** The agents that have the target in the first of these fields in which any has it. */
export function matchTarget<Agent extends Nameable>(
  target: string,
  agents: Agent[],
  fields: readonly TargetField[] = TARGET_FIELDS,
): Agent[] {
  const matches = fields.map((field) => agents.filter((agent) => agent[field] === target));
  return matches.find((fitting) => fitting.length > 0) ?? [];
}

export function describeTarget({ paneId, name, agent, herdrSessionName, workspaceId }: Nameable): string {
  return `${paneId} (${name ? `${name}, ` : ""}${agent}; --session ${herdrSessionName} --workspace ${workspaceId})`;
}

export function ambiguousTarget(target: string, candidates: Nameable[]): ShepherdError {
  const lines = candidates.slice(0, LISTED).map((agent) => `\n  ${describeTarget(agent)}`);
  if (candidates.length > LISTED) lines.push(`\n  and ${candidates.length - LISTED} more`);
  const advice = "Give a pane id, or narrow the scope with `--session NAME` or `--workspace ID`.";
  return new ShepherdError(
    "ambiguous_target",
    `"${target}" fits ${candidates.length} agents:${lines.join("")}\n${advice}`,
  );
}
