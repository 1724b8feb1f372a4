import { codeOf } from "@shepherd/protocol/errors";
import { parseObject } from "../reduce/fields.ts";
import { MAX_LINE_BYTES } from "../tail/tail.ts";
import { Connection } from "./connection.ts";
import { Session } from "./records.ts";
import type { MessageKey, Row, Store } from "./store.ts";

const KEYS = "SELECT time_created AS created, id FROM message WHERE session_id = ?";
/** A row has the same limit as a line of any other log. */
const ROW = `id, iif(octet_length(data) <= ${MAX_LINE_BYTES}, CAST(data AS TEXT), '') AS data`;

interface StoredRow {
  id: string;
  data: string;
}

export class DatabaseStore implements Store {
  readonly files: string[];
  readonly #sessionId: string;
  #connection: Connection | undefined;

  constructor(path: string, sessionId: string) {
    // A commit touches only the write-ahead log.
    this.files = [path, `${path}-wal`];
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
    if (!this.#connection?.hasSessions()) return undefined;
    const sql = "SELECT id, title, version, revert, time_created AS created FROM session WHERE id = ?";
    const row = this.#query<{ revert: unknown; created: unknown }>(sql).get(this.#sessionId);
    if (!row) return undefined;
    const revert = typeof row.revert === "string" ? parseObject(row.revert) : undefined;
    return Session.parse({ ...row, revert, time: { created: row.created } });
  }

  keysFrom(key: MessageKey | null, limit: number): MessageKey[] {
    const sql = `${KEYS} AND (time_created, id) >= (?, ?) ORDER BY time_created, id LIMIT ?`;
    return this.#query<MessageKey>(sql).all(
      this.#sessionId,
      key?.created ?? Number.MIN_SAFE_INTEGER,
      key?.id ?? "",
      limit,
    );
  }

  keyBefore({ created, id }: MessageKey): MessageKey | undefined {
    const sql = `${KEYS} AND (time_created, id) < (?, ?) ORDER BY time_created DESC, id DESC LIMIT 1`;
    return this.#query<MessageKey>(sql).get(this.#sessionId, created, id);
  }

  keyOf(id: string): MessageKey | undefined {
    return this.#query<MessageKey>(`${KEYS} AND id = ?`).get(this.#sessionId, id);
  }

  count(): number {
    return this.#query<number>("SELECT count(*) FROM message WHERE session_id = ?").pluck().get(this.#sessionId) ?? 0;
  }

  message(id: string): Row {
    return toRow(this.#query<StoredRow>(`SELECT ${ROW} FROM message WHERE id = ?`).get(id) ?? { id, data: "" });
  }

  parts(messageId: string): Row[] {
    return this.#query<StoredRow>(`SELECT ${ROW} FROM part WHERE message_id = ? ORDER BY id`).all(messageId).map(toRow);
  }

  stamp(messageId: string): string {
    const sizes = "count(*) || ':' || total(time_updated) || ':' || total(octet_length(data))";
    const sql = `SELECT (SELECT ${sizes} FROM message WHERE id = ?) || ':' || ${sizes} FROM part WHERE message_id = ?`;
    return this.#query<string>(sql).pluck().get(messageId, messageId) ?? "";
  }

  close(): void {
    this.#connection?.release();
    this.#connection = undefined;
  }

  #query<Result>(sql: string) {
    if (!this.#connection) throw new Error("the reader was closed");
    return this.#connection.query<Result>(sql);
  }
}

function toRow({ id, data }: StoredRow): Row {
  return { id, data: parseObject(data), bytes: data.length };
}

function unlessBusy(error: unknown): undefined {
  if (codeOf(error)?.startsWith("SQLITE_BUSY")) return undefined;
  throw error;
}

/** The conversations in a database, newest first, without those of subagents. Undefined if it is not OpenCode's. */
export async function listSessions(
  path: string,
): Promise<{ id: string; title: string; directory: string }[] | undefined> {
  const connection = Connection.acquire(path);
  try {
    if (!(await connection.version()) || !connection.hasSessions()) return undefined;
    const sql = "SELECT id, title, directory FROM session WHERE parent_id IS NULL ORDER BY time_updated DESC";
    return connection.query<{ id: string; title: string; directory: string }>(sql).all();
  } finally {
    connection.release();
  }
}
