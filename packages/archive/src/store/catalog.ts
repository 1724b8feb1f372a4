import { randomUUID } from "node:crypto";
import type { LogLocation, LogSummary } from "@shepherd/agents/model";
import { eq, inArray, lt } from "drizzle-orm";
import { type ConversationRow, conversations } from "./index-schema.ts";
import { noCounts } from "./messages.ts";
import { type Database, orCorrupt } from "./open-database.ts";
import { param, prepareReplace } from "./statements.ts";

/** The columns that describe a conversation, as its reader's summary gives them. */
export function factsOf({ sessionId, parent, cwd, gitBranch, title, model }: LogSummary) {
  return {
    sessionId,
    parentSessionId: parent?.sessionId ?? null,
    parentRelation: parent?.relation ?? null,
    cwd,
    gitBranch,
    title,
    model,
  };
}

/** One row for each conversation: what it is, and how far its log has been read. */
export class Catalog {
  readonly #db: Database;
  readonly #find;
  readonly #put;
  readonly #noteChange;

  constructor(db: Database) {
    this.#db = db;
    this.#find = db
      .select()
      .from(conversations)
      .where(eq(conversations.id, param("id")))
      .prepare();
    this.#put = prepareReplace(db, conversations);
    this.#noteChange = db.$client.prepare<[number]>("replace into changes (conversation) values (?)");
  }

  find(id: string): ConversationRow | undefined {
    return orCorrupt(() => this.#find.get({ id }));
  }

  add(id: string, location: LogLocation): ConversationRow {
    const row = { id, kind: location.kind, location, epoch: randomUUID(), counts: noCounts(), lastSeq: 0 };
    return this.#db
      .insert(conversations)
      .values({ ...row, followedAt: 0, wasFollowed: false, isComplete: false })
      .returning()
      .get();
  }

  save(row: ConversationRow): void {
    this.#put(row);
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

  notFollowedSince(time: number): Pick<ConversationRow, "id" | "number">[] {
    const { id, number, followedAt } = conversations;
    return this.#db.select({ id, number }).from(conversations).where(lt(followedAt, time)).all();
  }

  remove(number: number): void {
    this.#db.delete(conversations).where(eq(conversations.number, number)).run();
    this.noteChange(number);
  }

  summaries(): Pick<ConversationRow, "kind" | "summary">[] {
    const { kind, summary } = conversations;
    return orCorrupt(() => this.#db.select({ kind, summary }).from(conversations).all());
  }
}
