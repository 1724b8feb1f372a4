import { rmSync } from "node:fs";
import { messageOf, ShepherdError } from "@shepherd/base/errors";
import type { Logger } from "pino";
import { databasePath, isCorrupt, openDatabase } from "../store/open-database.ts";
import { FILE_SUFFIXES } from "../store/sqlite.ts";
import type { FindRequest, Match } from "./finder.ts";
import { SearchThread } from "./search-thread.ts";
import type { Job, Results } from "./worker.ts";

/** Nothing waits for indexing, since a search reads what is not indexed yet. Gathering changes keeps it cheap. */
const GATHER_MS = 2000;
const RETRY_MS = 30_000;

export interface SearchOptions {
  home: string;
  log: Logger;
  isBackfilling(): boolean;
}

/** Finds messages, and keeps `search.db` up with `index.db` whenever the daemon has nothing better to do. */
export class Search {
  readonly #options: SearchOptions;
  #thread: SearchThread | undefined;
  #rebuilding: Promise<void> | undefined;
  #timer: NodeJS.Timeout | undefined;
  #changed = false;
  #searches = 0;
  #closed = false;

  constructor(options: SearchOptions) {
    this.#options = options;
    // The last daemon may have left work undone.
    this.changed();
  }

  changed(): void {
    this.#changed = true;
    this.#indexIn(GATHER_MS);
  }

  async find(request: FindRequest): Promise<Match[]> {
    this.#searches++;
    try {
      return await this.#run({ type: "find", request });
    } finally {
      this.#searches--;
    }
  }

  async close(): Promise<void> {
    this.#closed = true;
    clearTimeout(this.#timer);
    await this.#thread?.end();
  }

  #indexIn(delayMs: number): void {
    if (!this.#closed) this.#timer ??= setTimeout(() => this.#index(), delayMs).unref();
  }

  async #index(): Promise<void> {
    // Until this ends the timer stays set, so `changed` starts no second run.
    let delayMs = GATHER_MS;
    let more = true;
    try {
      while (more && !this.#options.isBackfilling()) {
        this.#changed = false;
        more = await this.#run({ type: "step" });
        if (this.#searches > 0) break;
      }
    } catch (error) {
      if (!this.#closed) this.#options.log.warn({ error: messageOf(error) }, "indexing for search failed");
      delayMs = RETRY_MS;
    }
    this.#timer = undefined;
    if (more || this.#changed) this.#indexIn(delayMs);
  }

  async #run<Wanted extends Job>(job: Wanted): Promise<Results[Wanted["type"]]> {
    const thread = await this.#liveThread();
    try {
      return await thread.run(job);
    } catch (error) {
      if (isCorrupt(error) && thread === this.#thread) this.#rebuilding = this.#rebuild(thread);
      else if (thread === this.#thread) throw error;
      return (await this.#liveThread()).run(job);
    }
  }

  async #liveThread(): Promise<SearchThread> {
    await this.#rebuilding;
    if (this.#closed) throw new ShepherdError("daemon_stopping", "The daemon is stopping. Search again.");
    if (this.#thread?.isAlive) return this.#thread;
    const { home, log } = this.#options;
    openDatabase(home, "search", log).$client.close();
    this.#thread = new SearchThread({ index: databasePath(home, "index"), search: databasePath(home, "search") });
    return this.#thread;
  }

  async #rebuild(thread: SearchThread): Promise<void> {
    this.#thread = undefined;
    await thread.end();
    const path = databasePath(this.#options.home, "search");
    for (const suffix of FILE_SUFFIXES) rmSync(path + suffix, { force: true });
    this.#options.log.error("the search index was ruined and is being rebuilt");
    this.changed();
  }
}
