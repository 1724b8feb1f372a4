// Which agent each message of a conversation belongs to.
import type { ConversationView } from "@shepherd/archive/archive";
import type { Span } from "../store/state-schema.ts";

/** The messages with `after < seq <= through`. */
export interface SeqRange {
  after: number;
  through: number;
}

export type Credit = SeqRange & { agentId: string };

/** The messages that were written during a span, as the index numbers them now. Null while its log has not been read. */
export function ownRange({ own, joinedAt, leftAt }: Span, log: ConversationView): SeqRange | null {
  if (!own) return leftAt === null ? null : { after: log.seqAt(joinedAt), through: log.seqAt(leftAt) };
  if (own.epoch === log.epoch || own.through === 0 || log.entry(own.through)?.at === own.at) return own;
  // The index has been rebuilt from a log that was rewritten, so only the times still hold.
  const through = log.seqAt(own.at);
  return { after: own.after < own.through ? Math.min(log.seqAt(joinedAt), through) : through, through };
}

/** The last message that a span can read. */
function reachOf({ leftAt, end }: Span, log: ConversationView): number {
  if (leftAt === null) return Number.MAX_SAFE_INTEGER;
  return end && log.entry(end.lastSeq)?.at === end.at ? end.lastSeq : log.seqAt(end?.at ?? leftAt);
}

/**
 * Divides a conversation among the agents that have held it. A message goes to the span in which it was written, or
 * else to the first span that inherited it. What was written after every holder had left goes to nobody.
 */
export function creditsOf(spans: Span[], log: ConversationView): Credit[] {
  // Spans from format 1 can overlap, since their starts are not known. The first to close is then the likelier writer.
  const byLeaving = spans.toSorted((a, b) => (a.leftAt ?? Number.MAX_VALUE) - (b.leftAt ?? Number.MAX_VALUE));
  const byJoining = spans.toSorted((a, b) => a.joinedAt - b.joinedAt);
  const claims: Credit[] = [
    ...byLeaving.map((span) => ({ after: 0, through: 0, ...ownRange(span, log), agentId: span.agentId })),
    ...byJoining.map((span) => ({ after: 0, through: reachOf(span, log), agentId: span.agentId })),
  ];
  const bounds = [...new Set(claims.flatMap(({ after, through }) => [after, through]))].sort((a, b) => a - b);
  return bounds.flatMap((through, index) => {
    const agentId = creditedAgent(claims, through);
    return agentId ? { agentId, after: bounds[index - 1] ?? 0, through } : [];
  });
}

export function creditedAgent(credits: Credit[], seq: number): string | undefined {
  return credits.find(({ after, through }) => after < seq && seq <= through)?.agentId;
}
