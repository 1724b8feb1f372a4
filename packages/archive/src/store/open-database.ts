import { existsSync, readdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { codeOf, ShepherdError } from "@shepherd/base/errors";
import { IS_BUNDLED } from "@shepherd/base/release";
import Sqlite from "better-sqlite3";
import { type BetterSQLite3Database, drizzle } from "drizzle-orm/better-sqlite3";
import { migrate } from "drizzle-orm/better-sqlite3/migrator";
import { readMigrationFiles } from "drizzle-orm/migrator";
import type { Logger } from "pino";
import { corruption, FILE_SUFFIXES, tuneWriter } from "./sqlite.ts";

export type Database = BetterSQLite3Database & { $client: Sqlite.Database };

/** Each is `<home>/<name>.db`, with its schema in `<name>-schema.ts` and its migrations in `drizzle/<name>/`. */
export type DatabaseName = "index" | "state" | "search";

// Bundles sit one folder below the package's root, and this source file four.
const ROOT = join(import.meta.dirname, IS_BUNDLED ? ".." : "../../../..");

export function databasePath(home: string, name: DatabaseName): string {
  return join(home, `${name}.db`);
}

/** drizzle wraps SQLite's error in one that quotes the query's values, which may be conversation text. */
export function rootCause(error: unknown): unknown {
  return error instanceof Error && !codeOf(error) && error.cause ? rootCause(error.cause) : error;
}

/** SQLite checks its pages but not their content, so this reports a lost table or a garbled row as corruption too. */
export function orCorrupt<T>(read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw error instanceof SyntaxError || codeOf(rootCause(error)) === "SQLITE_ERROR" ? corruption() : error;
  }
}

export function isCorrupt(error: unknown): boolean {
  const code = codeOf(error) ?? "";
  if (code.startsWith("SQLITE_CORRUPT") || code === "SQLITE_NOTADB") return true;
  return error instanceof Error && isCorrupt(error.cause);
}

/** Renames a closed database and its companions, so that nothing of it is lost and a fresh one can take its place. */
export function setAside(path: string, logger: Logger): void {
  const aside = `${path}.ruined-${Date.now()}`;
  for (const suffix of FILE_SUFFIXES) {
    if (existsSync(path + suffix)) renameSync(path + suffix, aside + suffix);
  }
  logger.error({ aside }, "a corrupt database was set aside");
}

/** Deletes the databases that were set aside before this time, since they hold conversations too. */
export function deleteSetAside(home: string, before: number): void {
  for (const name of readdirSync(home)) {
    const time = /^\w+\.db\.ruined-(\d+)(?:-wal|-shm)?$/.exec(name)?.[1];
    if (time && Number(time) < before) rmSync(join(home, name), { force: true });
  }
}

/** A format's version is its number of migrations. */
function storedVersion(sqlite: Sqlite.Database): number {
  const migrated = sqlite.prepare("select 1 from sqlite_schema where name = '__drizzle_migrations'").get();
  const applied = migrated ? Number(sqlite.prepare("select count(*) from __drizzle_migrations").pluck().get()) : 0;
  return Math.max(applied, Number(sqlite.pragma("user_version", { simple: true })));
}

export function openAndMigrate(path: string, migrationsFolder: string): Database {
  const sqlite = new Sqlite(path);
  try {
    const version = readMigrationFiles({ migrationsFolder }).length;
    const stored = storedVersion(sqlite);
    if (stored > version) {
      throw new ShepherdError(
        "newer_format",
        `${path} was written by a newer Shepherd (format ${stored}; this one knows ${version}) and is left untouched. ` +
          "Upgrade Shepherd, or point SHEPHERD_HOME at another folder.",
      );
    }
    sqlite.pragma("journal_mode = WAL");
    tuneWriter(sqlite);
    const database = drizzle(sqlite);
    if (stored < version) {
      // Dropping a table to rebuild it would cascade. A migration's own pragma cannot prevent that: SQLite ignores it
      // inside a transaction.
      sqlite.pragma("foreign_keys = OFF");
      orCorrupt(() => migrate(database, { migrationsFolder }));
      sqlite.pragma(`user_version = ${version}`);
    }
    sqlite.pragma("foreign_keys = ON");
    return database;
  } catch (error) {
    sqlite.close();
    throw error;
  }
}

/** Opens or creates a database at the current format. A newer one is refused, and a corrupt one is set aside. */
export function openDatabase(home: string, name: DatabaseName, logger: Logger): Database {
  const path = databasePath(home, name);
  const migrations = join(ROOT, "drizzle", name);
  try {
    return openAndMigrate(path, migrations);
  } catch (error) {
    if (!isCorrupt(error)) throw error;
    setAside(path, logger);
    return openAndMigrate(path, migrations);
  }
}
