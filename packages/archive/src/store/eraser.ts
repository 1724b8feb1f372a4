import { once } from "node:events";
import { join } from "node:path";
import { setImmediate as nextTick } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import type { Clock } from "@shepherd/base/clock";
import { IS_BUNDLED } from "@shepherd/base/release";
import { type Column, eq, inArray, sql } from "drizzle-orm";
import { ACTIVITY_TABLES } from "./activity.ts";
import {
  type ConversationRow,
  erasures,
  longTexts,
  messages,
  meta,
  recordIds,
  revisions,
  textBlocks,
} from "./index-schema.ts";
import type { IndexStore } from "./index-store.ts";
import type { Database } from "./open-database.ts";
import { inRange, rangeOf } from "./statements.ts";

const SCRIPT = join(import.meta.dirname, IS_BUNDLED ? "compaction-worker.mjs" : "compaction-worker.ts");
/** Few enough that one statement holds up the daemon for a few milliseconds only. */
const ROWS_PER_DELETE = 1000;

/** In each table that holds part of what a conversation says, the column of row ids. */
const OWNED: Column[] = [
  messages.id,
  textBlocks.id,
  longTexts.ownerId,
  recordIds.id,
  revisions.messageId,
  ...ACTIVITY_TABLES.map(({ afterId }) => afterId),
];

/**
 * Why a conversation is erased. Its usage figures stay, unless it is `forgotten`. One is `orphaned` when its agent has
 * deleted its log. That happens daily, so its rows are only overwritten, and the file is not rewritten for it.
 */
export type Cause = "expired" | "orphaned" | "forgotten";

/** Erases conversations in three steps. What is left to do is stored, so a later daemon finishes it. */
export class Eraser {
  readonly #db: Database;
  readonly #store: IndexStore;
  readonly #clock: Clock;

  constructor(db: Database, store: IndexStore, clock: Clock) {
    this.#db = db;
    this.#store = store;
    this.#clock = clock;
  }

  get needsCompaction(): boolean {
    return this.#db.select().from(meta).get()?.needsCompaction ?? false;
  }

  /** Takes the conversations out of sight, at once. */
  remove(rows: Pick<ConversationRow, "id" | "number" | "kind" | "sessionId">[], cause: Cause): void {
    const { catalog, forgotten } = this.#store;
    // This comes first, so that a crash cannot leave a conversation erased and yet free to be read again.
    if (cause === "forgotten") forgotten.add(rows);
    this.#db.transaction((db) => {
      for (const { number } of rows) {
        if (cause === "forgotten") catalog.remove(number);
        else catalog.keepOnlyUsage(number, this.#clock.now());
        db.insert(erasures).values({ conversation: number }).onConflictDoNothing().run();
      }
      if (rows.length > 0 && cause !== "orphaned") db.update(meta).set({ needsCompaction: true }).run();
    });
  }

  /** Deletes the rows of removed conversations, a few at a time. Returns whether there were any. */
  async deleteRows(signal: AbortSignal): Promise<boolean> {
    const db = this.#db;
    const deletes = OWNED.map((column) => {
      const some = db.select({ rowid: sql`rowid` }).from(column.table).where(inRange(column)).limit(ROWS_PER_DELETE);
      return db.delete(column.table).where(inArray(sql`rowid`, some)).prepare();
    });
    const pending = db.select().from(erasures).all();
    if (pending.length === 0) return false;
    for (const { conversation } of pending) {
      for (const statement of deletes) {
        while (!signal.aborted && statement.run(rangeOf(conversation)).changes > 0) await nextTick();
      }
      if (signal.aborted) return true;
      db.delete(erasures).where(eq(erasures.conversation, conversation)).run();
    }
    db.$client.pragma("wal_checkpoint(truncate)");
    return true;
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
    // More may have been removed in the meantime.
    if (!this.#db.select().from(erasures).get()) this.#db.update(meta).set({ needsCompaction: false }).run();
  }
}
