// Resuming by refs, for a client that keeps `resume` and not the cursor. It cannot name an agent that it never saw.
import type { Entry } from "@shepherd/agents";
import { parseRef, refOf } from "@shepherd/archive/present/refs";
import type { Resume } from "@shepherd/protocol";
import type { SeqRange } from "../../agents/credit.ts";
import { idOf, openSpanOf, type TrackedAgent } from "../../agents/state.ts";
import type { Span } from "../../store/state-schema.ts";

export function resumeAtEnd(agents: TrackedAgent[], now: number): Resume {
  const refs = agents.flatMap((agent) => {
    const span = openSpanOf(agent);
    return span?.own ? [[idOf(agent), refOf(span.conversationId, span.own.through)]] : [];
  });
  return { since: new Date(now).toISOString(), refs: Object.fromEntries(refs) };
}

function refFor({ refs }: Resume, agentId: string): { conversationId: string; seq: number } | undefined {
  const ref = parseRef(refs[agentId] ?? "");
  return ref ? { conversationId: ref.key, seq: ref.seq } : undefined;
}

/** Whether the client that sent `resume` has yet to hear of this message. */
export function isUnheard(resume: Resume, span: Span, { seq, at }: Entry): boolean {
  const ref = refFor(resume, span.agentId);
  return ref?.conversationId === span.conversationId ? seq > ref.seq : at >= Date.parse(resume.since);
}

/** The parts of one agent's spans that may hold such messages: those from its ref on, oldest first. */
export function rangesAfter(resume: Resume, spans: Span[]): { span: Span; range: SeqRange }[] {
  const ref = refFor(resume, spans[0]?.agentId ?? "");
  const isAtRef = ({ conversationId }: Span) => conversationId === ref?.conversationId;
  const first = spans.findLastIndex((span) => isAtRef(span) && (span.own?.after ?? 0) <= (ref?.seq ?? 0));
  return spans.slice(Math.max(first, 0)).flatMap((span) => {
    const { own, leftAt } = span;
    if (!own || (leftAt !== null && leftAt < Date.parse(resume.since))) return [];
    return { span, range: { after: Math.max(own.after, (isAtRef(span) && ref?.seq) || 0), through: own.through } };
  });
}
