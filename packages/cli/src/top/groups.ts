// The order of the board.
import { byNeed, needsAttention } from "@shepherd/base/agent-state";
import type { Agent } from "@shepherd/protocol/records";

export interface Group {
  key: string;
  label: string;
  agents: Agent[];
}

const byWait = ({ waitingSince: one }: Agent, { waitingSince: other }: Agent) =>
  one && other ? Date.parse(one) - Date.parse(other) : 0;

/** Those that need the person most come first, then those that have waited longest. The rest keep Herdr's order. */
export function boardOrder(agents: Iterable<Agent>): Agent[] {
  return [...agents].sort((one, other) => byNeed(one, other) || byWait(one, other));
}

/** The agents that cannot go on without the person, longest waiting first. */
export function inNeed(agents: Agent[]): Agent[] {
  return agents.filter(({ state }) => needsAttention(state)).sort(byWait);
}

/** Every session has a `w1` of its own. */
export const groupOf = ({ host, herdrSessionName, workspaceId }: Agent) =>
  JSON.stringify([host, herdrSessionName, workspaceId]);

/** One group for each workspace. Those with an agent in need come first, so that a short screen shows them. */
export function groupsOf(agents: Agent[]): Group[] {
  const hasOneSession = new Set(agents.map((agent) => agent.herdrSessionName)).size === 1;
  const groups = Array.from(Map.groupBy(agents, groupOf), ([key, members]): Group => {
    const { workspaceLabel, workspaceId, herdrSessionName, host } = members[0] as Agent;
    const label = `${workspaceLabel ?? workspaceId}${hasOneSession ? "" : ` in ${herdrSessionName}`}${host ? ` on ${host}` : ""}`;
    return { key, label, agents: boardOrder(members) };
  });
  const isCalm = (group: Group) => Number(inNeed(group.agents).length === 0);
  return groups.sort((one, other) => isCalm(one) - isCalm(other));
}
