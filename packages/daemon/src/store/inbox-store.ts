import type { Database } from "@shepherd/archive/store/open-database";
import { and, count, eq, inArray, lte, sql } from "drizzle-orm";
import type { Inbox, StoredOutcome } from "./records.ts";
import { inboxes, outcomes, unread } from "./state-schema.ts";

export class InboxStore {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  all(): Inbox[] {
    const rows = this.#db.select().from(inboxes).all();
    return rows.map((row) => row.inbox);
  }

  save(inbox: Inbox): void {
    this.#db
      .insert(inboxes)
      .values({ id: inbox.id, inbox })
      .onConflictDoUpdate({ target: inboxes.id, set: { inbox } })
      .run();
  }

  remove(inboxId: string): void {
    this.#db.delete(inboxes).where(eq(inboxes.id, inboxId)).run();
  }

  add(inboxId: string, outcomeId: number): void {
    this.#db.insert(unread).values({ inboxId, outcomeId }).onConflictDoNothing().run();
  }

  /** The oldest first; all of them when `limit` is left out. */
  unread(inboxId: string, limit = -1): StoredOutcome[] {
    return this.#db
      .select({ outcome: outcomes.outcome })
      .from(unread)
      .innerJoin(outcomes, eq(outcomes.id, unread.outcomeId))
      .where(eq(unread.inboxId, inboxId))
      .orderBy(unread.outcomeId)
      .limit(limit)
      .all()
      .map((row) => row.outcome);
  }

  countUnread(inboxId: string): number {
    return this.#db.select({ count: count() }).from(unread).where(eq(unread.inboxId, inboxId)).get()?.count ?? 0;
  }

  /** The ids of an agent's unread `blocked` outcomes. */
  unreadBlocks(inboxId: string, agentId: string): number[] {
    const isBlock = and(eq(outcomes.agentId, agentId), sql`${outcomes.outcome} ->> '$.outcome' = 'blocked'`);
    return this.#db
      .select({ id: outcomes.id })
      .from(unread)
      .innerJoin(outcomes, eq(outcomes.id, unread.outcomeId))
      .where(and(eq(unread.inboxId, inboxId), isBlock))
      .all()
      .map((row) => row.id);
  }

  /** Either these outcomes, or all up to this one. */
  acknowledge(inboxId: string, ids: number[] | number): void {
    const which = Array.isArray(ids) ? inArray(unread.outcomeId, ids) : lte(unread.outcomeId, ids);
    this.#db
      .delete(unread)
      .where(and(eq(unread.inboxId, inboxId), which))
      .run();
  }
}
