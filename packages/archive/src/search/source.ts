import { excerpt } from "@shepherd/base/excerpt";
import { oneLine } from "@shepherd/base/text";
import type { Role } from "@shepherd/protocol";
import type { Database } from "better-sqlite3";
import { compactToolResult } from "../present/compact.ts";
import { LOG_SPAN } from "../store/index-schema.ts";

/** More than a model takes in one message. Indexing a text needs over ten times its size in memory. */
const MOST_CHARS = 1_000_000;

/** Raise this when the mask or `text` changes, and every log is indexed again. */
const TEXT_VERSION = "text-2";

export interface SourceLog {
  logId: number;
  stamp: string;
  /** The id of its last message, or the start of its range. */
  tip: number;
}

export interface Heading {
  role: Role;
  at: number;
  live: number;
}

interface Body {
  role: Role;
  toolName: string | null;
  input: string | null;
  isError: number;
  text: string;
}

export function logIdOf(messageId: number): number {
  return Math.floor(messageId / LOG_SPAN);
}

/** `index.db` as search reads it: in short statements, so that its writer's checkpoints are never held up. */
export class Source {
  readonly #version;
  readonly #logs;
  readonly #revisions;
  readonly #after;
  readonly #before;
  readonly #heading;
  readonly #body;
  #seen: { version: unknown; logs: SourceLog[] } | undefined;

  constructor(db: Database) {
    this.#version = db.prepare("pragma data_version").pluck();
    this.#logs = db.prepare<[string], SourceLog>(
      `select id as logId, epoch || '/' || ? as stamp,
        max(id * ${LOG_SPAN}, coalesce((select max(id) from messages where id < (logs.id + 1) * ${LOG_SPAN}), 0)) as tip
      from logs order by id desc`,
    );
    this.#revisions = db.prepare<[number], { id: number; messageId: number }>(
      "select id, message_id as messageId from revisions where id > ? order by id",
    );
    const between = "select id, role, at, live from messages where id > ? and id <= ? order by id";
    this.#after = db.prepare<[number, number, number], Heading & { id: number }>(`${between} limit ?`);
    this.#before = db.prepare<[number, number, number], Heading & { id: number }>(`${between} desc limit ?`);
    this.#heading = db.prepare<[number], Heading>("select role, at, live from messages where id = ?");
    this.#body = db.prepare<[number], Body>(
      "select role, tool_name as toolName, input, is_error as isError, text from messages where id = ?",
    );
  }

  /** Newest first. */
  logs(): SourceLog[] {
    const version = this.#version.get();
    if (!this.#seen || this.#seen.version !== version) this.#seen = { version, logs: this.#logs.all(TEXT_VERSION) };
    return this.#seen.logs;
  }

  revisionsAfter(id: number) {
    return this.#revisions.all(id);
  }

  /** Messages with ids above `after` and up to `through`, from one end. */
  headings(after: number, through: number, from: "oldest" | "newest", limit: number) {
    return (from === "oldest" ? this.#after : this.#before).all(after, through, limit);
  }

  heading(messageId: number): Heading | undefined {
    return this.#heading.get(messageId);
  }

  /** What can be found of a message: masked and on one line; of a tool, its input and compact result. Empty for a notice. */
  text(messageId: number): string {
    const row = this.#body.get(messageId);
    if (!row || row.role === "notice") return "";
    if (row.role !== "tool_result") return oneLine(excerpt(row.text, MOST_CHARS));
    const result = compactToolResult(row.text, { ...row, isError: row.isError === 1 });
    return oneLine(`${excerpt(row.input ?? "", MOST_CHARS)} ${result.text}`);
  }
}
