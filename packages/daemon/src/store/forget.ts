// What `state.db` holds of a conversation's text, and how it looks once the user has had that conversation erased.
import type { AgentRecord, StoredNote, StoredSummary } from "./records.ts";
import type { Span } from "./state-schema.ts";

/** An outcome stays, so that nobody waits for it in vain, but no longer says anything. */
export function noteWithout<Note extends StoredNote>(note: Note, span: Span): Note {
  const at = Date.parse(note.at);
  const isOfSpan = note.ref
    ? note.ref.startsWith(`${span.conversationId}-`)
    : at >= span.joinedAt && at <= (span.leftAt ?? at);
  return isOfSpan ? { ...note, text: null, ref: null } : note;
}

/** A live agent gets its title back from the conversation that it has now. */
export function summaryWithout(summary: StoredSummary, span: Span): StoredSummary {
  return { ...summary, title: null, lastOutcome: summary.lastOutcome && noteWithout(summary.lastOutcome, span) };
}

export function recordWithout(record: AgentRecord, span: Span): AgentRecord {
  const { summary, pastOutcome, tracker } = record;
  return {
    ...record,
    summary: summaryWithout(summary, span),
    pastOutcome: pastOutcome && noteWithout(pastOutcome, span),
    // Both can quote a tool call. A live agent's are about the conversation that it has now.
    tracker: summary.endedAt ? { ...tracker, progress: null, block: null } : tracker,
  };
}
