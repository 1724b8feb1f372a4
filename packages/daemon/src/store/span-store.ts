import type { Pin } from "@shepherd/archive/archive";
import type { Database } from "@shepherd/archive/store/open-database";
import { Cache } from "@shepherd/base/cache";
import { and, desc, eq, sql } from "drizzle-orm";
import { fromExcluded, isAmong, placeholders } from "./sql.ts";
import { type Span, spans } from "./state-schema.ts";

/** A span without its JSON, which is slow to read. */
export type Hold = Pick<Span, "agentId" | "conversationId" | "joinedAt" | "leftAt">;

const CACHED_HOLDS = 5000;

/** Which agents have held which conversations. */
export class SpanStore {
  readonly #db: Database;
  readonly #save;
  readonly #ofConversation;
  readonly #latest;
  readonly #holds;
  readonly #holdsBy = new Cache<string, readonly Hold[]>(CACHED_HOLDS);
  readonly #holdsOn = new Cache<string, readonly Hold[]>(CACHED_HOLDS);

  constructor(db: Database) {
    const [agentId, conversationId] = [sql.placeholder("agentId"), sql.placeholder("conversationId")];
    const ids = sql.placeholder("ids");
    this.#db = db;
    this.#save = db
      .insert(spans)
      .values(placeholders(spans))
      .onConflictDoUpdate({ target: [spans.agentId, spans.number], set: fromExcluded(spans) })
      .prepare();
    this.#ofConversation = db.select().from(spans).where(eq(spans.conversationId, conversationId)).prepare();
    const hold = {
      agentId: spans.agentId,
      conversationId: spans.conversationId,
      joinedAt: spans.joinedAt,
      leftAt: spans.leftAt,
    };
    const isSpan = and(eq(spans.agentId, agentId), eq(spans.number, sql.placeholder("number")));
    this.#holds = {
      of: db.select(hold).from(spans).where(isSpan).prepare(),
      by: db.select(hold).from(spans).where(eq(spans.agentId, agentId)).prepare(),
      on: db.select(hold).from(spans).where(eq(spans.conversationId, conversationId)).prepare(),
      onAny: db.select(hold).from(spans).where(isAmong(spans.conversationId, ids)).prepare(),
    };
    this.#latest = db
      .select()
      .from(spans)
      .where(
        and(
          eq(spans.agentId, agentId),
          eq(spans.conversationId, sql`coalesce(${conversationId}, ${spans.conversationId})`),
        ),
      )
      .orderBy(desc(spans.number))
      .limit(1)
      .prepare();
  }

  save(span: Span): void {
    const before = this.#holds.of.get(span);
    this.#save.run(span);
    // A span is saved for every message, but its hold changes only when the agent joins or leaves.
    const { conversationId, joinedAt, leftAt } = span;
    if (before?.conversationId !== conversationId || before.joinedAt !== joinedAt || before.leftAt !== leftAt)
      this.clearCache();
  }

  delete({ agentId, number }: Span): void {
    this.#db
      .delete(spans)
      .where(and(eq(spans.agentId, agentId), eq(spans.number, number)))
      .run();
    this.clearCache();
  }

  /** Call this after deleting agents, since their spans go with them. */
  clearCache(): void {
    this.#holdsBy.clear();
    this.#holdsOn.clear();
  }

  /** Oldest first. */
  ofAgent(agentId: string): Span[] {
    return this.#db.select().from(spans).where(eq(spans.agentId, agentId)).orderBy(spans.number).all();
  }

  ofConversation(conversationId: string): Span[] {
    return this.#ofConversation.all({ conversationId });
  }

  holdsBy(agentId: string): readonly Hold[] {
    return this.#holdsBy.getOrLoad(agentId, () => this.#holds.by.all({ agentId }));
  }

  holdsOn(conversationId: string): readonly Hold[] {
    return this.#holdsOn.getOrLoad(conversationId, () => this.#holds.on.all({ conversationId }));
  }

  /** Reads the holds on many conversations together, which makes `holdsOn` quick for each. */
  loadHoldsOn(conversationIds: string[]): void {
    const missing = conversationIds.filter((id) => !this.#holdsOn.get(id));
    if (missing.length === 0) return;
    const holds = Map.groupBy(this.#holds.onAny.all({ ids: JSON.stringify(missing) }), (hold) => hold.conversationId);
    for (const id of missing) this.#holdsOn.set(id, holds.get(id) ?? []);
  }

  /** An agent's latest span, of any conversation unless one is given. */
  latest(agentId: string, conversationId: string | null = null): Span | undefined {
    return this.#latest.get({ agentId, conversationId });
  }

  conversationsOf(agentIds: string[]): string[] {
    return [...new Set(agentIds.flatMap((id) => this.holdsBy(id).map((hold) => hold.conversationId)))];
  }

  /** Those of these conversations that more than one agent has held. */
  sharedAmong(conversationIds: string[]): string[] {
    this.loadHoldsOn(conversationIds);
    return conversationIds.filter((id) => this.holdsOn(id).some((hold, _, all) => hold.agentId !== all[0]?.agentId));
  }

  /** What the archive must keep. */
  pins(): Pin[] {
    return this.#db.select({ location: spans.location, messageCount: spans.messageCount }).from(spans).all();
  }
}
