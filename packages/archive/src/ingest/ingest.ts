import { setImmediate as nextTick, setTimeout as sleep } from "node:timers/promises";
import { type LogLocation, logKey } from "@shepherd/agents";
import type { Logger } from "pino";
import type { FollowedConversation } from "./followed-conversation.ts";
import { GarbageLimit } from "./garbage.ts";
import { type JobParts, LogJob } from "./log-job.ts";
import { LogWatches } from "./log-watches.ts";
import { ReadQueue } from "./read-queue.ts";

/** A watched log whose agent is at rest is checked in one sweep of this many. */
const SWEEPS_PER_CHECK = 8;
/** How often a log that is about to be created is looked for. */
const MISSING_POLL_MS = 50;

export interface IngestParts extends Pick<JobParts, "store" | "clock" | "health"> {
  logger: Logger;
  onCommit(bytes: number): void;
}

/** Keeps the index up with the logs, with one job for each log that is being read. */
export class Ingest {
  readonly #parts: JobParts;
  readonly #jobs = new Map<string, LogJob>();
  readonly #garbage = new GarbageLimit();
  #bytesRead = 0;
  #sweeps = 0;

  constructor({ logger, onCommit, ...parts }: IngestParts) {
    this.#parts = {
      ...parts,
      queue: new ReadQueue(),
      watches: new LogWatches(logger),
      onCommit: (bytes) => {
        this.#bytesRead += bytes;
        this.#garbage.enforce(bytes);
        onCommit(bytes);
      },
      onDone: (job) => this.#jobs.delete(job.conversation.id),
    };
  }

  get status() {
    const { queue, watches } = this.#parts;
    const { pollingReason } = watches;
    return { backlog: queue.backlog, bytesRead: this.#bytesRead, watchedFiles: watches.size, pollingReason };
  }

  /** The conversations that someone follows. */
  get followedIds(): string[] {
    return [...this.#jobs].flatMap(([id, { listeners }]) => (listeners.size > 0 ? id : []));
  }

  find(id: string): FollowedConversation | undefined {
    return this.#jobs.get(id)?.conversation;
  }

  follow(location: LogLocation, listener: () => void): FollowedConversation {
    const job = this.#jobOf(location);
    const { conversation } = job;
    if (conversation.location.path !== location.path) {
      conversation.location = location;
      conversation.closeReader();
    }
    job.listeners.add(listener);
    job.fileChanged();
    return conversation;
  }

  release(conversation: FollowedConversation, listener: () => void): void {
    const job = this.#jobs.get(conversation.id);
    job?.listeners.delete(listener);
    job?.endIfDone();
  }

  /** Reads a log to its end now, whether or not anyone follows it. */
  async catchUp(location: LogLocation): Promise<FollowedConversation> {
    const { conversation } = this.#jobOf(location);
    await conversation.catchUp();
    return conversation;
  }

  /** Reads a log to its end when no live log has anything new. */
  backfill(location: LogLocation): void {
    if (!this.#jobs.has(logKey(location))) this.#parts.queue.addBackfill(this.#jobOf(location));
  }

  /** Reads a log to its end after all that panes need, unless it is being read already. */
  async readForHistory(location: LogLocation): Promise<FollowedConversation> {
    const isNew = !this.#jobs.has(logKey(location));
    const job = this.#jobOf(location);
    await (isNew ? job.readWhenIdle() : job.conversation.catchUp());
    return job.conversation;
  }

  sweep(isWorking: (conversation: FollowedConversation) => boolean): void {
    let turn = this.#sweeps++;
    for (const job of this.#jobs.values()) {
      const { conversation } = job;
      const isDue = turn++ % SWEEPS_PER_CHECK === 0 || !job.isWatched || isWorking(conversation);
      if (job.listeners.size > 0 ? isDue : conversation.storageError) job.schedule();
    }
  }

  async expect(conversation: FollowedConversation, ms: number): Promise<void> {
    const isAwaited = () => !conversation.isStored && this.#jobs.has(conversation.id);
    for (let waited = 0; waited < ms && isAwaited(); waited += MISSING_POLL_MS) {
      await sleep(MISSING_POLL_MS);
      await conversation.catchUp();
    }
  }

  async caughtUp(): Promise<void> {
    const isCaughtUp = ({ listeners, conversation }: LogJob) =>
      listeners.size === 0 || conversation.isCurrent || conversation.hasPreview;
    while (this.#parts.queue.isRunning && !this.#jobs.values().every(isCaughtUp)) await nextTick();
  }

  async close(): Promise<void> {
    for (const job of this.#jobs.values()) job.close();
    this.#jobs.clear();
    await this.#parts.queue.drained();
  }

  #jobOf(location: LogLocation): LogJob {
    const id = logKey(location);
    const job = this.#jobs.get(id) ?? new LogJob(this.#parts, id, location);
    this.#jobs.set(id, job);
    return job;
  }
}
