import { setImmediate as nextTick } from "node:timers/promises";

/** Small enough that a batch holds up a live update for a few milliseconds only. */
const BATCH_BYTES = 512 * 1024;
/** Each commit rewrites the index pages that it touches, so while no agent writes, a backlog is read in fewer commits. */
const UNDISTURBED_BATCH_BYTES = 4 * BATCH_BYTES;
/** An agent that has just written is likely to write again within this time. */
const DISTURBED_MS = 500;

/** A log that the queue can read from. */
export interface ReadJob {
  /** The bytes that are known to be still unread. */
  readonly bytesLeft: number;
  /** Reads one batch of about the size of `room`, which it may overwrite. Returns whether it did any work, and never rejects. */
  readOnce(room: Buffer): Promise<boolean>;
}

/**
 * Decides which log is read next, one batch at a time. Logs that may have new lines come first, then the backlogs of
 * live agents with the shortest first, then ended agents' logs in the order in which they were asked for, and last
 * the logs that are read only for history.
 */
export class ReadQueue {
  readonly #changed = new Set<ReadJob>();
  readonly #liveBacklog = new Set<ReadJob>();
  readonly #backfill = new Set<ReadJob>();
  readonly #history = new Set<ReadJob>();
  /** All logs are read into this one buffer, since a new one for each would pile up between collections. */
  readonly #buffer = Buffer.allocUnsafeSlow(UNDISTURBED_BATCH_BYTES);
  /** When a log that had no backlog last gave new lines. */
  #disturbedAt = Number.NEGATIVE_INFINITY;
  #running: Promise<void> | undefined;

  /** How many logs of panes have more than a batch still to read. */
  get backlog(): number {
    return this.#liveBacklog.size + this.#backfill.size;
  }

  get isRunning(): boolean {
    return this.#running !== undefined;
  }

  addLive(job: ReadJob): void {
    this.#backfill.delete(job);
    this.#history.delete(job);
    this.#changed.add(job);
    this.#running ??= this.#run();
  }

  addBackfill(job: ReadJob): void {
    this.#backfill.add(job);
    this.#running ??= this.#run();
  }

  addHistory(job: ReadJob): void {
    this.#history.add(job);
    this.#running ??= this.#run();
  }

  remove(job: ReadJob): void {
    for (const jobs of [this.#changed, this.#liveBacklog, this.#backfill, this.#history]) jobs.delete(job);
  }

  /** Resolves once there is nothing left to read. */
  async drained(): Promise<void> {
    await this.#running;
  }

  #next(): ReadJob | undefined {
    const first = (jobs: Iterable<ReadJob>) => Iterator.from(jobs).find(Boolean);
    const shortest = () => first([...this.#liveBacklog].sort((a, b) => a.bytesLeft - b.bytesLeft));
    return first(this.#changed) ?? shortest() ?? first(this.#backfill) ?? first(this.#history);
  }

  async #run(): Promise<void> {
    await nextTick();
    for (let job = this.#next(); job; job = this.#next()) {
      const isNews = this.#changed.delete(job) && job.bytesLeft === 0;
      const isDisturbed = isNews || performance.now() - this.#disturbedAt < DISTURBED_MS;
      const hasWorked = await job.readOnce(isDisturbed ? this.#buffer.subarray(0, BATCH_BYTES) : this.#buffer);
      if (isNews && hasWorked) this.#disturbedAt = performance.now();
      if (job.bytesLeft === 0) {
        for (const jobs of [this.#liveBacklog, this.#backfill, this.#history]) jobs.delete(job);
      } else if (!this.#backfill.has(job) && !this.#history.has(job)) {
        this.#liveBacklog.add(job);
      }
      if (hasWorked) await nextTick();
    }
    this.#running = undefined;
  }
}
