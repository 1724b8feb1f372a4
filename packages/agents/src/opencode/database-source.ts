import { ShepherdError } from "@shepherd/base/errors";
import type { ListedSession } from "../agent-logs.ts";
import { parseObject } from "../shared/reduce/fields.ts";
import { LONG_LINE_BYTES, LongLine } from "../shared/reduce/long-line.ts";
import { Connection, isBusy, withDatabase } from "../shared/sqlite/connection.ts";
import { MAX_LINE_BYTES } from "../shared/tail/tail.ts";
import { Session } from "./records.ts";
import type { MessageKey, Row, SessionSource } from "./source.ts";
import { type Layout, latestCopies, latestCopy, tablesOf } from "./tables.ts";

/** A row has the same limits as a line of any other log. A long one is taken as bytes, which need less memory. */
const DATA = `CASE WHEN octet_length(data) <= ${LONG_LINE_BYTES} THEN CAST(data AS TEXT)
  WHEN octet_length(data) <= ${MAX_LINE_BYTES} THEN CAST(data AS BLOB) ELSE '' END AS data`;
const SIZES = "count(*) || ':' || total(time_updated) || ':' || total(octet_length(data))";

interface StoredRow {
  id: string;
  data: string | Buffer;
}

export class DatabaseSource implements SessionSource {
  readonly files: string[];
  readonly #path: string;
  readonly #sessionId: string;
  #connection: Connection | undefined;
  #chosen: { layout: Layout; hasParts: boolean } | undefined;

  constructor(path: string, sessionId: string) {
    // A commit touches only the write-ahead log.
    this.files = [path, `${path}-wal`];
    this.#path = path;
    this.#sessionId = sessionId;
    this.#connection = Connection.acquire(path);
  }

  async version(): Promise<string | undefined> {
    return this.#connection?.version().catch(unlessBusy);
  }

  async snapshot<T>(read: () => T): Promise<T | undefined> {
    try {
      return this.#connection?.transaction(read);
    } catch (error) {
      return unlessBusy(error);
    }
  }

  session(): Session | undefined {
    const tables = tablesOf(this.#open.database);
    const copies = tables.sessions.flatMap((table) =>
      this.#open
        .query<{ updatedAt: number }>(`SELECT ${table.updatedAt} AS updatedAt FROM ${table.name} WHERE id = ?`)
        .all(this.#sessionId)
        .map(({ updatedAt }) => ({ ...table, updatedAt })),
    );
    const copy = latestCopy(copies);
    if (!copy?.layout) {
      if (tables.hasUnknownShape) throw unknownTables(this.#path);
      return undefined;
    }
    const { layout, name, updatedAt } = copy;
    this.#chosen = { layout, hasParts: tables.names.has(layout.parts) };
    const sql = `SELECT id, title, directory, parent_id AS parentID, version, revert, time_created AS created FROM ${name} WHERE id = ?`;
    const row = this.#open.query<{ revert: unknown; created: unknown }>(sql).get(this.#sessionId);
    const revert = typeof row?.revert === "string" ? parseObject(row.revert) : undefined;
    return Session.parse({ ...row, revert, major: layout.major, time: { created: row?.created, updated: updatedAt } });
  }

  keysFrom(key: MessageKey | null, limit: number): MessageKey[] {
    const { order } = this.#layout;
    const start = [key?.order ?? Number.MIN_SAFE_INTEGER, key?.id ?? ""];
    return this.#keys(`(${order}, id) >= (?, ?) ORDER BY ${order}, id LIMIT ?`, ...start, limit);
  }

  keyBefore(key: MessageKey): MessageKey | undefined {
    const { order } = this.#layout;
    return this.#keys(`(${order}, id) < (?, ?) ORDER BY ${order} DESC, id DESC LIMIT 1`, key.order, key.id)[0];
  }

  keyOf(id: string): MessageKey | undefined {
    return this.#keys("id = ?", id)[0];
  }

  count(): number {
    const sql = `SELECT count(*) FROM ${this.#layout.messages} WHERE session_id = ?`;
    return this.#open.query<number>(sql).pluck().get(this.#sessionId) ?? 0;
  }

  message(id: string): Row {
    const { major, messages } = this.#layout;
    const sql = `SELECT id, ${DATA}${major === 2 ? ", type" : ""} FROM ${messages} WHERE id = ?`;
    const stored = this.#open.query<StoredRow & { type?: string }>(sql).get(id);
    const row = toRow(stored ?? { id, data: "" });
    // Version 2 keeps a message's type in a column, and puts it among the other fields in an export.
    if (row.data && major === 2) row.data.type = stored?.type;
    return row;
  }

  parts(messageId: string): Row[] {
    if (!this.#chosen?.hasParts) return [];
    const { parts, partOrder } = this.#layout;
    const sql = `SELECT ${partOrder} AS id, ${DATA} FROM ${parts} WHERE message_id = ? ORDER BY ${partOrder}`;
    return this.#open.query<StoredRow>(sql).all(messageId).map(toRow);
  }

  stamp(messageId: string): string {
    const { messages, parts } = this.#layout;
    const sizes = (rows: string) => this.#open.query<string>(`SELECT ${SIZES} FROM ${rows} = ?`).pluck().get(messageId);
    return `${sizes(`${messages} WHERE id`)} ${this.#chosen?.hasParts && sizes(`${parts} WHERE message_id`)}`;
  }

  bytesOf(messageId: string): number {
    const { messages, parts } = this.#layout;
    const bytes = (rows: string) =>
      this.#open.query<number>(`SELECT total(octet_length(data)) FROM ${rows} = ?`).pluck().get(messageId) ?? 0;
    return bytes(`${messages} WHERE id`) + (this.#chosen?.hasParts ? bytes(`${parts} WHERE message_id`) : 0);
  }

  cutOffAt(sessionId: string): number | undefined {
    const { messages, order } = this.#layout;
    const last = `SELECT time_updated, data FROM ${messages} WHERE session_id = ? ORDER BY ${order} DESC LIMIT 1`;
    const sql = `SELECT time_updated FROM (${last}) WHERE json_valid(data) AND data ->> '$.error.type' = 'aborted'`;
    return this.#open.query<number>(sql).pluck().get(sessionId);
  }

  close(): void {
    this.#connection?.release();
    this.#connection = undefined;
  }

  get #open(): Connection {
    if (!this.#connection) throw new Error("the reader was closed");
    return this.#connection;
  }

  get #layout(): Layout {
    if (!this.#chosen) throw new Error("no session was found");
    return this.#chosen.layout;
  }

  #keys(condition: string, ...values: (string | number)[]): MessageKey[] {
    const { order, messages } = this.#layout;
    const sql = `SELECT ${order} AS "order", id FROM ${messages} WHERE session_id = ? AND ${condition}`;
    return this.#open.query<MessageKey>(sql).all(this.#sessionId, ...values);
  }
}

function toRow({ id, data }: StoredRow): Row {
  if (typeof data === "string") return { id, data: parseObject(data), bytes: data.length };
  const longLine = new LongLine(data);
  return { id, data: parseObject(longLine.json), bytes: data.length, longLine };
}

function unlessBusy(error: unknown): undefined {
  if (isBusy(error)) return undefined;
  throw error;
}

export function unknownTables(path: string): ShepherdError {
  const message = `${path} keeps sessions in a format that Shepherd cannot read. Update Shepherd, or report the agent's version.`;
  return new ShepherdError("unknown_format", message);
}

/** The conversations in a database, newest first, without those of subagents. Undefined if it is not OpenCode's. */
export async function listSessions(
  path: string,
  isOwn = (_tables: Set<string>) => true,
): Promise<ListedSession[] | undefined> {
  return withDatabase(path, (connection) => {
    const { sessions, names, hasUnknownShape } = tablesOf(connection.database);
    const readable = sessions.filter(({ layout }) => layout);
    if (readable.length === 0 || !isOwn(names)) return undefined;
    const columns = "id, coalesce(title, 'Untitled') AS title, directory, time_updated AS updatedAt";
    const copies = readable.flatMap(({ name }) =>
      connection.query<ListedSession>(`SELECT ${columns} FROM ${name} WHERE parent_id IS NULL`).all(),
    );
    if (copies.length === 0 && hasUnknownShape) throw unknownTables(path);
    return latestCopies(copies).sort((a, b) => b.updatedAt - a.updatedAt);
  });
}
