import { attempt } from "@shepherd/base/attempt";
import Database from "better-sqlite3";
import type { FileCache } from "../locate/file-cache.ts";

/** A database as one round of binding sees it. Answers are kept until something is committed to it. */
export class DatabaseCache<Row> {
  readonly #path: string;
  readonly #cache: FileCache;
  readonly #answers = new Map<string, Row[]>();
  #open: { database: Database.Database; inode: number } | null = null;
  #version: unknown;
  #checkedIn: number | undefined;

  constructor(path: string, cache: FileCache) {
    this.#path = path;
    this.#cache = cache;
  }

  /** The rows that `query` gives, kept under `key`. None while the database is missing or cannot be read. */
  rows(key: string, query: (database: Database.Database) => Row[]): Row[] {
    const { database } = this;
    const answer = this.#answers.get(key) ?? (database && attempt(() => query(database)));
    if (answer) this.#answers.set(key, answer);
    return answer ?? [];
  }

  close(): void {
    this.#open?.database.close();
    this.#open = null;
    this.#version = undefined;
    this.#answers.clear();
  }

  get database(): Database.Database | undefined {
    // Once a round, whatever the file's times say: commits go to its write-ahead log and leave those alone.
    if (this.#cache.round === this.#checkedIn) return this.#open?.database;
    this.#checkedIn = this.#cache.round;
    const file = this.#cache.stat(this.#path);
    if (file?.ino !== this.#open?.inode) this.close();
    if (!file?.isFile()) return undefined;
    this.#open ??= attempt(() => ({
      database: new Database(this.#path, { readonly: true, timeout: 0 }),
      inode: file.ino,
    }));
    const version = attempt(() => this.#open?.database.pragma("data_version", { simple: true })) ?? this.#version;
    if (version !== this.#version) this.#answers.clear();
    this.#version = version;
    return this.#open?.database;
  }
}
