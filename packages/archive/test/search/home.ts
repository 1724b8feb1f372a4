import { rmSync } from "node:fs";
import { testFolder } from "@shepherd/simulator/testing";
import { pino } from "pino";
import { onTestFinished } from "vitest";
import { Finder } from "../../src/search/finder.ts";
import { openSearchIndex } from "../../src/search/search-index.ts";
import { IndexStore } from "../../src/store/index-store.ts";
import { databasePath, openDatabase } from "../../src/store/open-database.ts";

export const logger = pino({ enabled: false });

export function entry(seq, text, more = {}) {
  return { seq, previous: 0, role: "user", text, at: seq, toolName: null, input: null, isError: false, ...more };
}

/** Runs a job of the search thread to its end. */
export function finish(job) {
  for (let step = job.next(); ; step = job.next()) if (step.done) return step.value;
}

/** A real `index.db` to write to, and the search thread's parts over it, run in this thread. */
export class Home {
  path = testFolder();
  searchPath = databasePath(this.path, "search");
  #database = openDatabase(this.path, "index", logger);
  #store = new IndexStore(this.#database);
  #index;

  constructor() {
    onTestFinished(() => this.close());
  }

  get index() {
    if (!this.#index) {
      openDatabase(this.path, "search", logger).$client.close();
      this.#index = openSearchIndex({ index: databasePath(this.path, "index"), search: this.searchPath });
    }
    return this.#index;
  }

  write(key, change) {
    this.#store.commit({ key, location: {}, row: this.#store.find(key) }, (ledger) => {
      change(ledger);
      return { checkpoint: "", summary: {} };
    });
  }

  append(key, entries) {
    this.write(key, (ledger) => {
      for (const each of entries) ledger.append(each);
    });
  }

  erase(key) {
    this.#store.discard(key);
  }

  rebuildIndexDb() {
    this.close();
    rmSync(databasePath(this.path, "index"));
    this.#database = openDatabase(this.path, "index", logger);
    this.#store = new IndexStore(this.#database);
  }

  /** Indexes everything and writes it to `search.db`. */
  save() {
    finish(this.index.indexer.catchUp());
    this.index.indexer.save();
  }

  find(query, more = {}) {
    return finish(new Finder(this.index, { query, limit: 20, ...more }).run());
  }

  storedTexts() {
    const { store } = this.index;
    return [...store.segments].flatMap((segment) => store.entriesOf(segment).map(({ text }) => text));
  }

  /** What was only in memory is lost. */
  endThread() {
    this.#index?.close();
    this.#index = undefined;
  }

  close() {
    this.endThread();
    this.#database.$client.close();
  }
}
