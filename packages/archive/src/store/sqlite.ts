import type { Database } from "better-sqlite3";

/** A database's files end in these. The main one is last: a fresh database must never meet the old write-ahead log. */
export const FILE_SUFFIXES = ["-wal", "-shm", ""];

/** SQLite keeps these with the connection and not in the file, so each writer sets them. */
export function tuneWriter(sqlite: Database): void {
  sqlite.pragma("synchronous = NORMAL");
  sqlite.pragma("cache_size = -4000");
  sqlite.pragma(`journal_size_limit = ${32 * 2 ** 20}`);
}
