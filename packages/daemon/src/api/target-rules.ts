import { ShepherdError } from "@shepherd/base/errors";
import { suggestName } from "@shepherd/base/nearest";
import type { AgentSummary } from "@shepherd/protocol";

/** In order of precedence. */
const READINGS: ((agent: AgentSummary) => (string | null)[])[] = [
  (agent) => [agent.paneId, agent.terminalId, agent.id],
  (agent) => [agent.name],
  (agent) => [agent.agent],
];
const LISTED = 10;

/** The agents that the first fitting reading of `target` names. */
export function matchTarget(target: string, agents: AgentSummary[]): AgentSummary[] {
  for (const reading of READINGS) {
    const matches = agents.filter((agent) => reading(agent).includes(target));
    if (matches.length > 0) return matches;
  }
  return [];
}

function describe({ paneId, name, agent, herdrSessionName, workspaceId }: AgentSummary): string {
  return `${paneId} (${name ? `${name}, ` : ""}${agent}; --session ${herdrSessionName} --workspace ${workspaceId})`;
}

export function ambiguousTarget(target: string, candidates: AgentSummary[]): ShepherdError {
  const lines = candidates.slice(0, LISTED).map((agent) => `\n  ${describe(agent)}`);
  if (candidates.length > LISTED) lines.push(`\n  and ${candidates.length - LISTED} more`);
  const advice = "Give a pane id, or narrow the scope with `--session NAME` or `--workspace ID`.";
  return new ShepherdError(
    "ambiguous_target",
    `"${target}" fits ${candidates.length} agents:${lines.join("")}\n${advice}`,
  );
}

export function targetNotFound(target: string, inScope: AgentSummary[], everywhere: AgentSummary[]): ShepherdError {
  const [elsewhere] = matchTarget(target, everywhere);
  const words = inScope.flatMap((agent) => [agent.name ?? [], agent.agent, agent.paneId].flat());
  const guess = suggestName(target, words);
  const hint = elsewhere ? `There is one outside it: ${describe(elsewhere)}. ` : guess ? `Did you mean ${guess}? ` : "";
  const message = `No agent in this scope is called "${target}". ${hint}See them with \`shepherd agent list\`.`;
  return new ShepherdError("agent_not_found", message);
}
