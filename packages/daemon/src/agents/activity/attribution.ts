import type { Archive } from "@shepherd/archive/archive";
import type { Relative, StoredEdit } from "@shepherd/archive/store/read-cache";
import { memoized } from "@shepherd/base/memoized";
import type { Hold } from "../../store/span-store.ts";
import type { Store } from "../../store/store.ts";
import { creditedAgent, creditsOf } from "../credit.ts";
import type { Edit } from "./edits.ts";

/** No agent nests its subagents this deeply, but damaged logs could name each other as parents. */
const MAX_DEPTH = 16;

/** Tells which agent did what in a conversation or its subagents. It remembers what it looks up, so it serves one query. */
export class Attribution {
  readonly #store: Store;
  readonly #archive: Archive;
  readonly #holdsOn = memoized((conversationId: string) => this.#store.spans.holdsOn(conversationId));
  readonly #conversations = new Map<number, Relative>();
  readonly #starterOf = memoized((subagent: Relative) => this.#holderAt(subagent, subagent.startedAt ?? 0, MAX_DEPTH));
  readonly #creditsOf = memoized((id: string) => {
    const spans = this.#store.spans.ofConversation(id);
    return spans[0] ? creditsOf(spans, this.#archive.view(spans[0].location)) : [];
  });
  readonly #editsBy = memoized((since: number) =>
    memoized((agentId: string) => {
      const holds = this.#store.spans.holdsBy(agentId).filter(({ leftAt }) => (leftAt ?? since) >= since);
      return [...new Set(holds.map(({ conversationId }) => conversationId))]
        .flatMap((id) => this.editsIn(id, since))
        .filter((edit) => edit.agentId === agentId);
    }),
  );

  constructor({ store, archive }: { store: Store; archive: Archive }) {
    this.#store = store;
    this.#archive = archive;
  }

  /** The agent that is credited with a message. A subagent's go to the agent that started it. */
  agentAt(conversation: Relative, seq: number, at: number): string | undefined {
    const holds = this.#holdsOn(conversation.id);
    const first = holds[0];
    if (!first) return this.#starterOf(conversation);
    // Nearly every conversation has had one agent, which needs no dividing up.
    if (holds.length === 1 && at <= (first.leftAt ?? at)) return first.agentId;
    return creditedAgent(this.#creditsOf(conversation.id), Math.max(seq, 1));
  }

  /** The edits of a conversation and its subagents from a time on, whoever made them. */
  editsIn(conversationId: string, since: number): Edit[] {
    const { lineage, work } = this.#archive;
    return lineage
      .family(conversationId)
      .flatMap((member) => work.editsIn(member.number, since).map((edit) => this.#credited(edit, member)));
  }

  /** An agent's own edits from a time on, in every conversation that it has had. */
  editsBy(agentId: string, since: number): Edit[] {
    return this.#editsBy(since)(agentId);
  }

  /** The edits of one file in all conversations, with those of forks last. */
  editsOf(path: string, since: number): Edit[] {
    const edits = this.#archive.work.editsOf(path, since);
    this.#load(edits.map(({ conversation }) => conversation));
    const originals: Edit[] = [];
    const others: Edit[] = [];
    for (const edit of edits) {
      const conversation = this.#conversations.get(edit.conversation);
      if (conversation) (conversation.parentRelation ? others : originals).push(this.#credited(edit, conversation));
    }
    return originals.concat(others);
  }

  /** Hundreds of conversations may have changed one file, so they are looked up together. */
  #load(numbers: number[]): void {
    const added = this.#archive.lineage.byNumbers(numbers.filter((number) => !this.#conversations.has(number)));
    this.#store.spans.loadHoldsOn(added.map(({ id }) => id));
    for (const conversation of added) this.#conversations.set(conversation.number, conversation);
  }

  /** Spelt out, since copying one object into another is slow for thousands of edits. */
  #credited({ conversation, after, at, callId, path, added, removed, inherited }: StoredEdit, of: Relative): Edit {
    const agentId = this.agentAt(of, after, at);
    return { conversation, after, at, callId, path, added, removed, inherited, conversationId: of.id, agentId };
  }

  /** Who had the nearest conversation above a subagent at this time or, if nobody did, was the first to inherit it. */
  #holderAt(subagent: Relative, time: number, depth: number): string | undefined {
    const parents = depth > 0 ? this.#archive.lineage.parentsOf(subagent) : [];
    const spans = parents.flatMap(({ id }) => this.#holdsOn(id));
    if (spans.length === 0) return parents[0] && this.#holderAt(parents[0], time, depth - 1);
    const hasNotLeft = ({ leftAt }: Hold) => leftAt === null || leftAt >= time;
    return spans.filter(hasNotLeft).sort((one, other) => one.joinedAt - other.joinedAt)[0]?.agentId;
  }
}
