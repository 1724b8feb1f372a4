import { dirname } from "node:path";
import type { Batch, LogLocation, LogReader, LogSummary, Parent } from "@shepherd/agents/model";
import { ShepherdError } from "@shepherd/base/errors";
import { ModelTable } from "../prices/model-table.ts";
import { BatchWriter } from "./batch-writer.ts";
import { Catalog, factsOf } from "./catalog.ts";
import { Costs } from "./costs.ts";
import { DiscoveryStore } from "./discovery-store.ts";
import { Forgotten } from "./forgotten.ts";
import { type ConversationRow, meta } from "./index-schema.ts";
import { type Database, orCorrupt } from "./open-database.ts";
import { prepareTables, type Tables } from "./tables.ts";

/** The texts of a smaller batch, such as a live agent's latest lines, stay in their rows. */
const LARGE_BATCH_BYTES = 16 * 1024;

export interface Commit {
  id: string;
  location: LogLocation;
  /** The conversation's row as the last commit left it. */
  row: ConversationRow | undefined;
  reader: Pick<LogReader, "summary" | "checkpoint">;
  batch: Pick<Batch, "apply" | "progress" | "bytes">;
  now: number;
  /** It is read for a live agent, and not only to fill the index. */
  isFollowed: boolean;
}

/** `index.db`, open for reading and writing. */
export class IndexStore {
  readonly catalog: Catalog;
  readonly discovery: DiscoveryStore;
  readonly forgotten: Forgotten;
  readonly tables: Tables;
  readonly costs: Costs;
  readonly createdAt: number;
  /** Set while another thread has the write lock. A write would block the daemon, so it must wait for this. */
  locked: Promise<unknown> | undefined;
  /** The latest batch's. If no writer is alive at a full collection, V8 throws away the code that it optimised for them. */
  #writer: BatchWriter | undefined;
  readonly #commit: (commit: Commit) => ConversationRow;

  constructor(db: Database, models = new ModelTable()) {
    // Not only erasing needs this: each batch replaces its conversation's row, which holds the first prompt.
    db.$client.pragma("secure_delete = on");
    // A checkpoint waits twice for the disk. With SQLite's 1,000 pages, that would be a fifth of the time of a backlog.
    db.$client.pragma("wal_autocheckpoint = 4000");
    this.discovery = orCorrupt(() => new DiscoveryStore(db));
    this.forgotten = new Forgotten(dirname(db.$client.name));
    this.tables = orCorrupt(() => prepareTables(db));
    this.catalog = orCorrupt(() => new Catalog(db, this.tables));
    this.costs = orCorrupt(() => new Costs(db, this.tables.replies, models));
    this.createdAt = orCorrupt(() => db.select().from(meta).get())?.createdAt ?? 0;
    this.#commit = db.$client.transaction((commit: Commit) => this.#write(commit));
  }

  /** Runs a write as soon as it would not block. */
  async whenUnlocked<T>(write: () => T): Promise<T> {
    while (this.locked) await this.locked;
    return write();
  }

  /** Throws if the user has asked that this conversation never be stored again. */
  refuseForgotten(id: string, location: LogLocation, parent?: Parent | null): void {
    if (!this.forgotten.has(id, location, parent)) return;
    throw new ShepherdError(
      "forgotten",
      "This conversation was forgotten with `shepherd history forget`, so its log is not read.",
    );
  }

  /** Stores a batch together with the reader's checkpoint after it, or neither. Returns the conversation's new row. */
  commit(commit: Commit): ConversationRow {
    try {
      return this.#commit(commit);
    } catch (error) {
      this.tables.blocks.discard();
      throw error;
    }
  }

  #write({ id, location, row: before, reader, batch, now, isFollowed }: Commit): ConversationRow {
    this.#writer = new BatchWriter(
      this.tables,
      before ?? this.catalog.add(id, location),
      () => reader.summary.sessionId,
    );
    const writer = this.#writer;
    const isComplete = batch.progress === null;
    // A block is never changed, so a log that is read again would leave a copy of its texts behind each time.
    if (batch.bytes >= LARGE_BATCH_BYTES && !writer.row.rereading) this.tables.blocks.gather(writer.row.number);
    batch.apply(writer);
    writer.finish(isComplete);

    const { row } = writer;
    // The reader goes on changing its own summary, so the row gets a copy.
    const summary = this.#withKeptPast(row, structuredClone(reader.summary));
    this.refuseForgotten(id, { ...location, sessionId: location.sessionId ?? summary.sessionId }, summary.parent);
    // Neither reading an old log again nor going on with it outside a pane prolongs its retention.
    const usedAt = row.wasFollowed && row.followedAt > 0 ? row.followedAt : Math.min(row.updatedAt ?? 0, now);
    const followedAt = Math.max(row.followedAt, isFollowed ? now : usedAt);
    Object.assign(row, factsOf(summary), {
      location,
      summary,
      checkpoint: reader.checkpoint(),
      isComplete,
      followedAt,
      wasFollowed: row.wasFollowed || isFollowed,
    });
    this.catalog.save(row);
    if (isComplete && !before?.isComplete) this.tables.replies.reconsiderCopies(row.number);
    this.tables.replies.changed.add(row.number);
    if (writer.hasChangedMessages) this.catalog.noteChange(row.number);
    return row;
  }

  /** A reader knows only what its log still holds, so the rest is filled in from what was stored. */
  #withKeptPast(row: ConversationRow, summary: LogSummary): LogSummary {
    const old = row.summary;
    if (!old || !(row.keptPast || row.rereading)) return summary;
    for (const fact of ["sessionId", "gitBranch", "title", "model"] as const) summary[fact] ??= old[fact];
    summary.statedCost ??= old.statedCost;
    const usage = row.keptPast || row.rereading?.cause === "log" ? this.costs.tokensOf(row.number) : null;
    const { contextTokens = null, contextWindow = null, costUsd = null, totalTokens = 0 } = summary.usage ?? {};
    if (usage && usage.totalTokens > totalTokens) {
      summary.usage = { ...usage, contextTokens, contextWindow, costUsd };
    }
    return { ...summary, cwd: old.cwd ?? summary.cwd, parent: summary.parent ?? old.parent };
  }
}
