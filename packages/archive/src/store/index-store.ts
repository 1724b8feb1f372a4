import { randomUUID } from "node:crypto";
import type { Ending, Entry, Ledger, LogLocation, LogSummary } from "@shepherd/agents";
import { codeOf } from "@shepherd/base/errors";
import { and, asc, between, desc, eq, gt, inArray, lt, ne, or, sql } from "drizzle-orm";
import { prepareBranchOf } from "./branch.ts";
import { rootCause } from "./health.ts";
import {
  discardedLogs,
  endings,
  identity,
  LOG_SPAN,
  type LogRow,
  logs,
  marks,
  messages,
  revisions,
} from "./index-schema.ts";
import { entryOf, LedgerStatements, SqliteLedger } from "./ledger.ts";
import type { Database } from "./open-database.ts";
import { EMPTY_POSITION } from "./position.ts";

const slot = sql.placeholder;
const ROWS_PER_DELETE = 2000;

/** Live entries strictly between two `seq`s, taken from one end. */
export interface Range {
  above?: number;
  below?: number;
  from: "oldest" | "newest";
  limit: number;
  notices: boolean;
}

const ON_BRANCH = sql`((live and +id <= ${slot("fork")}) or +id in (select value from json_each(${slot("hidden")})))`;

function preparePage(db: Database, order: typeof asc) {
  const wanted = or(sql`${slot("notices")}`, ne(messages.role, "notice"));
  return db
    .select()
    .from(messages)
    .where(and(gt(messages.id, slot("above")), lt(messages.id, slot("below")), ON_BRANCH, wanted))
    .orderBy(order(messages.id))
    .limit(slot("limit"))
    .prepare();
}

/** SQLite checks its pages but not their content, so a lost table or a garbled row is reported as ruin here. */
function orRuined<T>(read: () => T): T {
  try {
    return read();
  } catch (cause) {
    if (!(cause instanceof SyntaxError) && codeOf(rootCause(cause)) !== "SQLITE_ERROR") throw cause;
    throw Object.assign(new Error("The index does not hold what was written to it"), { code: "SQLITE_CORRUPT" });
  }
}

/** Reads and writes `index.db`. */
export class IndexStore {
  readonly #db: Database;
  readonly #statements: LedgerStatements;
  readonly #pages;
  readonly #endingsAfter;
  readonly #saveLog;
  readonly #branchOf;
  readonly #noteChange;

  constructor(db: Database) {
    this.#db = db;
    this.#statements = orRuined(() => new LedgerStatements(db));
    this.#branchOf = prepareBranchOf(db.$client);
    this.#noteChange = db.$client.prepare("replace into changes (conversation) values (?)");
    this.#pages = { oldest: preparePage(db, asc), newest: preparePage(db, desc) };
    this.#endingsAfter = db
      .select()
      .from(endings)
      .where(and(gt(endings.id, slot("above")), lt(endings.id, slot("below"))))
      .orderBy(desc(endings.id))
      .limit(slot("limit"))
      .prepare();
    this.#saveLog = db
      .update(logs)
      .set({
        location: sql`${slot("location")}`,
        checkpoint: sql`${slot("checkpoint")}`,
        summary: sql`${slot("summary")}`,
        tally: sql`${slot("tally")}`,
      })
      .where(eq(logs.id, slot("id")))
      .prepare();
  }

  find(key: string): LogRow | undefined {
    return orRuined(() => this.#db.select().from(logs).where(eq(logs.key, key)).get());
  }

  all(): Pick<LogRow, "id" | "key">[] {
    return this.#db.select({ id: logs.id, key: logs.key }).from(logs).all();
  }

  summaries(): { location: LogLocation; summary: LogSummary | null }[] {
    return this.#db.select({ location: logs.location, summary: logs.summary }).from(logs).all();
  }

  /** Runs one batch and stores the reader's new position with it: all of it or none. */
  commit(
    log: { key: string; location: LogLocation; row: LogRow | undefined },
    read: (ledger: Ledger) => { checkpoint: string; summary: LogSummary },
  ): LogRow {
    return this.#db.$client.transaction(() => {
      const restart = () => this.#restart(log.key, log.location);
      const ledger = new SqliteLedger(this.#statements, log.row ?? restart(), restart);
      const { checkpoint, summary } = read(ledger);
      const row = ledger.finish();
      this.#noteChange.run(row.id);
      const summaryJson = JSON.stringify(summary);
      const location = JSON.stringify(log.location);
      this.#saveLog.run({ id: row.id, location, checkpoint, summary: summaryJson, tally: JSON.stringify(row.tally) });
      // The reader goes on changing its summary, so the row gets a copy.
      return { ...row, location: log.location, checkpoint, summary: JSON.parse(summaryJson) };
    })();
  }

  entry(logId: number, seq: number): Entry | undefined {
    const row = this.#statements.get.get({ id: logId * LOG_SPAN + seq });
    return row && entryOf(row);
  }

  /** Oldest first, whichever end they are taken from. */
  entries(logId: number, { above = 0, below = LOG_SPAN, from, limit, notices }: Range, tip = LOG_SPAN - 1): Entry[] {
    const base = logId * LOG_SPAN;
    const { fork, hidden } = this.#branchOf(base, tip);
    const rows = this.#pages[from].all({
      ...{ above: base + above, below: base + Math.min(below, tip + 1), limit, notices: Number(notices) },
      ...{ fork: base + fork, hidden: JSON.stringify(hidden.map((seq) => base + seq)) },
    });
    return (from === "newest" ? rows.reverse() : rows).map(entryOf);
  }

  createdAt(): number {
    return this.#db.select().from(identity).get()?.createdAt ?? 0;
  }

  timeOf(logId: number, seq: number): number | undefined {
    const byId = eq(messages.id, logId * LOG_SPAN + seq);
    return this.#db.select({ at: messages.at }).from(messages).where(byId).get()?.at;
  }

  seqAt(logId: number, time: number): number {
    const earlier = and(between(messages.id, logId * LOG_SPAN, (logId + 1) * LOG_SPAN - 1), lt(messages.at, time + 1));
    const row = this.#db.select({ id: messages.id }).from(messages).where(earlier).orderBy(desc(messages.id)).get();
    return (row?.id ?? 0) % LOG_SPAN;
  }

  count(logId: number, tip: number) {
    const entries = this.entries(logId, { from: "oldest", limit: -1, notices: true }, tip);
    const latest = { ...EMPTY_POSITION.latest };
    for (const { role, seq } of entries) latest[role] = seq;
    return { latest, messageCount: entries.filter(({ role }) => role !== "notice").length };
  }

  countAll(logId: number): number {
    const all = and(between(messages.id, logId * LOG_SPAN, (logId + 1) * LOG_SPAN - 1), ne(messages.role, "notice"));
    return this.#db.select({ count: sql<number>`count(*)` }).from(messages).where(all).get()?.count ?? 0;
  }

  /** The latest `limit` of them (-1 for all), oldest first. */
  endingsAfter(logId: number, serial: number, limit: number): Ending[] {
    const base = logId * LOG_SPAN;
    const rows = orRuined(() => this.#endingsAfter.all({ above: base + serial, below: base + LOG_SPAN, limit }));
    return rows.map((row) => row.ending).reverse();
  }

  /** Takes a log out of sight at once. Its rows may be many, so `deleteDiscarded` removes them bit by bit. */
  discard(key: string): void {
    this.#db.$client.transaction(() => {
      const row = this.#db.delete(logs).where(eq(logs.key, key)).returning({ id: logs.id }).get();
      if (row) this.#noteChange.run(row.id);
      if (row) this.#db.insert(discardedLogs).values(row).run();
    })();
  }

  /** Returns false once nothing is left to delete. */
  deleteDiscarded(): boolean {
    const db = this.#db;
    const log = db.select().from(discardedLogs).limit(1).get();
    if (!log) return false;
    const [first, last] = [log.id * LOG_SPAN, (log.id + 1) * LOG_SPAN - 1];
    const deleted = [messages, marks, endings].some((table) => {
      const some = db
        .select({ id: table.id })
        .from(table)
        .where(between(table.id, first, last))
        .limit(ROWS_PER_DELETE);
      return db.delete(table).where(inArray(table.id, some)).run().changes > 0;
    });
    if (!deleted) {
      db.delete(revisions)
        .where(between(revisions.messageId, first, last))
        .run();
      db.delete(discardedLogs).where(eq(discardedLogs.id, log.id)).run();
    }
    return true;
  }

  #restart(key: string, location: LogLocation): LogRow {
    this.discard(key);
    const tally = { messages: 0, markRows: 0, latest: { user: 0, assistant: 0, tool_result: 0, notice: 0 } };
    return this.#db.insert(logs).values({ key, location, tally, epoch: randomUUID() }).returning().get();
  }
}
