// What every view of an agent needs in order to rank it, and to tell its reply from an older answer.

/** In order of how much the agent needs attention. */
export const AGENT_STATES = ["blocked", "failed", "stalled", "done", "working", "idle", "unknown", "ended"] as const;

type HasState = { state: (typeof AGENT_STATES)[number] };
type HasRef = { ref: string };

/** Whether the agent cannot go on without a person. */
export function needsAttention(state: HasState["state"]): boolean {
  return AGENT_STATES.indexOf(state) < AGENT_STATES.indexOf("done");
}

export function byNeed(one: HasState, other: HasState): number {
  return AGENT_STATES.indexOf(one.state) - AGENT_STATES.indexOf(other.state);
}

/** How many agents are in each state, in order of need. `unknown` tells nobody anything, and is left out. */
export function countStates(agents: HasState[]): (HasState & { count: number })[] {
  const counts = AGENT_STATES.map((state) => ({
    state,
    count: agents.filter((agent) => agent.state === state).length,
  }));
  return counts.filter(({ state, count }) => count > 0 && state !== "unknown");
}

/** Orders two messages of one log. Their times may be equal, but their refs count up. */
export function byPlace({ ref: one }: HasRef, { ref: other }: HasRef): number {
  return one.length - other.length || Number(one > other) - Number(one < other);
}

/** What the agent has said to its latest prompt. Null when its last answer was to an earlier one. */
export function replyOf<Answer extends HasRef>(history: {
  lastUserMessage: HasRef | null;
  lastAssistantMessage: Answer | null;
}): Answer | null {
  const { lastUserMessage: asked, lastAssistantMessage: answered } = history;
  return asked && answered && byPlace(answered, asked) < 0 ? null : answered;
}
