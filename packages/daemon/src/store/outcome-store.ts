import type { Database } from "@shepherd/archive/store/open-database";
import { and, eq, gt, gte, lt, notInArray, type SQL } from "drizzle-orm";
import { type ResolvedScope, workspaceOf } from "../panes/location.ts";
import type { StoredOutcome } from "./records.ts";
import { IdSequence, inScope } from "./sql.ts";
import { outcomes, unread } from "./state-schema.ts";

export class OutcomeStore {
  readonly ids: IdSequence;
  readonly #db: Database;

  constructor(db: Database, now: number) {
    this.#db = db;
    this.ids = new IdSequence(db, "outcomes", now);
  }

  add(outcome: StoredOutcome, socketPath: string, recordedAt: number): void {
    const { id, agent } = outcome;
    const row = { id, agentId: agent.id, ...workspaceOf(socketPath, agent), recordedAt, outcome };
    this.#db.insert(outcomes).values(row).run();
  }

  /** Changes what an outcome says. It keeps its id, and is not delivered again. */
  replace(outcome: StoredOutcome): void {
    this.#db.update(outcomes).set({ outcome }).where(eq(outcomes.id, outcome.id)).run();
  }

  find(id: number): StoredOutcome | undefined {
    return this.#oldest(eq(outcomes.id, id), 1)[0];
  }

  nextOf(agentId: string, after: number): StoredOutcome | undefined {
    return this.#oldest(and(eq(outcomes.agentId, agentId), gt(outcomes.id, after)), 1)[0];
  }

  allOf(agentId: string): StoredOutcome[] {
    return this.#oldest(eq(outcomes.agentId, agentId), -1);
  }

  /** The outcomes in a scope with an id above `after`, oldest first. They are read a page at a time. */
  *after(after: number, scope: ResolvedScope, recordedSince = 0): Generator<StoredOutcome> {
    const isWanted = and(inScope(outcomes, scope), recordedSince ? gte(outcomes.recordedAt, recordedSince) : undefined);
    for (let last: number | undefined = after; last !== undefined; ) {
      const page = this.#oldest(and(gt(outcomes.id, last), isWanted), 100);
      yield* page;
      last = page.at(-1)?.id;
    }
  }

  /** Spares whatever an inbox has yet to acknowledge. Returns whether there were any. */
  deleteBefore(time: number): boolean {
    const pending = this.#db.select({ id: unread.outcomeId }).from(unread);
    const expired = and(lt(outcomes.recordedAt, time), notInArray(outcomes.id, pending));
    return this.#db.delete(outcomes).where(expired).run().changes > 0;
  }

  #oldest(where: SQL | undefined, limit: number): StoredOutcome[] {
    const rows = this.#db.select({ outcome: outcomes.outcome }).from(outcomes).where(where);
    return rows
      .orderBy(outcomes.id)
      .limit(limit)
      .all()
      .map((row) => row.outcome);
  }
}
