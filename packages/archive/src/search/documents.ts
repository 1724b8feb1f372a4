import type { Role } from "@shepherd/protocol";
import type { Database } from "better-sqlite3";
import { LOG_SPAN } from "../store/index-schema.ts";
import { fold } from "./fold.ts";
import type { sources } from "./search-schema.ts";
import { logIdOf } from "./source.ts";
import { columnsOf } from "./trigrams.ts";

/** A millisecond with more messages than this spills into the next. */
export const IDS_PER_MS = 1024;
/** The year 2109. Ids stay exact as JavaScript numbers whatever time a log claims. */
const LATEST_MS = 2 ** 42;

export type Progress = typeof sources.$inferSelect;

export interface Document {
  messageId: number;
  role: Role;
  at: number;
  text: string;
}

export interface Candidate {
  id: number;
  messageId: number;
  at: number;
}

/** Reads and writes `search.db`. */
export class Documents {
  readonly #db: Database;
  readonly #statements;

  constructor(db: Database) {
    this.#db = db;
    const candidate = "select id, message_id as messageId, at";
    this.#statements = {
      progress: db.prepare<[], Progress>("select log_id as logId, stamp, through, revision from sources"),
      saveProgress: db.prepare<[Progress]>("replace into sources values (@logId, @stamp, @through, @revision)"),
      dropProgress: db.prepare<[number]>("delete from sources where log_id = ?"),
      taken: db.prepare<[number]>("select 1 from documents where id = ?"),
      endOfRun: db
        .prepare<[number], number>(
          "select id from documents d where id >= ? and not exists (select 1 from documents where id = d.id + 1) order by id limit 1",
        )
        .pluck(),
      add: db.prepare<[number, number, number, string]>("insert into documents values (?, ?, ?, ?)"),
      addTrigrams: db.prepare(
        "insert into trigrams (rowid, text, short, role, log) values (?, @text, @short, @role, @log)",
      ),
      remove: db
        .prepare<[number, number, number], number>(
          "delete from documents where id in (select id from documents where message_id between ? and ? limit ?) returning id",
        )
        .pluck(),
      removeTrigrams: db.prepare<[number]>("delete from trigrams where rowid = ?"),
      matching: db.prepare<[string, bigint], Candidate>(
        `${candidate} from trigrams cross join documents on id = trigrams.rowid
        where trigrams match ? and trigrams.rowid < ? order by trigrams.rowid desc`,
      ),
      any: db.prepare<[number], Candidate>(`${candidate} from documents where id < ? order by id desc`),
      text: db.prepare<[number], string>("select text from documents where id = ?").pluck(),
    };
  }

  transaction<Result>(work: () => Result): Result {
    return this.#db.transaction(work)();
  }

  progress(): Map<number, Progress> {
    return new Map(this.#statements.progress.all().map((row) => [row.logId, row]));
  }

  saveProgress(progress: Progress): void {
    this.#statements.saveProgress.run(progress);
  }

  add(batch: Document[]): void {
    const { taken, endOfRun, add, addTrigrams } = this.#statements;
    let id = 0;
    // FTS5 starts a new segment whenever an id is lower than the one before.
    for (const { messageId, role, at, text } of batch.toSorted((a, b) => a.at - b.at)) {
      id = Math.max(id + 1, Math.min(Math.floor(at), LATEST_MS) * IDS_PER_MS);
      if (taken.get(id)) id = (endOfRun.get(id) ?? id) + 1;
      add.run(id, messageId, at, text);
      addTrigrams.run(BigInt(id), columnsOf(fold(text), role, logIdOf(messageId)));
    }
  }

  /** Removes up to `limit` of the messages from `first` to `last`, and says how many. */
  remove(first: number, last = first, limit = 1): number {
    const ids = this.#statements.remove.all(first, last, limit);
    for (const id of ids.sort((a, b) => a - b)) this.#statements.removeTrigrams.run(id);
    return ids.length;
  }

  /** Removes up to `limit` of a log's messages, and with the last of them its progress. */
  forget(logId: number, limit: number): void {
    const removed = this.remove(logId * LOG_SPAN, (logId + 1) * LOG_SPAN - 1, limit);
    if (removed < limit) this.#statements.dropProgress.run(logId);
  }

  /** Newest first, from below the id `below`. */
  candidates(query: string | undefined, below: number): Iterable<Candidate> {
    if (query === undefined) return this.#statements.any.iterate(below);
    // A number is bound as a float, and FTS5 narrows its walk only by an integer.
    return this.#statements.matching.iterate(query, BigInt(below));
  }

  text(id: number): string {
    return this.#statements.text.get(id) ?? "";
  }
}
