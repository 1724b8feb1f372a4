import { readFileSync } from "node:fs";
import Database from "better-sqlite3";
import * as z from "zod";
import { attempt, parseAs } from "../locate/attempt.ts";
import { type FileCache, type Parser, realFolder } from "../locate/file-cache.ts";
import { type Session, sessionOf } from "../locate/locator.ts";

export type TitledSession = Session & { title: string };

const Row = z.object({
  id: z.string(),
  directory: z.string(),
  title: z.string(),
  parent: z.string().nullable(),
  createdAt: z.number(),
  activeAt: z.number().nullable(),
  midTurn: z.number().nullable(),
});

const SELECT = `
  SELECT s.id, s.directory, s.title, s.parent_id AS parent, s.time_created AS createdAt, m.time_updated AS activeAt,
    CASE WHEN json_valid(m.data) THEN m.data ->> '$.time.completed' IS NULL END AS midTurn
  FROM session s LEFT JOIN message m
    ON m.id = (SELECT id FROM message WHERE session_id = s.id ORDER BY time_created DESC, id DESC LIMIT 1)`;

function toSession(path: string, row: z.infer<typeof Row>): TitledSession {
  const session = sessionOf(row.id, {
    log: { kind: "opencode", path, sessionId: row.id },
    exists: true,
    folder: realFolder(row.directory),
    createdAt: row.createdAt,
    activeAt: Math.max(row.createdAt, row.activeAt ?? 0),
    origin: row.parent ? "subagent" : "unknown",
    midTurn: row.midTurn === 1,
  });
  return { ...session, title: row.title };
}

/** The sessions in one database. Answers are kept until something is committed to it. */
export class SessionTable {
  readonly #path: string;
  readonly #cache: FileCache;
  readonly #answers = new Map<string, TitledSession[]>();
  #open: { database: Database.Database; inode: number } | null = null;
  #since = Number.POSITIVE_INFINITY;
  #version: unknown;
  #checkedIn: number | undefined;

  constructor(path: string, cache: FileCache) {
    this.#path = path;
    this.#cache = cache;
  }

  byId(id: string): TitledSession | undefined {
    return this.#select("s.id = ?", id)[0];
  }

  /** No index serves this, so all folders share one query. */
  updatedSince(folder: string, since: number): TitledSession[] {
    this.#since = Math.min(this.#since, since);
    const recent = this.#select("s.parent_id IS NULL AND s.time_updated >= ?", this.#since);
    return recent.filter((session) => session.folder === folder && session.activeAt >= since);
  }

  /** Enough of them to tell one from several. It reads every session, so ask only when a title changes. */
  titled(folder: string, start: string): TitledSession[] {
    return this.#select("s.directory = ? AND s.parent_id IS NULL AND instr(s.title, ?) = 1 LIMIT 8", folder, start);
  }

  close(): void {
    this.#open?.database.close();
    this.#open = null;
    this.#version = undefined;
    this.#answers.clear();
  }

  #select(condition: string, ...values: (string | number)[]): TitledSession[] {
    const database = this.#refresh();
    const key = `${condition} ${values.join("\0")}`;
    const answer =
      this.#answers.get(key) ??
      attempt(() => database?.prepare(`${SELECT} WHERE ${condition}`).all(...values))?.flatMap((row) => {
        const { data } = Row.safeParse(row);
        return data ? toSession(this.#path, data) : [];
      });
    if (answer) this.#answers.set(key, answer);
    return answer ?? [];
  }

  #refresh(): Database.Database | undefined {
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
  return toSession(path, { ...file, parent: file.parentID ?? null, createdAt: created, activeAt: updated, midTurn: 0 });
};
