import { readFileSync } from "node:fs";
import { parseAs } from "@shepherd/base/attempt";
import { codeOf } from "@shepherd/base/errors";
import type Database from "better-sqlite3";
import * as z from "zod";
import { type FileCache, type Parser, realFolder } from "../shared/locate/file-cache.ts";
import { type Session, sessionOf } from "../shared/locate/locator.ts";
import { DatabaseCache } from "../shared/sqlite/database-cache.ts";
import { type Layout, latestCopies, tablesOf } from "./tables.ts";

export type TitledSession = Session & { title: string };

const Row = z.object({
  id: z.string(),
  directory: z.string(),
  title: z.string(),
  parent: z.string().nullable(),
  createdAt: z.number(),
  updatedAt: z.number(),
  activeAt: z.number().nullable(),
  midTurn: z.number().nullable(),
});

function selectFrom(sessions: string, { major, messages, order }: Layout): string {
  const isSpoken = major === 1 ? "true" : "m.type IN ('user', 'assistant')";
  return `
    SELECT s.id, s.directory, coalesce(s.title, '') AS title, s.parent_id AS parent, s.time_created AS createdAt,
      s.time_updated AS updatedAt, m.time_updated AS activeAt,
      CASE WHEN ${isSpoken} AND json_valid(m.data) THEN m.data ->> '$.time.completed' IS NULL END AS midTurn
    FROM ${sessions} s LEFT JOIN ${messages} m
      ON m.id = (SELECT id FROM ${messages} WHERE session_id = s.id ORDER BY ${order} DESC, id DESC LIMIT 1)`;
}

function toSession(kind: string, path: string, row: Omit<z.infer<typeof Row>, "updatedAt">): TitledSession {
  const session = sessionOf(row.id, {
    log: { kind, path, sessionId: row.id },
    exists: true,
    folder: realFolder(row.directory),
    createdAt: row.createdAt,
    activeAt: Math.max(row.createdAt, row.activeAt ?? 0),
    origin: row.parent ? "subagent" : "unknown",
    midTurn: row.midTurn === 1,
  });
  return { ...session, title: row.title };
}

/** The sessions in one database. */
export class SessionTable {
  readonly #kind: string;
  readonly #path: string;
  readonly #rows: DatabaseCache<TitledSession>;
  #since = Number.POSITIVE_INFINITY;

  constructor(kind: string, path: string, cache: FileCache) {
    this.#kind = kind;
    this.#path = path;
    this.#rows = new DatabaseCache(path, cache);
  }

  byId(id: string): TitledSession | undefined {
    return this.#select("s.id = ?", id)[0];
  }

  /** No index serves this, so all panes share one query. */
  activeSince(since: number): TitledSession[] {
    this.#since = Math.min(this.#since, since);
    const recent = this.#select("s.parent_id IS NULL AND s.time_updated >= ?", this.#since);
    return recent.filter((session) => session.activeAt >= since);
  }

  /** Whether it may hold sessions that cannot be read. */
  get hasUnknownShape(): boolean {
    const { database } = this.#rows;
    try {
      return database !== undefined && tablesOf(database).hasUnknownShape;
    } catch (error) {
      return /^SQLITE_(NOTADB|CORRUPT)/.test(codeOf(error) ?? "");
    }
  }

  /** Enough of them to tell one from several. It reads every session, so ask only when a title changes. */
  titled(folder: string, start: string): TitledSession[] {
    return this.#select("s.directory = ? AND s.parent_id IS NULL AND instr(s.title, ?) = 1 LIMIT 8", folder, start);
  }

  /** Whether there is a database, and no session in it has a title that begins so. */
  lacksTitle(start: string): boolean {
    return this.#select("instr(s.title, ?) = 1 LIMIT 1", start).length === 0 && this.#rows.database !== undefined;
  }

  close(): void {
    this.#rows.close();
  }

  #select(condition: string, ...values: (string | number)[]): TitledSession[] {
    return this.#rows.rows(`${condition} ${values.join("\0")}`, (database) => this.#query(database, condition, values));
  }

  #query(database: Database.Database, condition: string, values: (string | number)[]): TitledSession[] {
    const rows = tablesOf(database).sessions.flatMap(({ name, layout }) =>
      layout ? database.prepare(`${selectFrom(name, layout)} WHERE ${condition}`).all(...values) : [],
    );
    const copies = rows.flatMap((row) => Row.safeParse(row).data ?? []);
    return latestCopies(copies).map((row) => toSession(this.#kind, this.#path, row));
  }
}

const SessionFile = z.object({
  id: z.string(),
  directory: z.string(),
  title: z.string().default(""),
  parentID: z.string().nullish(),
  time: z.object({ created: z.number(), updated: z.number() }),
});

/** A session of the releases before 1.2, which keep a tree of JSON files. */
export const describeSessionFile: Parser<TitledSession | null> = (path) => {
  const file = parseAs(SessionFile, readFileSync(path, "utf8"));
  if (!file) return null;
  const { created, updated } = file.time;
  return toSession("opencode", path, {
    ...file,
    parent: file.parentID ?? null,
    createdAt: created,
    activeAt: updated,
    midTurn: 0,
  });
};
