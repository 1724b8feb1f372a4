import { setImmediate as nextTick } from "node:timers/promises";

/** A log that the queue can read from. */
export interface ReadJob {
  /** The bytes that are known to be still unread. */
  readonly bytesLeft: number;
  /** Reads one batch, and never rejects. Returns whether it did any work. */
  readOnce(): Promise<boolean>;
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
      this.#changed.delete(job);
      const hasWorked = await job.readOnce();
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
