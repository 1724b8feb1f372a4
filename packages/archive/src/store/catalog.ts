import { randomUUID } from "node:crypto";
import type { LogLocation, LogSummary } from "@shepherd/agents/model";
import { freshState, summarise } from "@shepherd/agents/shared/reduce/state";
import { and, eq, inArray, isNull, lt, or, type SQL, sql } from "drizzle-orm";
import { type ConversationRow, conversations, discoveredLogs } from "./index-schema.ts";
import { noCounts } from "./messages.ts";
import { type Database, orCorrupt } from "./open-database.ts";
import type { ReadCache } from "./read-cache.ts";
import type { Replies } from "./replies.ts";
import { param, prepareReplace } from "./statements.ts";
import type { Tables } from "./tables.ts";

/** The columns that describe a conversation, as its reader's summary gives them. */
export function factsOf({ sessionId, parent, cwd, gitBranch, title, model, statedCost = null }: LogSummary) {
  return {
    sessionId,
    parentSessionId: parent?.sessionId ?? null,
    parentRelation: parent?.relation ?? null,
    cwd,
    gitBranch,
    title,
    model,
    statedCost,
  };
}

const NO_SUMMARY = summarise(freshState(null));
const HAS_TEXT = isNull(conversations.textErasedAt);
const NAMES = {
  id: conversations.id,
  number: conversations.number,
  kind: conversations.kind,
  sessionId: conversations.sessionId,
};
type Names = Pick<ConversationRow, keyof typeof NAMES>;

/** One row for each conversation: what it is, and how far its log has been read. */
export class Catalog {
  readonly #db: Database;
  readonly #replies: Replies;
  readonly #cache: ReadCache;
  readonly #find;
  readonly #put;
  readonly #noteChange;
  readonly #add;

  constructor(db: Database, { replies, cache }: Tables) {
    this.#db = db;
    this.#replies = replies;
    this.#cache = cache;
    this.#find = db
      .select()
      .from(conversations)
      .where(eq(conversations.id, param("id")))
      .prepare();
    this.#put = prepareReplace(db, conversations);
    this.#noteChange = db.$client.prepare<[number]>("replace into changes (conversation) values (?)");
    const row = { id: param("id"), kind: param("kind"), location: param("location"), epoch: param("epoch") };
    this.#add = db
      .insert(conversations)
      .values({ ...row, counts: noCounts(), lastSeq: 0, followedAt: 0, wasFollowed: false, isComplete: false })
      .returning()
      .prepare();
  }

  /** Undefined too if only its usage figures are left. */
  find(id: string): ConversationRow | undefined {
    const row = orCorrupt(() => this.#find.get({ id }));
    return row?.textErasedAt === null ? row : undefined;
  }

  add(id: string, location: LogLocation): ConversationRow {
    // Its log is back, and tells the usage again.
    const erased = this.#find.get({ id });
    if (erased) this.remove(erased.number);
    return this.#add.get({ id, kind: location.kind, location, epoch: randomUUID() });
  }

  save(row: ConversationRow): void {
    this.#put(row);
    this.#cache.noteConversation(row);
  }

  move(id: string, location: LogLocation): void {
    this.#db.update(conversations).set({ location }).where(eq(conversations.id, id)).run();
  }

  /** Tells the search index that a conversation's messages have changed or gone. */
  noteChange(number: number): void {
    this.#noteChange.run(number);
  }

  noteFollowed(ids: string[], time: number): void {
    this.#db
      .update(conversations)
      .set({ followedAt: time, wasFollowed: true })
      .where(inArray(conversations.id, ids))
      .run();
  }

  /** Leaves out those whose logs discovery knows to exist. It finds them in two indexes, without reading their rows. */
  notFollowedSince(time: number): Names[] {
    const { id, followedAt } = conversations;
    const undiscovered = sql`(select id from ${conversations} except select id from ${discoveredLogs})`;
    return this.#db
      .select(NAMES)
      .from(conversations)
      .where(and(inArray(id, undiscovered), lt(followedAt, time), HAS_TEXT))
      .all();
  }

  /** The conversations that a pane has had, without those that `isLeftOut` picks. */
  followedBut(isLeftOut: (id: string) => boolean): ConversationRow[] {
    const ids = this.#db.$client.prepare<[], string>("select id from conversations where was_followed").pluck().all();
    return ids.flatMap((id) => (!isLeftOut(id) && this.find(id)) || []);
  }

  /** A conversation, any others that its agent knows by the same id, and their subagents at any depth. */
  withSubagents(id: string): Names[] {
    const { kind, sessionId, parentSessionId, parentRelation } = conversations;
    const where = (condition: SQL | undefined) => this.#db.select(NAMES).from(conversations).where(condition).all();
    const family = new Map(where(eq(conversations.id, id)).map((row) => [row.id, row]));
    for (const member of family.values()) {
      if (member.sessionId === null) continue;
      const isChild = and(eq(parentSessionId, member.sessionId), eq(parentRelation, "subagent"));
      const isTwin = member.id === id ? eq(sessionId, member.sessionId) : undefined;
      for (const row of where(and(eq(kind, member.kind), or(isChild, isTwin)))) family.set(row.id, row);
    }
    return [...family.values()];
  }

  remove(number: number): void {
    this.#db.delete(conversations).where(eq(conversations.number, number)).run();
    this.#replies.delete(number);
    this.noteChange(number);
    this.#cache.noteDeletion();
  }

  /** Leaves of a conversation's row only what a report of usage needs, or nothing if it has used nothing. */
  keepOnlyUsage(number: number, now: number): void {
    const { summary: whole } =
      this.#db.select().from(conversations).where(eq(conversations.number, number)).get() ?? {};
    if (!whole?.usage) {
      this.remove(number);
      return;
    }
    const summary = { ...NO_SUMMARY, usage: whole.usage, model: whole.model };
    const words = { title: null, firstPrompt: null, gitBranch: null, summary, checkpoint: null };
    this.#db
      .update(conversations)
      .set({ ...words, counts: noCounts(), wasFollowed: false, textErasedAt: now })
      .where(eq(conversations.number, number))
      .run();
    this.noteChange(number);
    this.#cache.noteDeletion();
  }

  summaries(): Pick<ConversationRow, "kind" | "summary">[] {
    const { kind, summary } = conversations;
    return orCorrupt(() => this.#db.select({ kind, summary }).from(conversations).all());
  }
}
