// An agent's span of a conversation: how it opens, gains messages and closes.
import { isDeepStrictEqual } from "node:util";
import { type LogLocation, logKey } from "@shepherd/agents";
import type { Position } from "@shepherd/archive/store/position";
import {
  allAgents,
  conversationOf,
  hasReadLog,
  idOf,
  isLeaving,
  isShown,
  latestBinding,
  openSpanOf,
  type State,
  type TrackedAgent,
} from "../state.ts";
import { type Draft, otherHolders, write } from "./draft.ts";
import type { LogSnapshot } from "./events.ts";

export function joinConversation(agent: TrackedAgent, location: LogLocation): TrackedAgent {
  const { span: last, record } = agent;
  const conversationId = logKey(location);
  if (last?.conversationId === conversationId) {
    if (last.leftAt === null && isDeepStrictEqual(last.location, location)) return agent;
    // The log has been moved, or it was out of sight for a while and is now read on from where the span closed.
    return { ...agent, span: { ...last, location, leftAt: null, end: null } };
  }
  // A fork starts with a copy of the conversation that the agent has just left, and that copy is not new.
  const joinedAt = Math.max(record.joinsAfter, last?.own?.at ?? 0);
  const span = { agentId: idOf(agent), number: (last?.number ?? 0) + 1, conversationId, location, joinedAt };
  return { ...agent, span: { ...span, leftAt: null, messageCount: 0, own: null, end: null } };
}

/**
 * Whether the agent has just joined a conversation whose last holder may be about to leave it. Nothing in the log is
 * judged until that one has had its last read, which decides where its words end.
 */
export function awaitsLastHolder(state: State, agent: TrackedAgent): boolean {
  return !hasReadLog(agent) && otherHolders(state, agent).some((other) => !isShown(other) || isLeaving(other));
}

/**
 * For an agent that is leaving a conversation which another has taken over unobserved, as while the daemon was down:
 * the timestamp up to which the log is known to be the leaver's, and the other's start if that came later.
 */
export function takeoverOf(state: State, agent: TrackedAgent): { ownUntil: number; startedAt: number | null } | null {
  const span = openSpanOf(agent);
  const successors = allAgents(state).filter((other) => {
    if (other === agent || conversationOf(latestBinding(other)) !== span?.conversationId) return false;
    return other.move !== null || !hasReadLog(other);
  });
  if (successors.length === 0) return null;
  const ownUntil = Math.max(span?.own?.at ?? 0, agent.record.tracker.since);
  const startedAt = Math.min(...successors.map((other) => latestBinding(other)?.process?.startedAt ?? 0));
  return { ownUntil, startedAt: startedAt > ownUntil ? startedAt : null };
}

/** Credits the log's new messages to the agent. Where two panes share a conversation, they go to the one at work. */
export function takeMessages(draft: Draft, agent: TrackedAgent, log: LogSnapshot, isAtWork: boolean): TrackedAgent {
  let span = openSpanOf(agent);
  if (!span) return agent;
  const { lastSeq: through, at, messageCount } = log.position;
  const { epoch } = log;
  if (through === 0) {
    // Whatever an agent's first log gains after it was seen empty is new, however wrong the times in it may be.
    const isFirst = span.number === 1 && !span.own;
    return isFirst ? { ...agent, span: { ...span, own: { after: 0, through, at, epoch } } } : agent;
  }

  // The messages up to `after` are old, or another pane's. Those from there to `through` are still to be credited.
  const after = Math.max(log.knownThrough, log.othersThrough);
  const isShared = otherHolders(draft, agent).some((other) => isShown(other) && hasReadLog(other));
  if (after >= through || (isShared && !isAtWork)) {
    // There is nothing to credit. A span that has no messages yet only notes where its own will begin.
    if (span.own?.through || span.own?.epoch === epoch) return agent;
    const own = { after, through: after, at: after < through ? span.joinedAt : at, epoch };
    return { ...agent, span: { ...span, messageCount, own } };
  }

  // The span's own messages are those after `start`: the ones that it already has, if any, and the new ones.
  let start = span.own && span.own.after < span.own.through ? Math.min(span.own.after, after) : after;
  if (start < after && log.othersThrough > log.knownThrough) {
    // Another pane has written since, so a new span begins. No two spans are then credited with the same message.
    write(draft, { type: "saveSpan", span: { ...span, leftAt: span.own?.at ?? at } });
    span = { ...span, number: span.number + 1, joinedAt: draft.now.timestamp };
    start = after;
  }
  write(draft, { type: "messages", record: agent.record, conversationId: span.conversationId, after, through });
  return { ...agent, span: { ...span, messageCount, own: { after: start, through, at, epoch } } };
}

export function leaveConversation(draft: Draft, agent: TrackedAgent, end: Position, leftAt: number): TrackedAgent {
  const open = openSpanOf(agent);
  if (!open) return agent;
  for (const other of otherHolders(draft, agent)) draft.effects.push({ type: "read", agentId: idOf(other) });
  const span = { ...open, leftAt, end, messageCount: Math.max(open.messageCount, end.messageCount) };
  // It is written here because the same step may replace it with the agent's next span.
  write(draft, { type: "saveSpan", span });
  return { ...agent, span };
}
