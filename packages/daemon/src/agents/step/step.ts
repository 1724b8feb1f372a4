// The only writer of agent state. It is pure: it reads no clock, file or socket, and asks for all such work by effects.
import { recordWithout } from "../../store/forget.ts";
import { idOf, isLeaving, isShown, type Now, openSpanOf, type State, type TrackedAgent, track } from "../state.ts";
import { type Draft, put, withRecord } from "./draft.ts";
import type { AgentEvent, Commit, Effect } from "./events.ts";
import { onBinding } from "./on-binding.ts";
import { onLastRead, onLog } from "./on-log.ts";
import { onSession } from "./on-session.ts";

function onCommit(agent: TrackedAgent, { lastOutcome, pastOutcome }: Commit): TrackedAgent {
  const summary = lastOutcome ? { ...agent.record.summary, lastOutcome } : agent.record.summary;
  return { ...withRecord(agent, { summary, ...(pastOutcome && { pastOutcome }) }), hasUnstoredOutcome: false };
}

function apply(draft: Draft, event: AgentEvent): void {
  // An event can arrive after its agent has ended.
  const update = (agentId: string, change: (agent: TrackedAgent) => TrackedAgent) => {
    const agent = draft.agents[agentId];
    if (agent) put(draft, change(agent));
  };
  switch (event.type) {
    case "restored":
      for (const { record, span } of event.agents) put(draft, track(record, span, draft.now));
      break;
    case "started":
      draft.isStarting = false;
      break;
    case "session":
      onSession(draft, event.session, new Set(event.deadPids));
      break;
    case "bindings":
      for (const [agentId, binding] of event.bindings) update(agentId, (agent) => onBinding(draft, agent, binding));
      break;
    case "log":
      update(event.agentId, (agent) => onLog(draft, agent, event));
      break;
    case "lastRead":
      update(event.agentId, (agent) => onLastRead(draft, agent, event));
      break;
    case "forgotten":
      update(event.span.agentId, (agent) => withRecord(agent, recordWithout(agent.record, event.span)));
      if (draft.agents[event.span.agentId]) draft.effects.push({ type: "read", agentId: event.span.agentId });
      break;
    case "stored":
      for (const commit of event.commits) {
        if (draft.agents[commit.agentId]?.phase === "ended") delete draft.agents[commit.agentId];
        else update(commit.agentId, (agent) => onCommit(agent, commit));
      }
  }
}

/** The effects that follow from any change to an agent, so that no rule can forget one. */
function* effectsOfChange(before: TrackedAgent | undefined, after: TrackedAgent, isStored: boolean): Generator<Effect> {
  const agentId = idOf(after);
  const { record, span } = after;
  if (!isStored && record !== before?.record) yield { type: "write", write: { type: "saveAgent", record } };
  if (!isStored && span && span !== before?.span) yield { type: "write", write: { type: "saveSpan", span } };

  const location = openSpanOf(after)?.location ?? null;
  if (location !== ((before && openSpanOf(before)?.location) ?? null)) yield { type: "follow", agentId, location };
  if (after.recheckAt !== (before?.recheckAt ?? null)) yield { type: "readAt", agentId, at: after.recheckAt };
  if (isLeaving(after) && !(before && isLeaving(before))) yield { type: "readLast", agentId };

  const isVisible =
    record !== before?.record || isShown(after) !== isShown(before) || after.expectsOutcome !== before.expectsOutcome;
  if (isVisible) yield { type: "notify", agentId };
}

export function step(state: State, event: AgentEvent, now: Now): { state: State; effects: Effect[] } {
  const draft: Draft = { ...state, agents: { ...state.agents }, diedUnseen: { ...state.diedUnseen }, now, effects: [] };
  apply(draft, event);
  const { now: _, effects: requested, ...next } = draft;
  const isStored = event.type === "restored" || event.type === "stored";
  const derived = Object.keys({ ...state.agents, ...next.agents }).flatMap((agentId): Effect[] => {
    const [before, after] = [state.agents[agentId], next.agents[agentId]];
    if (!after) return [{ type: "notify", agentId }];
    return after === before ? [] : [...effectsOfChange(before, after, isStored)];
  });
  // A log must be followed before it can be read, so the derived effects go first.
  return { state: next, effects: [...derived, ...requested] };
}
