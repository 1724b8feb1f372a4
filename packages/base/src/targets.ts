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

/** A target is read as an id first, then as a name, and last as a kind. */
const READINGS: ((agent: Nameable) => (string | null)[])[] = [
  (agent) => [agent.paneId, agent.terminalId, agent.id],
  (agent) => [agent.name],
  (agent) => [agent.agent],
];
const LISTED = 10;

/** The agents that the first fitting reading of `target` names. */
export function matchTarget<Agent extends Nameable>(target: string, agents: Agent[]): Agent[] {
  for (const reading of READINGS) {
    const matches = agents.filter((agent) => reading(agent).includes(target));
    if (matches.length > 0) return matches;
  }
  return [];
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
