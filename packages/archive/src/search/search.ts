import { rm } from "node:fs/promises";
import { messageOf, ShepherdError } from "@shepherd/base/errors";
import type { Logger } from "pino";
import { databasePath, isCorrupt, openDatabase } from "../store/open-database.ts";
import { FILE_SUFFIXES } from "../store/sqlite.ts";
import type { FindRequest, Match } from "./finder.ts";
import { type DatabasePaths, hasOldFormat, isUpToDate } from "./search-file.ts";
import { SearchThread } from "./search-thread.ts";
import type { Job, ResultOf } from "./worker.ts";

/** Nothing waits for this delay, since a search first indexes whatever it lacks. Gathering changes saves wake-ups. */
const GATHER_MS = 2000;
/** Once logs have given this much, there is a backlog, and indexing keeps up with it on the other core. */
const BACKLOG_BYTES = 2 ** 20;
const RETRY_MS = 30_000;

export interface SearchOptions {
  home: string;
  logger: Logger;
}

/** Finds messages, and keeps `search.db` up with `index.db` in the background. */
export class Search {
  readonly #home: string;
  readonly #logger: Logger;
  readonly #paths: DatabasePaths;
  #thread: SearchThread | undefined;
  /** Set while the thread or the file is being replaced. */
  #starting: Promise<SearchThread> | undefined;
  #timer: NodeJS.Timeout | undefined;
  #isUpdating = false;
  #hasChanged = false;
  #newBytes = 0;
  #isClosed = false;

  constructor({ home, logger }: SearchOptions) {
    this.#home = home;
    this.#logger = logger;
    this.#paths = { index: databasePath(home, "index"), search: databasePath(home, "search") };
    // The last daemon may have left work undone.
    this.changed();
  }

  /** Call this after each commit to `index.db`, with the bytes of log that it took in. */
  changed(bytes = 0): void {
    const hadBacklog = this.#newBytes >= BACKLOG_BYTES;
    this.#hasChanged = true;
    this.#newBytes += bytes;
    if (this.#isUpdating || hadBacklog) return;
    if (this.#newBytes >= BACKLOG_BYTES) this.#updateIn(0);
    else if (!this.#timer) this.#updateIn(GATHER_MS);
  }

  /** The newest matches first, in all that has been committed to `index.db`. If `signal` aborts, the search stops. */
  find(request: FindRequest, signal?: AbortSignal): Promise<Match[]> {
    return this.#run({ type: "find", request }, signal);
  }

  /** Resolves once the conversations that have been erased from `index.db` have left no trace in `search.db`. */
  erase(): Promise<void> {
    return this.#run({ type: "erase" });
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    clearTimeout(this.#timer);
    await this.#starting?.catch(() => {});
    await this.#thread?.save();
    await this.#thread?.end();
  }

  #updateIn(delayMs: number): void {
    clearTimeout(this.#timer);
    if (!this.#isClosed) this.#timer = setTimeout(() => this.#update(), delayMs).unref();
  }

  async #update(): Promise<void> {
    this.#timer = undefined;
    this.#isUpdating = true;
    this.#hasChanged = false;
    this.#newBytes = 0;
    try {
      if (this.#thread?.isAlive || !isUpToDate(this.#paths)) await this.#run({ type: "update" });
      if (this.#hasChanged) this.#updateIn(this.#newBytes >= BACKLOG_BYTES ? 0 : GATHER_MS);
    } catch (error) {
      if (!this.#isClosed) this.#logger.warn({ error: messageOf(error) }, "indexing for search failed");
      this.#updateIn(RETRY_MS);
    }
    this.#isUpdating = false;
  }

  async #run<Wanted extends Job>(job: Wanted, signal?: AbortSignal): Promise<ResultOf<Wanted>> {
    // A running thread gets the job at once, so that it works while the caller does something else.
    const thread = this.#thread?.isAlive && !this.#isClosed ? this.#thread : await this.#liveThread();
    try {
      return await thread.run(job, signal);
    } catch (error) {
      // A job is also cut short when another one meets damage, and replaces the thread.
      const isReplaced = thread !== this.#thread;
      if (!isReplaced && !isCorrupt(error)) throw error;
      return (await this.#liveThread(isReplaced ? undefined : thread)).run(job, signal);
    }
  }

  async #liveThread(damaged?: SearchThread): Promise<SearchThread> {
    if (this.#isClosed) throw new ShepherdError("daemon_stopping", "The daemon is stopping. Search again.");
    if (this.#thread?.isAlive && !damaged) return this.#thread;
    this.#starting ??= this.#start(damaged).finally(() => {
      this.#starting = undefined;
    });
    return this.#starting;
  }

  async #start(damaged?: SearchThread): Promise<SearchThread> {
    this.#thread = undefined;
    if (damaged) {
      await damaged.end();
      this.#logger.error("the search index was corrupt and is being rebuilt");
      this.changed();
    }
    if (damaged || hasOldFormat(this.#paths.search)) {
      for (const suffix of FILE_SUFFIXES) await rm(this.#paths.search + suffix, { force: true });
    }
    openDatabase(this.#home, "search", this.#logger).$client.close();
    this.#thread = new SearchThread(this.#paths);
    return this.#thread;
  }
}
