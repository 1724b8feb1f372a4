import type { AgentRecord } from "../../store/records.ts";
import { allAgents, idOf, type Now, openSpanOf, type State, type TrackedAgent } from "../state.ts";
import type { Effect, Write } from "./events.ts";

/** The next state while one call of `step` builds it. Its agents are replaced, never changed, so the last state is safe. */
export interface Draft extends Omit<State, "agents" | "agentCount" | "isStarting" | "diedUnseen"> {
  agents: Record<string, TrackedAgent>;
  agentCount: number;
  isStarting: boolean;
  diedUnseen: Record<string, number>;
  now: Now;
  effects: Effect[];
}

export function put(draft: Draft, agent: TrackedAgent): void {
  draft.agents[idOf(agent)] = agent;
}

export function write(draft: Draft, write: Write): void {
  draft.effects.push({ type: "write", write });
}

export function withRecord(agent: TrackedAgent, change: Partial<AgentRecord>): TrackedAgent {
  return { ...agent, record: { ...agent.record, ...change } };
}

/** The other agents that have this agent's conversation open. */
export function otherHolders(state: State, agent: TrackedAgent): TrackedAgent[] {
  const id = openSpanOf(agent)?.conversationId;
  return allAgents(state).filter(
    (other) => id && openSpanOf(other)?.conversationId === id && idOf(other) !== idOf(agent),
  );
}
