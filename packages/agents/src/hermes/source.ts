// Reads one session's new rows, and tells the conversation's own from the copies that Hermes makes of them.
import { fit } from "../shared/reduce/fields.ts";
import type { Connection } from "../shared/sqlite/connection.ts";
import { FOLDER, IS_SUBAGENT, MESSAGE_TABLE, Message, SESSION_TABLE, Session } from "./tables.ts";

export interface Row {
  id: number;
  bytes: number;
  /** Undefined for a row that is damaged. */
  message: Message | undefined;
  /** A compaction writes a summary, and around it copies of the messages that it keeps. */
  compaction?: "summary" | "copy";
  /** For a prompt of a session that has a parent: the parent has it too. */
  isInParent?: boolean;
}

const PAGE_ROWS = 500;
/** A compaction keeps no more rows than this ahead of its summary. */
const MAX_KEPT_FIRST = 20;
/** The rows of one compaction are written within this many seconds, or keep the times of their originals. */
const SAME_WRITE = 0.02;
const HAS_COMPACTED = `SELECT 1 FROM ${MESSAGE_TABLE} WHERE session_id = ? AND active = 0 AND compacted = 1 LIMIT 1`;
const IS_SUMMARY =
  "(content LIKE '[CONTEXT COMPACTION %' OR content LIKE '[CONTEXT SUMMARY]:%' OR content LIKE '[PRIOR CONTEXT %')";

export class SessionRows {
  readonly #connection: Connection;
  readonly #id: string;

  constructor(connection: Connection, sessionId: string) {
    this.#connection = connection;
    this.#id = sessionId;
  }

  /** Working out a missing folder reads every session, so it is done only on request. */
  session(findsFolder: boolean): Session | undefined {
    const sql = `SELECT *, ${findsFolder ? FOLDER : "cwd"} AS cwd, ${IS_SUBAGENT} AS isSubagent FROM ${SESSION_TABLE} s WHERE id = ?`;
    return fit(Session, this.#connection.query(sql).get(this.#id));
  }

  has(rowId: number): boolean {
    return (
      this.#connection.query("SELECT 1 FROM messages WHERE id = ? AND session_id = ?").get(rowId, this.#id) !==
      undefined
    );
  }

  /** The ids of the session's rows after this one. All sessions share one sequence of ids. */
  idsAfter(rowId: number): number[] {
    // Reading all rows since then is quickest while they are few. Otherwise the index of sessions is.
    const newest = this.#connection.query<number>("SELECT max(id) FROM messages").pluck().get() ?? 0;
    const condition = newest - rowId < PAGE_ROWS ? "+session_id = ? AND id > ?" : "session_id = ? AND +id > ?";
    const sql = `SELECT id FROM messages WHERE ${condition} ORDER BY +id`;
    return this.#connection.query<number>(sql).pluck().all(this.#id, rowId);
  }

  /** The first of these rows, up to about `maxBytes`. `summaryAt` is the time of the last summary before them. */
  read(ids: number[], maxBytes: number, summaryAt: number, parentId: string | null): Row[] {
    const rows: Row[] = [];
    let bytes = 0;
    // A branch copies a summary too, but among rows that it has only once.
    const mayHaveCopies = this.#connection.query(HAS_COMPACTED).get(this.#id) !== undefined;
    for (const [index, id] of ids.slice(0, PAGE_ROWS).entries()) {
      if (bytes >= maxBytes) break;
      const row = this.#row(id);
      const { message } = row;
      if (message && row.compaction) summaryAt = message.timestamp;
      else if (
        message &&
        mayHaveCopies &&
        this.#isCopy(message, summaryAt, ids.slice(index + 1, index + 1 + MAX_KEPT_FIRST))
      )
        row.compaction = "copy";
      if (message?.role === "user" && parentId) row.isInParent = this.#hasPrompt(parentId, message);
      rows.push(row);
      bytes += row.bytes;
    }
    return rows;
  }

  #row(id: number): Row {
    const stored = this.#connection
      .query<{ isSummary: unknown }>(`SELECT *, ${IS_SUMMARY} AS isSummary FROM messages WHERE id = ?`)
      .get(id);
    const message = fit(Message, stored);
    const bytes = 1 + (message?.content?.length ?? 0) + (message?.tool_calls?.length ?? 0);
    return {
      id,
      bytes,
      message,
      ...(message?.role !== "tool" && stored?.isSummary === 1 && { compaction: "summary" }),
    };
  }

  #isCopy(message: Message, summaryAt: number, following: number[]): boolean {
    const { id, role, timestamp } = message;
    const isKeptAfter = timestamp <= summaryAt + SAME_WRITE;
    const sql = `SELECT 1 FROM messages WHERE id > ? AND id <= ? AND +session_id = ? AND timestamp <= ? AND ${IS_SUMMARY}`;
    const isCopy =
      isKeptAfter ||
      this.#connection.query(sql).get(id, following.at(-1) ?? 0, this.#id, timestamp + SAME_WRITE) !== undefined;
    // The prompt that set a compaction off may have been written for the first time with it.
    return isCopy && (role !== "user" || this.#hasPrompt(this.#id, message));
  }

  #hasPrompt(sessionId: string, { id, content }: Message): boolean {
    const sql = "SELECT 1 FROM messages WHERE session_id = ? AND id < ? AND role = 'user' AND content IS ?";
    return this.#connection.query(sql).get(sessionId, id, content ?? null) !== undefined;
  }
}
