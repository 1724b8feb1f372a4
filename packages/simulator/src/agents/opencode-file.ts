import { mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import Database from "better-sqlite3";
import type { WriterContext } from "./writer.ts";

const ID_CLOCK = 2 ** 48;

/** One new session's connection to the database that all sessions of both versions of OpenCode share. */
export class OpencodeFile {
  readonly path: string;
  readonly sessionId: string;
  protected readonly context: WriterContext;
  readonly #database: Database.Database;
  readonly #statements = new Map<string, Database.Statement>();
  #tick = 0;

  constructor(context: WriterContext, schema: string) {
    this.context = context;
    this.path = join(context.home, ".local", "share", "opencode", "opencode.db");
    this.sessionId = this.newId("ses");
    mkdirSync(dirname(this.path), { recursive: true });
    this.#database = new Database(this.path);
    this.#database.exec(`PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF; BEGIN IMMEDIATE; ${schema} COMMIT;`);
  }

  /** Ids hold a clock and a counter. Those of sessions count down. */
  newId(prefix: "ses" | "msg" | "prt" | "evt"): string {
    this.#tick = Math.max(this.#tick + 1, (this.context.now() % 2 ** 36) * 4096 + 1);
    const clock = prefix === "ses" ? ID_CLOCK - 1 - this.#tick : this.#tick;
    return `${prefix}_${clock.toString(16).padStart(12, "0")}${this.context.random.hex(14)}`;
  }

  batch(write: () => void): void {
    if (this.#database.inTransaction) write();
    else this.#database.transaction(write).immediate();
  }

  close(): void {
    this.#database.close();
  }

  protected prepare(sql: string): Database.Statement {
    const statement = this.#statements.get(sql) ?? this.#database.prepare(sql);
    this.#statements.set(sql, statement);
    return statement;
  }
}
