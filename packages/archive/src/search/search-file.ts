// What the daemon's own thread can tell about `search.db` in a few small reads, without starting the worker.
import { existsSync } from "node:fs";
import Sqlite from "better-sqlite3";
import { IndexReader } from "../store/index-reader.ts";
import { TEXT_VERSION } from "./entry.ts";

/** A file of an earlier format holds nothing of use, and deleting it is far quicker than migrating it. */
const OLDEST_KEPT_FORMAT = 3;

export interface DatabasePaths {
  index: string;
  search: string;
}

/** An index with another stamp was made from other messages, or masked them differently. */
export function stampOf(reader: IndexReader): string {
  return `${reader.indexId()} ${TEXT_VERSION}`;
}

/** Undefined if the file cannot be read. The fault is met again, and dealt with, when the worker starts. */
function tryReading<Value>(path: string, read: (db: Sqlite.Database) => Value): Value | undefined {
  let db: Sqlite.Database | undefined;
  try {
    db = new Sqlite(path, { fileMustExist: true });
    return read(db);
  } catch {
    return undefined;
  } finally {
    db?.close();
  }
}

export function hasOldFormat(path: string): boolean {
  return tryReading(path, (db) => Number(db.pragma("user_version", { simple: true })) < OLDEST_KEPT_FORMAT) ?? false;
}

/** Whether there is certainly nothing to index, erase or replace. */
export function isUpToDate({ index, search }: DatabasePaths): boolean {
  const check = (indexDb: Sqlite.Database) => {
    const reader = new IndexReader(indexDb);
    const savedChange = (db: Sqlite.Database) =>
      db.prepare<[string], number>("select change from origin where stamp = ?").pluck().get(stampOf(reader));
    const saved = existsSync(search) ? tryReading(search, savedChange) : 0;
    return saved !== undefined && reader.changesAfter(saved, 1).length === 0;
  };
  return tryReading(index, check) ?? false;
}
