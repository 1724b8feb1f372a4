import { setTimeout as sleep } from "node:timers/promises";
import type { Clock } from "@shepherd/base/clock";
import { ShepherdError } from "@shepherd/base/errors";
import type { Ingest } from "./ingest/ingest.ts";
import type { Search } from "./search/search.ts";
import type { Eraser } from "./store/eraser.ts";
import type { Health } from "./store/health.ts";
import type { IndexStore } from "./store/index-store.ts";

/** Compacting makes new messages wait, so it starts in a pause of this length, if one comes soon enough. */
const PAUSE_MS = 1000;
const MAX_WAIT_MS = 30_000;

export interface RetentionParts {
  store: IndexStore;
  eraser: Eraser;
  ingest: Ingest;
  search: Search;
  health: Health;
  clock: Clock;
  isPinned(id: string): boolean;
  /** Aborted when the archive closes. */
  signal: AbortSignal;
}

/** Decides which conversations are erased, and erases them from both files. */
export class Retention {
  readonly #parts: RetentionParts;
  /** Erasures follow one another, and this is the last. */
  #last: Promise<unknown> = Promise.resolve();

  constructor(parts: RetentionParts) {
    this.#parts = parts;
  }

  /** Erases the text of each conversation that nothing holds, and that has not been followed since `before`. */
  expire(before: number): Promise<void> {
    const { store, eraser, ingest, clock } = this.#parts;
    return this.#inTurn(async () => {
      store.catalog.noteFollowed(ingest.followedIds, clock.now());
      const expired = store.catalog.notFollowedSince(before).filter(({ id }) => !this.#isHeld(id));
      eraser.remove(expired, "expired");
      await this.#finish(() => this.#pauseInReading());
    });
  }

  /** The text of a conversation that no pane has had goes with its log. It is out of sight when this returns. */
  noteLogsGone(ids: string[]): void {
    const { store, eraser, health } = this.#parts;
    const rows = ids.flatMap((id) => store.catalog.find(id) ?? []);
    const orphans = rows.filter(({ id, wasFollowed }) => !wasFollowed && !this.#isHeld(id));
    if (orphans.length === 0) return;
    eraser.remove(orphans, "orphaned");
    this.#inTurn(() => this.#finish(() => this.#pauseInReading())).catch(health.fault);
  }

  async forget(id: string): Promise<string[]> {
    const { store, eraser, ingest } = this.#parts;
    const family = await store.whenUnlocked(() => {
      const rows = store.catalog.withSubagents(id);
      const live = new Set(ingest.followedIds);
      if (rows.some((row) => live.has(row.id))) {
        const advice = "End that agent, or move it to another conversation, and then forget this one.";
        throw new ShepherdError("conversation_in_use", `A live agent has the conversation ${id}. ${advice}`);
      }
      eraser.remove(rows, "forgotten");
      return rows;
    });
    if (family.length > 0) await this.#inTurn(() => this.#finish());
    return family.map((row) => row.id);
  }

  /** Call this once `signal` has aborted. */
  async close(): Promise<void> {
    await this.#last;
  }

  #isHeld(id: string): boolean {
    return this.#parts.isPinned(id) || this.#parts.ingest.find(id) !== undefined;
  }

  #inTurn(job: () => Promise<void>): Promise<void> {
    const run = this.#last.then(() => (this.#parts.signal.aborted ? undefined : job()));
    this.#last = run.catch(() => {});
    return run;
  }

  /** Deletes what has been taken out of sight, now or by an earlier daemon. */
  async #finish(beforeCompacting?: () => Promise<void>): Promise<void> {
    const { eraser, search, signal } = this.#parts;
    const hasDeleted = await eraser.deleteRows(signal);
    const { needsCompaction } = eraser;
    if (signal.aborted || !(hasDeleted || needsCompaction)) return;
    // A fault in one file must not keep the text in the other.
    try {
      await search.erase();
    } finally {
      if (needsCompaction) await beforeCompacting?.();
      if (needsCompaction && !signal.aborted) await eraser.compact();
    }
    if (needsCompaction && !signal.aborted) eraser.noteFinished();
  }

  async #pauseInReading(): Promise<void> {
    const { ingest, signal } = this.#parts;
    for (let waited = 0; waited < MAX_WAIT_MS && !signal.aborted; waited += PAUSE_MS) {
      const { bytesRead } = ingest.status;
      await sleep(PAUSE_MS, undefined, { signal }).catch(() => {});
      if (ingest.status.bytesRead === bytesRead) return;
    }
  }
}
