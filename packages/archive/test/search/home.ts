import { rmSync } from "node:fs";
import { testFolder } from "@shepherd/simulator/testing";
import { pino } from "pino";
import { onTestFinished } from "vitest";
import { Finder } from "../../src/search/finder.ts";
import { openSearchIndex } from "../../src/search/search-index.ts";
import { databasePath, openDatabase } from "../../src/store/open-database.ts";
import { IndexWriter } from "../support/index-writer.ts";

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
  #writer = new IndexWriter(this.path);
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
    this.#writer.write(key, change);
  }

  append(key, entries) {
    this.write(key, (store) => {
      for (const each of entries) store.append(each);
    });
  }

  erase(key) {
    this.#writer.erase(key);
  }

  rebuildIndexDb() {
    this.close();
    rmSync(databasePath(this.path, "index"));
    this.#writer = new IndexWriter(this.path);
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
    this.#writer.close();
  }
}
