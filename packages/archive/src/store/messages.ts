import type { Entry, Pieces } from "@shepherd/agents/model";
import type { Role } from "@shepherd/protocol";
import { and, asc, count, desc, eq, lte, ne, or, sql } from "drizzle-orm";
import { prepareBranchOf } from "./branch.ts";
import { type Counts, messages, revisions } from "./index-schema.ts";
import type { LongTexts } from "./long-texts.ts";
import type { Database } from "./open-database.ts";
import { baseOf, ID_SPAN } from "./row-ids.ts";
import { inRange, param, prepareReplace, rangeOf } from "./statements.ts";
import type { Place, TextBlocks } from "./text-blocks.ts";

/** The messages of a branch strictly between two `seq`s, taken from one end. */
export interface Range {
  above?: number;
  below?: number;
  from: "oldest" | "newest";
  limit: number;
  notices: boolean;
}

export interface MessageRow extends Entry {
  live: boolean;
  omittedChars: number | null;
}

/** What can be read of a message without its text. */
export type Heading = Pick<MessageRow, "seq" | "previous" | "live" | "role" | "at">;

const SEQ = sql<number>`${messages.id} % ${sql.raw(`${ID_SPAN}`)}`;
const { previous, live, role, at, isError, toolName, input, text, omittedChars, place } = messages;
const HEADING = { seq: SEQ, previous, live, role, at };
const WHOLE_ROW = { ...HEADING, isError, toolName, input, text, omittedChars, place };
const IN_RANGE = inRange(messages.id);
const BY_ID = eq(messages.id, param("id"));

export function noCounts(): Counts {
  return { messages: 0, latest: { user: 0, assistant: 0, tool_result: 0, notice: 0 } };
}

export function addToCounts(counts: Counts, { role, seq }: Pick<Entry, "role" | "seq">): void {
  if (role !== "notice") counts.messages++;
  if (seq > counts.latest[role]) counts.latest[role] = seq;
}

export function tipOf({ latest }: Pick<Counts, "latest">): number {
  return Math.max(latest.user, latest.assistant, latest.tool_result, latest.notice);
}

function prepareAll(db: Database) {
  const headings = () => db.select(HEADING).from(messages);
  const onBranch = sql`((${live} and ${SEQ} <= ${param("fork")}) or ${SEQ} in (select value from json_each(${param("hidden")})))`;
  const isShown = and(IN_RANGE, onBranch, or(sql`${param("notices")}`, ne(role, "notice")));
  const page = (order: typeof asc) =>
    db.select(WHOLE_ROW).from(messages).where(isShown).orderBy(order(messages.id)).limit(param("limit")).prepare();
  const newest = (...conditions: Parameters<typeof and>) =>
    headings()
      .where(and(IN_RANGE, ...conditions))
      .orderBy(desc(messages.id))
      .prepare();
  return {
    put: prepareReplace(db, messages),
    get: db.select(WHOLE_ROW).from(messages).where(BY_ID).prepare(),
    first: headings().where(IN_RANGE).orderBy(messages.id).prepare(),
    firstPrompt: db
      .select({ text, place })
      .from(messages)
      // With parameters here, SQLite would compile the statement anew for each run.
      .where(and(IN_RANGE, sql`${live} and ${role} = 'user'`))
      .orderBy(messages.id)
      .prepare(),
    pages: { oldest: page(asc), newest: page(desc) },
    newest: newest(),
    newestBy: newest(lte(at, param("time"))),
    newestLive: newest(eq(live, true), eq(role, param("role"))),
    count: db
      .select({ count: count() })
      .from(messages)
      .where(and(IN_RANGE, ne(role, "notice")))
      .prepare(),
    hide: db
      .update(messages)
      .set({ live: false })
      .where(and(IN_RANGE, eq(live, true)))
      .returning(HEADING)
      .prepare(),
    show: db.update(messages).set({ live: true }).where(BY_ID).returning(HEADING).prepare(),
    noteRevision: db.$client.prepare<[number]>("replace into revisions (message_id) values (?)"),
    revision: db
      .select()
      .from(revisions)
      .where(eq(revisions.messageId, param("id")))
      .prepare(),
    branchOf: prepareBranchOf(db.$client),
  };
}

/** The table of messages. Every method takes the number of a conversation first. */
export class Messages {
  readonly #statements: ReturnType<typeof prepareAll>;
  readonly #longTexts: LongTexts;
  readonly #blocks: TextBlocks;

  constructor(db: Database, longTexts: LongTexts, blocks: TextBlocks) {
    this.#statements = prepareAll(db);
    this.#longTexts = longTexts;
    this.#blocks = blocks;
  }

  get(conversation: number, seq: number): MessageRow | undefined {
    const row = this.#statements.get.get({ id: baseOf(conversation) + seq });
    return row && this.#withText(conversation, row);
  }

  wholeText(conversation: number, { seq, text, omittedChars }: MessageRow): string {
    return (omittedChars && this.#longTexts.get({ ownerId: baseOf(conversation) + seq, call: null })) || text;
  }

  /** The first message from `seq` on, on any branch. */
  headingFrom(conversation: number, seq: number): Heading | undefined {
    return this.#statements.first.get(rangeOf(conversation, seq));
  }

  /** The text of the live branch's first prompt, given the `seq` of its last. */
  firstPrompt(conversation: number, last: number): string | undefined {
    const row = this.#statements.firstPrompt.get(rangeOf(conversation, 0, last));
    return row && this.#withText(conversation, row).text;
  }

  timeOf(conversation: number, seq: number): number | undefined {
    return this.#statements.first.get(rangeOf(conversation, seq, seq))?.at;
  }

  /** The highest `seq` that had been written by this time, or 0. It costs as much as there are later messages. */
  seqAt(conversation: number, time: number): number {
    return this.#statements.newestBy.get({ ...rangeOf(conversation), time })?.seq ?? 0;
  }

  /** Messages of the branch that ends at `tip`. They come oldest first, whichever end they are taken from. */
  page(conversation: number, tip: number, { above = 0, below = ID_SPAN, from, limit, notices }: Range): MessageRow[] {
    const { fork, hidden } = this.#statements.branchOf(baseOf(conversation), tip);
    const range = rangeOf(conversation, above + 1, Math.min(below - 1, tip));
    const branch = { fork, hidden: JSON.stringify(hidden) };
    const rows = this.#statements.pages[from].all({ ...range, ...branch, limit, notices: Number(notices) });
    return (from === "newest" ? rows.reverse() : rows).map((row) => this.#withText(conversation, row));
  }

  /** The branch that ends at `tip`, newest first. It goes by the links alone, and costs as much as the branch is long. */
  branch(conversation: number, tip: number): Heading[] {
    let next = tip;
    return this.#statements.newest.all(rangeOf(conversation, 0, tip)).filter(({ seq, previous }) => {
      if (seq !== next) return false;
      next = previous;
      return true;
    });
  }

  /** The messages on all branches, without notices. */
  countAll(conversation: number): number {
    return this.#statements.count.get(rangeOf(conversation))?.count ?? 0;
  }

  /** The `seq` of the latest live message of this role, up to `last`, or 0. */
  latestLive(conversation: number, role: Role, last: number): number {
    return this.#statements.newestLive.get({ ...rangeOf(conversation, 0, last), role })?.seq ?? 0;
  }

  put(conversation: number, entry: Entry, live: boolean, whole?: Pieces): void {
    const { seq, previous, role, at, isError, toolName, input, text } = entry;
    const id = baseOf(conversation) + seq;
    const omittedChars = whole ? this.#longTexts.put({ ownerId: id, call: null }, whole) - text.length : null;
    const place = this.#blocks.add(conversation, text);
    const own = place ? "" : text;
    this.#statements.put({ id, previous, live, role, at, isError, toolName, input, text: own, omittedChars, place });
  }

  /** Like `put`, for a `seq` that the search index may already have passed. */
  revise(conversation: number, entry: Entry, live: boolean, whole?: Pieces): void {
    this.put(conversation, entry, live, whole);
    this.#statements.noteRevision.run(baseOf(conversation) + entry.seq);
  }

  isRevised(conversation: number, seq: number): boolean {
    return this.#statements.revision.get({ id: baseOf(conversation) + seq }) !== undefined;
  }

  /** Makes the branch that ends at `tip` the live one, and updates `counts`. It costs as much as the two differ. */
  setTip(conversation: number, counts: Counts, tip: number): void {
    const { branchOf, hide, show } = this.#statements;
    const base = baseOf(conversation);
    const { fork, hidden } = branchOf(base, tip);
    for (const { role, seq } of hide.all(rangeOf(conversation, fork + 1, tipOf(counts)))) {
      if (role !== "notice") counts.messages--;
      if (counts.latest[role] === seq) counts.latest[role] = this.latestLive(conversation, role, fork);
    }
    for (const seq of hidden) for (const shown of show.all({ id: base + seq })) addToCounts(counts, shown);
  }

  /** Like `setTip`, for when links have changed, so that the live flags no longer agree with them. */
  relink(conversation: number, tip: number): Counts {
    const { hide, show } = this.#statements;
    const counts = noCounts();
    let above = ID_SPAN;
    const hideBetween = (seq: number) => hide.run(rangeOf(conversation, seq + 1, above - 1));
    for (const heading of this.branch(conversation, tip)) {
      hideBetween(heading.seq);
      if (!heading.live) show.run({ id: baseOf(conversation) + heading.seq });
      addToCounts(counts, heading);
      above = heading.seq;
    }
    hideBetween(0);
    return counts;
  }

  #withText<Row extends { text: string; place: Place | null }>(conversation: number, { place, ...row }: Row) {
    return place ? { ...row, text: this.#blocks.get(conversation, place) } : row;
  }
}
