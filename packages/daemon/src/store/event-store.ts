import type { Database } from "@shepherd/archive/store/open-database";
import { and, desc, gte, isNotNull, lt, sql } from "drizzle-orm";
import type { ResolvedScope } from "../panes/location.ts";
import { IdSequence, inScope, placeholders } from "./sql.ts";
import { events, type StoredEvent } from "./state-schema.ts";

/** Every message and outcome of every agent, in the order in which they were stored. */
export class EventStore {
  readonly ids: IdSequence;
  readonly #db: Database;
  readonly #add;

  constructor(db: Database, now: number) {
    this.#db = db;
    this.ids = new IdSequence(db, "events", now);
    this.#add = db.insert(events).values(placeholders(events)).prepare();
  }

  add(event: Omit<StoredEvent, "id">): void {
    this.#add.run({ id: null, ...event });
  }

  /** Returns a function that reads a scope's events from an id on. A watch calls it for every message, so it is prepared. */
  reader(scope: ResolvedScope, limit: number): (from: number) => StoredEvent[] {
    const where = and(gte(events.id, sql.placeholder("from")), inScope(events, scope));
    const page = this.#db.select().from(events).where(where).orderBy(events.id).limit(limit).prepare();
    return (from) => page.all({ from });
  }

  /** The agents that have an event in this scope from this id on. */
  agentsFrom(from: number, scope: ResolvedScope): string[] {
    const rows = this.#db.selectDistinct({ id: events.agentId }).from(events);
    return rows
      .where(and(gte(events.id, from), inScope(events, scope)))
      .all()
      .map((row) => row.id);
  }

  /** The id of the first outcome from this event on. */
  firstOutcomeFrom(from: number): number | undefined {
    const rows = this.#db.select({ id: events.outcomeId }).from(events);
    const where = and(gte(events.id, from), isNotNull(events.outcomeId));
    return rows.where(where).orderBy(events.id).limit(1).get()?.id ?? undefined;
  }

  /** The id from which on every event was recorded at this time or later. */
  firstSince(time: number): number {
    const rows = this.#db.select({ id: events.id }).from(events).where(lt(events.recordedAt, time));
    return (rows.orderBy(desc(events.id)).limit(1).get()?.id ?? 0) + 1;
  }

  lastRecordedAt(): number | undefined {
    return this.#db.select({ at: events.recordedAt }).from(events).orderBy(desc(events.id)).limit(1).get()?.at;
  }

  /** Events are in order of time, so this stops at the first one that is kept. */
  deleteBefore(time: number): void {
    const rows = this.#db.select({ id: events.id }).from(events).where(gte(events.recordedAt, time));
    const kept = rows.orderBy(events.id).limit(1).get();
    this.#db
      .delete(events)
      .where(kept && lt(events.id, kept.id))
      .run();
  }
}
