import { codeOf } from "@shepherd/base/errors";
import type Database from "better-sqlite3";
import { inspect } from "../tail/files.ts";

/** Waiting blocks the whole process, and in WAL mode a reader hardly ever has to. */
const BUSY_TIMEOUT_MS = 250;

const shared = new Map<string, Connection>();

/** The one read-only connection to a database that every session in it shares. */
export class Connection {
  readonly #path: string;
  readonly #statements = new Map<string, Database.Statement>();
  #open: { database: Database.Database; inode: number } | undefined;
  #users = 0;
  #openings = 0;

  private constructor(path: string) {
    this.#path = path;
  }

  static acquire(path: string): Connection {
    const connection = shared.get(path) ?? new Connection(path);
    shared.set(path, connection);
    connection.#users++;
    return connection;
  }

  release(): void {
    if (--this.#users > 0) return;
    shared.delete(this.#path);
    this.#close();
  }

  /** Opens the file, afresh if it was replaced. Returns a value that every commit changes; undefined with no file. */
  async version(): Promise<string | undefined> {
    const inode = inspect(this.#path)?.inode;
    if (inode !== this.#open?.inode) this.#close();
    if (inode === undefined) return undefined;
    if (!this.#open) {
      const { default: Sqlite } = await import("better-sqlite3");
      if (this.#users === 0) return undefined;
      const options = { readonly: true, fileMustExist: true, timeout: BUSY_TIMEOUT_MS };
      this.#open ??= { database: new Sqlite(this.#path, options), inode };
      this.#open.database.pragma("cache_size = -2000");
      this.#openings++;
    }
    return `${this.#openings}:${this.query("PRAGMA data_version").pluck().get()}`;
  }

  query<Result = unknown>(sql: string): Database.Statement<unknown[], Result> {
    const statement = this.#statements.get(sql) ?? this.database.prepare(sql);
    this.#statements.set(sql, statement);
    return statement as Database.Statement<unknown[], Result>;
  }

  transaction<T>(read: () => T): T | undefined {
    return this.#open?.database.transaction(read)();
  }

  get database(): Database.Database {
    if (!this.#open) throw new Error("the database was closed");
    return this.#open.database;
  }

  #close(): void {
    this.#statements.clear();
    this.#open?.database.close();
    this.#open = undefined;
  }
}

/** A writer's lock has held up the read, which will be tried again. */
export const isBusy = (error: unknown) => codeOf(error)?.startsWith("SQLITE_BUSY") ?? false;

/** What `read` makes of a database. Undefined if there is no such file. */
export async function withDatabase<T>(path: string, read: (connection: Connection) => T): Promise<T | undefined> {
  const connection = Connection.acquire(path);
  try {
    return (await connection.version()) ? read(connection) : undefined;
  } finally {
    connection.release();
  }
}
