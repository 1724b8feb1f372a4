import type { Ending, Entry, Ledger } from "@shepherd/agents";
import { Role } from "@shepherd/protocol";
import { and, desc, eq, gt, lt, sql } from "drizzle-orm";
import { LOG_SPAN, type LogRow, marks, messages } from "./index-schema.ts";
import type { Database } from "./open-database.ts";

const slot = sql.placeholder;

export function entryOf({ id, ...columns }: typeof messages.$inferSelect): Entry & { live: boolean } {
  return { ...columns, seq: id % LOG_SPAN };
}

/** Prepared once for all logs. Those that run for every record bypass drizzle, whose mapping would add a quarter. */
export class LedgerStatements {
  readonly put;
  readonly putMarks;
  readonly putEnding;
  readonly noteRevision;
  readonly get;
  readonly hide;
  readonly show;
  readonly latestOf;
  readonly marksWith;

  constructor(db: Database) {
    this.put = db.$client.prepare(
      "replace into messages (id, previous, live, role, at, is_error, tool_name, input, text) values (?,?,?,?,?,?,?,?,?)",
    );
    this.putMarks = db.$client.prepare("insert into marks (id, notes) values (?,?)");
    this.putEnding = db.$client.prepare("replace into endings (id, ending) values (?,?)");
    this.noteRevision = db.$client.prepare("replace into revisions (message_id) values (?)");

    const byId = eq(messages.id, slot("id"));
    const liveInRange = and(gt(messages.id, slot("above")), lt(messages.id, slot("below")), eq(messages.live, true));
    const role = { role: messages.role };
    this.get = db.select().from(messages).where(byId).prepare();
    this.hide = db.update(messages).set({ live: false }).where(liveInRange).returning(role).prepare();
    this.show = db
      .update(messages)
      .set({ live: true })
      .where(and(byId, eq(messages.live, false)))
      .returning(role)
      .prepare();
    this.latestOf = db
      .select({ id: messages.id })
      .from(messages)
      .where(and(liveInRange, eq(messages.role, slot("role"))))
      .orderBy(desc(messages.id))
      .limit(1)
      .prepare();
    this.marksWith = db
      .select()
      .from(marks)
      .where(and(gt(marks.id, slot("above")), lt(marks.id, slot("below")), sql`instr(notes, ${slot("note")})`))
      .orderBy(desc(marks.id))
      .limit(1)
      .prepare();
  }
}

/** The ledger of one log, for the length of one transaction. */
export class SqliteLedger implements Ledger {
  readonly #statements: LedgerStatements;
  readonly #restart: () => LogRow;
  #row: LogRow;
  /** This batch's notes, as `[key, value]` pairs. */
  #notes: [string, number][] = [];

  constructor(statements: LedgerStatements, row: LogRow, restart: () => LogRow) {
    this.#statements = statements;
    this.#restart = restart;
    // The caller's row must stay as it was if the transaction fails.
    this.#row = { ...row, tally: structuredClone(row.tally) };
  }

  append(entry: Entry): void {
    this.#put(entry, true);
    this.#count(entry.role, entry.seq);
  }

  revise(entry: Entry): void {
    const old = this.get(entry.seq);
    if (!old) return;
    this.#put(entry, old.live);
    this.#statements.noteRevision.run(this.#base + entry.seq);
    if (!old.live || old.role === entry.role) return;
    this.#uncount([old], entry.seq, entry.seq);
    this.#count(entry.role, entry.seq);
  }

  get(seq: number): (Entry & { live: boolean }) | undefined {
    const row = this.#statements.get.get({ id: this.#base + seq });
    return row && entryOf(row);
  }

  hideAfter(seq: number): void {
    const tip = Math.max(...Object.values(this.#row.tally.latest));
    this.#uncount(this.#statements.hide.all({ above: this.#base + seq, below: this.#base + tip + 1 }), seq + 1, tip);
  }

  show(seq: number): void {
    const shown = this.#statements.show.get({ id: this.#base + seq });
    if (shown) this.#count(shown.role, seq);
  }

  remember(key: string, value: number): void {
    this.#notes.push([key, value]);
  }

  recall(key: string): number | undefined {
    const find = (notes: [string, number][]) => notes.findLast((note) => note[0] === key)?.[1];
    const recent = find(this.#notes);
    if (recent !== undefined) return recent;
    const range = { above: this.#base, below: this.#base + LOG_SPAN };
    const row = this.#statements.marksWith.get({ ...range, note: `[${JSON.stringify(key)},` });
    return row && find(JSON.parse(row.notes));
  }

  seal(ending: Ending): void {
    this.#statements.putEnding.run(this.#base + ending.serial, JSON.stringify(ending));
  }

  clear(): void {
    this.#row = this.#restart();
    this.#notes = [];
  }

  /** Writes what is still held, and gives the log's row as it now stands. */
  finish(): LogRow {
    if (this.#notes.length > 0) {
      this.#statements.putMarks.run(this.#base + ++this.#row.tally.markRows, JSON.stringify(this.#notes));
    }
    return this.#row;
  }

  get #base(): number {
    return this.#row.id * LOG_SPAN;
  }

  #put({ seq, previous, role, at, isError, toolName, input, text }: Entry, live: boolean): void {
    this.#statements.put.run(this.#base + seq, previous, +live, role, at, +isError, toolName, input, text);
  }

  #count(role: Role, seq: number): void {
    const { tally } = this.#row;
    if (role !== "notice") tally.messages++;
    if (seq > tally.latest[role]) tally.latest[role] = seq;
  }

  /** Takes the rows, which lay from `first` to `last`, out of the tally. */
  #uncount(rows: { role: Role }[], first: number, last: number): void {
    const { tally } = this.#row;
    tally.messages -= rows.filter((row) => row.role !== "notice").length;
    for (const role of Role.options) {
      if (tally.latest[role] < first || tally.latest[role] > last) continue;
      const earlier = this.#statements.latestOf.get({ above: this.#base, below: this.#base + first, role });
      tally.latest[role] = (earlier?.id ?? 0) % LOG_SPAN;
    }
  }
}
