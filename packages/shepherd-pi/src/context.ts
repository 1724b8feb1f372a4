// The hidden context goes behind a prompt or a wake, and stays behind that one in every later request. Each request
// therefore starts with the one before it, which keeps the provider's cache, and nothing is written to the session file.
import { type AgentFacts, describeAgents, describeChanges } from "./snapshot.ts";
import { type CardEntry, type PiMessage, wakeOf } from "./wake/message.ts";

export const CONTEXT_TYPE = "shepherd-context";

/** What was decided, once and for all, for one prompt or wake. */
interface Insertion {
  /** Undefined when there was nothing to add. */
  text?: string;
  /** The text is a whole snapshot, and not a list of changes. */
  isWhole?: boolean;
  /** What the model knows once it has read this far. Undefined when the daemon had not said. */
  known?: AgentFacts[];
}

/** By the prompt or wake that each follows. */
export type Insertions = Map<string, Insertion>;

/** What there is to tell at this moment. */
export interface News {
  agents: AgentFacts[] | undefined;
  /** Outcomes that the model has read outside a wake since the last insertion. */
  read: CardEntry[];
}

function anchorOf(message: PiMessage): string | undefined {
  return message.role === "user" ? String(message.timestamp) : wakeOf(message)?.id;
}

function insertionFor(known: AgentFacts[] | undefined, { agents }: News, updates: CardEntry[]): Insertion {
  if (!agents) return {};
  if (!known) return { text: describeAgents(agents, updates), isWhole: true, known: agents };
  return { text: describeChanges(known, agents, updates), known: agents };
}

/** Decides what goes behind the prompt or wake that is about to be answered, and forgets those that are gone. */
export function nextInsertions(before: Insertions, messages: PiMessage[], news: News): Insertions {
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
  return kept.set(newAnchor, insertionFor(known, news, [...news.read, ...updates]));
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
