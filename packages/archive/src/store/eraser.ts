import { once } from "node:events";
import { setImmediate as nextTick } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { IS_BUNDLED } from "@shepherd/base/release";
import { type Column, eq, inArray, sql } from "drizzle-orm";
import { ACTIVITY_TABLES } from "./activity.ts";
import { erasures, longTexts, messages, meta, recordIds, revisions } from "./index-schema.ts";
import type { IndexStore } from "./index-store.ts";
import type { Database } from "./open-database.ts";
import { inRange, rangeOf } from "./statements.ts";

const SCRIPT = new URL(IS_BUNDLED ? "compaction-worker.mjs" : "compaction-worker.ts", import.meta.url);
/** Few enough that one statement holds up the daemon for a few milliseconds only. */
const ROWS_PER_DELETE = 1000;

/** In each table that holds part of a conversation, the column of row ids. */
const OWNED: Column[] = [
  messages.id,
  longTexts.ownerId,
  recordIds.id,
  revisions.messageId,
  ...ACTIVITY_TABLES.map(({ afterId }) => afterId),
];

/** Erases conversations in three steps. What is left to do is stored, so a later daemon finishes it. */
export class Eraser {
  readonly #db: Database;
  readonly #store: IndexStore;

  constructor(db: Database, store: IndexStore) {
    this.#db = db;
    this.#store = store;
  }

  get needsCompaction(): boolean {
    return this.#db.select().from(meta).get()?.needsCompaction ?? false;
  }

  /** Takes the conversations out of sight, at once. */
  remove(numbers: number[]): void {
    this.#db.transaction((db) => {
      for (const conversation of numbers) {
        this.#store.catalog.remove(conversation);
        db.insert(erasures).values({ conversation }).run();
      }
      if (numbers.length > 0) db.update(meta).set({ needsCompaction: true }).run();
    });
  }

  /** Deletes the rows of removed conversations, a few at a time. */
  async deleteRows(signal: AbortSignal): Promise<void> {
    const db = this.#db;
    const deletes = OWNED.map((column) => {
      const some = db.select({ rowid: sql`rowid` }).from(column.table).where(inRange(column)).limit(ROWS_PER_DELETE);
      return db.delete(column.table).where(inArray(sql`rowid`, some)).prepare();
    });
    for (const { conversation } of db.select().from(erasures).all()) {
      for (const statement of deletes) {
        while (!signal.aborted && statement.run(rangeOf(conversation)).changes > 0) await nextTick();
      }
      if (signal.aborted) return;
      db.delete(erasures).where(eq(erasures.conversation, conversation)).run();
    }
  }

  /** Rewrites the file, so that no byte of a deleted row is left in it. Reads go on meanwhile, and writes wait. */
  async compact(): Promise<void> {
    const done = once(new Worker(SCRIPT, { workerData: this.#db.$client.name }), "exit");
    this.#store.locked = done.catch(() => {});
    try {
      await done;
    } finally {
      this.#store.locked = undefined;
    }
  }

  /** Call this once no file holds a trace of what was removed. */
  noteFinished(): void {
    this.#db.update(meta).set({ needsCompaction: false }).run();
  }
}
