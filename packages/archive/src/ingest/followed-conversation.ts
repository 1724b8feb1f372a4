import {
  type Batch,
  type Entry,
  type LogLocation,
  type LogReader,
  type LogSummary,
  logsOf,
  previewLog,
  type StoredEntry,
} from "@shepherd/agents";
import { unreadable } from "@shepherd/agents/shared/tail/files";
import type { Clock } from "@shepherd/base/clock";
import { codeOf, messageOf } from "@shepherd/base/errors";
import type { Role } from "@shepherd/protocol";
import { ConversationView } from "../store/conversation-view.ts";
import type { ConversationRow } from "../store/index-schema.ts";
import type { IndexStore } from "../store/index-store.ts";
import { rootCause } from "../store/open-database.ts";
import { LogEnd } from "./log-end.ts";

/** With more than this still to read, the end of the log is previewed first. */
const PREVIEW_BYTES = 4 * 2 ** 20;
/** With less than this to go, a whole answer is worth the wait. */
const FAR_BEHIND_BYTES = 16 * 2 ** 20;

interface Preview {
  summary: LogSummary;
  latest: Map<Role, Entry>;
}

export interface FollowedParts {
  store: IndexStore;
  clock: Clock;
  catchUp(): Promise<void>;
  /** Resolves after one more batch, and a fresh preview if there is a backlog. */
  readSome(): Promise<void>;
}

/** A conversation with a reader open on its log, from which it stores a batch whenever it is told to. */
export class FollowedConversation extends ConversationView {
  /** The latest read reached the log's end, and was stored. */
  isCurrent = false;
  /** The user has asked that it never be stored, which is then its `error`. */
  isForgotten = false;
  /** Differs whenever the conversation has moved on, and stays the same for bookkeeping records. */
  progress = "";
  /** When `progress` last changed, on the monotonic clock. */
  progressedAt: number;
  /** Resolves once all that the log held at the call is committed, or has failed to be. */
  readonly catchUp: () => Promise<void>;
  readonly #readSome: () => Promise<void>;
  readonly #clock: Clock;
  #reader: LogReader | undefined;
  #preview: Preview | undefined;

  constructor({ store, clock, catchUp, readSome }: FollowedParts, id: string, location: LogLocation) {
    super(store, id, location);
    this.catchUp = catchUp;
    this.#readSome = readSome;
    this.#clock = clock;
    this.progressedAt = clock.monotonic();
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

  override latest(role: Role): StoredEntry | undefined {
    return this.#preview ? this.#preview.latest.get(role) : super.latest(role);
  }

  /** Whether so much is left to read that the preview, which this brings up to date, should answer in the meantime. */
  async isFarBehind(): Promise<boolean> {
    await this.#readSome();
    const { done = 0, total = 0 } = this.indexing ?? {};
    return this.hasPreview && total - done > FAR_BEHIND_BYTES;
  }

  /** The log's end, read by itself. Undefined unless that gives more than `count` messages, under their true refs. */
  async readEnd(count: number): Promise<LogEnd | undefined> {
    const entries = (await this.#previewLog(count + 1))?.entries ?? [];
    return entries.filter(({ role }) => role !== "notice").length > count ? new LogEnd(this.id, entries) : undefined;
  }

  /**
   * Reads about as much as fits in `room` and commits it as one batch. Returns its size, or null if there was none. A
   * fault of the log is kept in `error`, and a fault of the index is thrown.
   */
  async readBatch(room: Buffer, isFollowed: boolean): Promise<number | null> {
    let batch: Batch | null = null;
    try {
      this.store.refuseForgotten(this.id, this.location);
      const logs = await logsOf(this.location.kind);
      this.#reader ??= logs.open(this.location, this.row?.checkpoint ?? null);
      const reader = this.#reader;
      batch = await reader.next(room.length, room);
      if (batch) await this.store.locked;
      if (reader !== this.#reader) return null;
      this.error = null;
    } catch (error) {
      this.#noteUnreadable(error);
    }
    if (batch && !this.#commit(batch, isFollowed)) batch = null;
    if (isFollowed && this.row && !this.row.wasFollowed && !this.store.locked) this.#noteFollowed(this.row);
    this.indexing = batch?.progress ?? null;
    this.isCurrent = this.indexing === null;
    if (this.isCurrent) this.#preview = undefined;
    return batch?.bytes ?? null;
  }

  /** While a long backlog is read, the log's end stands in for it, so that lists show the present and not the middle. */
  async readPreview(): Promise<void> {
    if (!this.indexing || (!this.#preview && this.indexing.total - this.indexing.done < PREVIEW_BYTES)) return;
    const end = await this.#previewLog();
    if (end === undefined) return;
    this.#preview = end
      ? { summary: end.summary, latest: new Map(end.entries.map((entry) => [entry.role, entry])) }
      : undefined;
  }

  /** The next read opens a new reader at the stored checkpoint. */
  closeReader(): void {
    this.#reader?.close();
    this.#reader = undefined;
  }

  /** Undefined if the end cannot be read by itself, and null if it would be misnumbered. */
  async #previewLog(messages?: number) {
    const end = await previewLog(this.location, messages).catch(() => null);
    if (!end) return undefined;
    // After a rewrite, the numbers that the preview gives its messages may be those of other, stored ones.
    return end.entries.every(({ seq, at }) => seq > this.lastSeq || this.timeOf(seq) === at) ? end : null;
  }

  /** Returns false if the batch cannot be made sense of, which is a fault of the log. */
  #commit(batch: Batch, isFollowed: boolean): boolean {
    const reader = this.#reader;
    if (!reader) return false;
    try {
      const { id, location, row } = this;
      this.row = this.store.commit({ id, location, row, reader, batch, isFollowed, now: this.#clock.now() });
    } catch (error) {
      // The reader is now ahead of what was stored.
      this.closeReader();
      const cause = rootCause(error);
      // With nobody waiting for the rest, trying such a log again and again would only cost time.
      if (codeOf(cause) === "forgotten" || (!isFollowed && !codeOf(cause)?.startsWith("SQLITE_"))) {
        this.#noteUnreadable(unreadable(this.location.path, cause));
        return false;
      }
      this.isCurrent = false;
      this.indexing = null;
      throw error;
    }
    this.#noteProgress();
    return true;
  }

  #noteUnreadable(error: unknown): void {
    this.error = messageOf(error);
    this.isForgotten = codeOf(error) === "forgotten";
    this.closeReader();
  }

  /** A pane may take up a conversation that history has already read to its end. */
  #noteFollowed(row: ConversationRow): void {
    const followedAt = this.#clock.now();
    this.store.catalog.noteFollowed([this.id], followedAt);
    this.row = { ...row, followedAt, wasFollowed: true };
  }

  #noteProgress(): void {
    const { turn, activity, ending, usage } = this.row?.summary ?? {};
    const progress =
      [this.tip, turn, activity, ending?.serial, usage?.totalTokens].join() + (ending?.held ? " held" : "");
    if (progress !== this.progress) this.progressedAt = this.#clock.monotonic();
    this.progress = progress;
  }
}
