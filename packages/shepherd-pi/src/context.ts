// The hidden context tells the model about the other agents, and is never written to the session file. Each piece is
// inserted after a prompt or a wake, and again at the same place in every later request. Each request therefore starts
// with the one before it, which keeps the provider's prompt cache valid.
import { type AgentFacts, describeAgents, describeChanges } from "./snapshot.ts";
import { type CardEntry, type PiMessage, wakeOf } from "./wake/message.ts";

export const CONTEXT_TYPE = "shepherd-context";

/** The context that follows one prompt or wake. It never changes, since that would invalidate the cache. */
interface Insertion {
  /** Undefined when there was nothing to add. */
  text?: string;
  /** The text is a whole snapshot, and not a list of changes. */
  isWhole?: boolean;
  /** What the model knows once it has read this far. Undefined if the daemon had sent no snapshot yet. */
  known?: AgentFacts[];
}

/** The key identifies the prompt or wake that the insertion follows: see `anchorOf`. */
export type Insertions = Map<string, Insertion>;

/** The current facts from which a new insertion is made. */
export interface ContextUpdate {
  agents: AgentFacts[] | undefined;
  /** Outcomes that the model has read outside a wake since the last insertion. */
  read: CardEntry[];
}

function anchorOf(message: PiMessage): string | undefined {
  return message.role === "user" ? String(message.timestamp) : wakeOf(message)?.id;
}

function insertionFor(known: AgentFacts[] | undefined, { agents }: ContextUpdate, updates: CardEntry[]): Insertion {
  if (!agents) return {};
  if (!known) return { text: describeAgents(agents, updates), isWhole: true, known: agents };
  return { text: describeChanges(known, agents, updates), known: agents };
}

/** Adds the insertion for the prompt or wake about to be answered, and drops those whose messages are gone. */
export function nextInsertions(before: Insertions, messages: PiMessage[], update: ContextUpdate): Insertions {
  const newest = messages.findLast((message) => message.role === "assistant" || anchorOf(message));
  const newAnchor = newest && anchorOf(newest);
  if (!newAnchor || before.has(newAnchor)) return before;
  const kept: Insertions = new Map();
  let known: AgentFacts[] | undefined;
  let updates: CardEntry[] = [];
  for (const message of messages) {
    updates.push(...(wakeOf(message)?.entries ?? []));
    const anchor = anchorOf(message) ?? "";
    const insertion = before.get(anchor);
    if (insertion) kept.set(anchor, insertion);
    // Changes tell the model little once a compaction has removed the snapshot that they build on.
    if (!insertion?.known || !(insertion.isWhole || known)) continue;
    known = insertion.known;
    updates = [];
  }
  return kept.set(newAnchor, insertionFor(known, update, [...update.read, ...updates]));
}

export function withInsertions(messages: PiMessage[], insertions: Insertions): PiMessage[] {
  const unplaced = new Map(insertions);
  return messages.flatMap((message): PiMessage[] => {
    const anchor = anchorOf(message) ?? "";
    const content = unplaced.get(anchor)?.text;
    unplaced.delete(anchor);
    if (!content) return [message];
    return [
      message,
      { role: "custom", customType: CONTEXT_TYPE, content, display: false, timestamp: message.timestamp },
    ];
  });
}
