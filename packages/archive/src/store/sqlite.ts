import type { Database } from "better-sqlite3";

/** A database's files end in these. The main one is last: a fresh database must never meet the old write-ahead log. */
export const FILE_SUFFIXES = ["-wal", "-shm", ""];

/** SQLite keeps these with the connection and not in the file, so each writer sets them. */
export function tuneWriter(sqlite: Database): void {
  sqlite.pragma("synchronous = NORMAL");
  sqlite.pragma("cache_size = -4000");
  sqlite.pragma(`journal_size_limit = ${20 * 2 ** 20}`);
}

/** Runs `work` in one transaction. One that only reads is spared taking a lock for each statement. */
export type InTransaction = <Value>(work: () => Value) => Value;

export function prepareTransaction(sqlite: Database): InTransaction {
  return sqlite.transaction((work: () => unknown) => work()) as InTransaction;
}

/**
 * Rewrites a database without what has been deleted from it, which shrinks its file. `secure_delete` would not do:
 * SQLite leaves stale copies of rows in the pages that it rebalances.
 */
export function compact(sqlite: Database): void {
  sqlite.exec("vacuum");
  if (sqlite.pragma("wal_checkpoint(truncate)", { simple: true }) !== 0) {
    throw new Error("A reader kept the write-ahead log from being emptied");
  }
}

/** The error for content that SQLite accepts but that cannot be what Shepherd wrote. */
export function corruption(): Error {
  return Object.assign(new Error("The index does not hold what was written to it"), { code: "SQLITE_CORRUPT" });
}
