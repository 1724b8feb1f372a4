import type { LogLocation } from "@shepherd/agents";
import type { Clock } from "@shepherd/base/clock";
import type { Health } from "../store/health.ts";
import type { IndexStore } from "../store/index-store.ts";
import { FollowedConversation } from "./followed-conversation.ts";
import type { LogWatches } from "./log-watches.ts";
import type { ReadJob, ReadQueue } from "./read-queue.ts";

export interface JobParts {
  store: IndexStore;
  clock: Clock;
  health: Health;
  queue: ReadQueue;
  watches: LogWatches;
  onCommit(bytes: number): void;
  /** Nobody follows the log, and all of it is stored. */
  onDone(job: LogJob): void;
}

/** The reading of one log, and those who wait for it. It lasts while anyone follows the log or any of it is unstored. */
export class LogJob implements ReadJob {
  readonly conversation: FollowedConversation;
  /** Those who follow the log. Each is called after every change. */
  readonly listeners = new Set<() => void>();
  readonly #parts: JobParts;
  /** Callers of `catchUp`. */
  #waiting: (() => void)[] = [];
  /** Callers of `readSome`. */
  #waitingForBatch: (() => void)[] = [];
  #isPreviewStale = true;
  #isClosed = false;

  constructor(parts: JobParts, id: string, location: LogLocation) {
    this.#parts = parts;
    this.conversation = new FollowedConversation(
      { ...parts, catchUp: () => this.#catchUp(), readSome: () => this.#readSome() },
      id,
      location,
    );
  }

  get bytesLeft(): number {
    const { indexing } = this.conversation;
    return indexing && !this.#isClosed ? Math.max(indexing.total - indexing.done, 1) : 0;
  }

  /** Whether a file event can be expected when there is more to read. */
  get isWatched(): boolean {
    const { isCurrent, error } = this.conversation;
    return isCurrent && !error && this.#parts.watches.isWatching(this.fileChanged);
  }

  readonly fileChanged = (): void => {
    this.#isPreviewStale = true;
    this.schedule();
  };

  schedule(): void {
    if (!this.#isClosed) this.#parts.queue.addLive(this);
  }

  /** Resolves once the log has been read to its end, in the time that no pane's log needs. */
  readWhenIdle(): Promise<void> {
    this.#parts.queue.addHistory(this);
    return new Promise((resolve) => this.#waiting.push(resolve));
  }

  async readOnce(room: Buffer): Promise<boolean> {
    const { conversation } = this;
    const { error, isCurrent } = conversation;
    // Only a read that begins after a caller has asked can answer it.
    const waiting = this.#waiting.splice(0);
    const waitingForBatch = this.#waitingForBatch.splice(0);
    const hasStored = await this.#readBatch(room);
    if (this.bytesLeft > 0) this.#waiting.push(...waiting.splice(0));
    if (this.bytesLeft > 0 && this.listeners.size > 0 && this.#isPreviewStale) {
      this.#isPreviewStale = false;
      await conversation.readPreview();
    }
    // They resume only after the listeners below have run.
    for (const resolve of [...waiting, ...waitingForBatch]) resolve();
    if (this.#isClosed) return false;
    const hasChanged = hasStored || error !== conversation.error || isCurrent !== conversation.isCurrent;
    try {
      if (this.listeners.size > 0) this.#parts.watches.set(this.fileChanged, conversation.files);
      else this.endIfDone();
      if (hasChanged) for (const listener of this.listeners) listener();
    } catch (fault) {
      this.#parts.health.fault(fault);
    }
    return hasChanged;
  }

  endIfDone(): void {
    if (this.listeners.size > 0 || this.#waiting.length > 0 || !this.conversation.isCurrent) return;
    this.close();
    this.#parts.onDone(this);
  }

  close(): void {
    this.#isClosed = true;
    this.#parts.queue.remove(this);
    this.#parts.watches.set(this.fileChanged, []);
    this.conversation.closeReader();
    for (const resolve of [...this.#waiting.splice(0), ...this.#waitingForBatch.splice(0)]) resolve();
  }

  async #catchUp(): Promise<void> {
    if (this.#isClosed) return;
    this.schedule();
    await new Promise<void>((resolve) => this.#waiting.push(resolve));
  }

  async #readSome(): Promise<void> {
    if (this.#isClosed) return;
    this.fileChanged();
    await new Promise<void>((resolve) => this.#waitingForBatch.push(resolve));
  }

  async #readBatch(room: Buffer): Promise<boolean> {
    const { conversation } = this;
    const { health, onCommit } = this.#parts;
    try {
      const bytes = await conversation.readBatch(room, this.listeners.size > 0);
      conversation.storageError = null;
      if (bytes === null) return false;
      health.succeeded("index");
      onCommit(bytes);
      return true;
    } catch (error) {
      health.failed("index", error);
      conversation.storageError = health.failure?.message ?? null;
      return false;
    }
  }
}
