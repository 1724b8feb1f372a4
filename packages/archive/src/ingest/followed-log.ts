import {
  type Batch,
  type Entry,
  type LogLocation,
  type LogReader,
  type LogSummary,
  logsOf,
  previewLog,
} from "@shepherd/agents";
import { monotonicNow } from "@shepherd/base/clock";
import { messageOf } from "@shepherd/base/errors";
import type { Role } from "@shepherd/protocol";
import type { IndexStore } from "../store/index-store.ts";
import { StoredLog } from "./stored-log.ts";

/** Small enough that a batch holds up a live update for a few milliseconds only. */
const BATCH_BYTES = 512 * 1024;
/** With more than this still to read, the tail is read first. */
const PREVIEW_BYTES = 4 * 2 ** 20;

interface Preview {
  summary: LogSummary;
  latest: Map<Role, Entry>;
}

/** A live agent's log, and the reader that keeps the index up with it. `Indexer` decides when it reads. */
export class FollowedLog extends StoredLog {
  /** The latest read reached the log's end. */
  isCurrent = false;
  /** Differs whenever the conversation has moved, and stays put for bookkeeping records. */
  progress = "";
  progressedAt = monotonicNow();
  /** Resolves once all that the log held at the call is committed, or has failed to be. */
  readonly catchUp: () => Promise<void>;
  #reader: LogReader | undefined;
  #preview: Preview | undefined;

  constructor(store: IndexStore, key: string, location: LogLocation, catchUp: (log: FollowedLog) => Promise<void>) {
    super(store, key, location);
    this.catchUp = () => catchUp(this);
    this.#noteProgress();
  }

  get files(): string[] {
    return this.#reader?.files ?? [this.location.path];
  }

  get hasPreview(): boolean {
    return this.#preview !== undefined;
  }

  override get summary(): LogSummary | undefined {
    return this.#preview?.summary ?? super.summary;
  }

  override latest(role: Role): Entry | undefined {
    return this.#preview ? this.#preview.latest.get(role) : super.latest(role);
  }

  get latestEntryAt(): number {
    return this.entry(this.tip)?.at ?? 0;
  }

  /** Reads and commits one batch, and gives its size. A fault of the log is kept in `error`; one of the index is thrown. */
  async readBatch(): Promise<number | null> {
    let batch: Batch | null = null;
    try {
      const logs = await logsOf(this.location.kind);
      this.#reader ??= logs.open(this.location, this.row?.checkpoint ?? null);
      const reader = this.#reader;
      batch = await reader.next(BATCH_BYTES);
      if (reader !== this.#reader) return null;
      this.error = null;
    } catch (error) {
      this.error = messageOf(error);
      this.close();
    }
    if (batch) this.#commit(batch);
    this.indexing = batch?.progress ?? null;
    this.isCurrent = this.indexing === null;
    if (this.isCurrent) this.#preview = undefined;
    return batch?.bytes ?? null;
  }

  /** While a long backlog is read, the log's tail stands in for it, so that lists show the present and not the middle. */
  async readTail(): Promise<void> {
    if (!this.indexing || (!this.#preview && this.indexing.total - this.indexing.done < PREVIEW_BYTES)) return;
    const tail = await previewLog(this.location).catch(() => null);
    if (tail)
      this.#preview = { summary: tail.summary, latest: new Map(tail.entries.map((entry) => [entry.role, entry])) };
  }

  /** The next read opens a new reader at the stored checkpoint. */
  close(): void {
    this.#reader?.close();
    this.#reader = undefined;
  }

  #commit(batch: Batch): void {
    const reader = this.#reader;
    if (!reader) return;
    try {
      this.row = this.store.commit(this, (ledger) => {
        batch.apply(ledger);
        return { checkpoint: reader.checkpoint(), summary: reader.summary };
      });
    } catch (error) {
      // The reader is ahead of what was stored.
      this.close();
      this.isCurrent = false;
      throw error;
    }
    this.#noteProgress();
  }

  #noteProgress(): void {
    const { turn, activity, ending, usage } = this.row?.summary ?? {};
    const progress =
      [this.tip, turn, activity, ending?.serial, usage?.totalTokens].join() + (ending?.held ? " held" : "");
    if (progress !== this.progress) this.progressedAt = monotonicNow();
    this.progress = progress;
  }
}
