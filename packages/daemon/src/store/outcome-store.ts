import type { Database } from "@shepherd/archive/store/open-database";
import type { Outcome } from "@shepherd/protocol";
import { and, eq, gt, lt, notInArray, type SQL, sql } from "drizzle-orm";
import type { Area } from "../agents/area.ts";
import { outcomes, unread } from "./state-schema.ts";

function outcomesIn({ socketPath, sessionName, workspaceId }: Area): SQL | undefined {
  return and(
    socketPath === undefined ? undefined : eq(outcomes.socketPath, socketPath),
    sessionName === undefined ? undefined : eq(outcomes.sessionName, sessionName),
    workspaceId === undefined ? undefined : eq(outcomes.workspaceId, workspaceId),
  );
}

export class OutcomeStore {
  readonly #db: Database;
  readonly #latestId;

  constructor(db: Database) {
    this.#db = db;
    this.#latestId = db.$client.prepare<[], number>("select seq from sqlite_sequence where name = 'outcomes'").pluck();
    // Ids start from the clock, so they keep rising even when this file is lost and made anew.
    if (this.#latestId.get() === undefined)
      db.run(sql`insert into sqlite_sequence values ('outcomes', ${BigInt(Date.now())})`);
  }

  latestId(): number {
    return this.#latestId.get() ?? 0;
  }

  add(outcome: Outcome, socketPath: string): void {
    const { id: agentId, herdrSessionName: sessionName, workspaceId } = outcome.agent;
    const row = { id: outcome.id, agentId, socketPath, sessionName, workspaceId, recordedAt: Date.now(), outcome };
    this.#db.insert(outcomes).values(row).run();
  }

  /** Changes what an outcome says. It keeps its id, and is not delivered again. */
  replace(outcome: Outcome): void {
    this.#db.update(outcomes).set({ outcome }).where(eq(outcomes.id, outcome.id)).run();
  }

  /** Takes the next id for an outcome that is kept elsewhere. */
  reserveId(): number {
    this.#db.run(sql`update sqlite_sequence set seq = seq + 1 where name = 'outcomes'`);
    return this.latestId();
  }

  after(id: number, area: Area, limit: number): Outcome[] {
    return this.#oldest(and(gt(outcomes.id, id), outcomesIn(area)), limit);
  }

  nextOf(agentId: string, after: number): Outcome | undefined {
    return this.#oldest(and(eq(outcomes.agentId, agentId), gt(outcomes.id, after)), 1)[0];
  }

  /** Spares whatever an inbox has yet to acknowledge. */
  forgetBefore(time: number): void {
    const held = this.#db.select({ id: unread.outcomeId }).from(unread);
    this.#db
      .delete(outcomes)
      .where(and(lt(outcomes.recordedAt, time), notInArray(outcomes.id, held)))
      .run();
  }

  #oldest(where: SQL | undefined, limit: number): Outcome[] {
    const rows = this.#db.select({ outcome: outcomes.outcome }).from(outcomes).where(where);
    return rows
      .orderBy(outcomes.id)
      .limit(limit)
      .all()
      .map((row) => row.outcome);
  }
}
