import type { LogLocation } from "@shepherd/agents";
import type { Database } from "@shepherd/archive/store/open-database";
import { eq, isNull, lt, sql } from "drizzle-orm";
import type { AgentRecord } from "../agents/agent-record.ts";
import { agentLogs, agents } from "./state-schema.ts";

const slot = sql.placeholder;

/** Live and ended agents, and the logs that each has had. */
export class AgentStore {
  readonly #db: Database;
  readonly #save;
  readonly #addLog;

  constructor(db: Database) {
    this.#db = db;
    this.#save = db
      .insert(agents)
      .values({ id: slot("id"), endedAt: slot("endedAt"), record: slot("record") })
      .onConflictDoUpdate({ target: agents.id, set: { endedAt: sql`excluded.ended_at`, record: sql`excluded.record` } })
      .prepare();
    this.#addLog = db
      .insert(agentLogs)
      .values({ agentId: slot("id"), logKey: slot("key"), location: slot("location") })
      .onConflictDoNothing()
      .prepare();
  }

  /** Spans everything in `state.db`. */
  transaction<T>(work: () => T): T {
    return this.#db.$client.transaction(work)();
  }

  save(record: AgentRecord, log: { id: string; location: LogLocation } | null): void {
    const { id, endedAt } = record.summary;
    this.#save.run({ id, endedAt: endedAt === null ? null : Date.parse(endedAt), record });
    if (log) this.#addLog.run({ id, key: log.id, location: log.location });
  }

  find(id: string): AgentRecord | undefined {
    return this.#db.select().from(agents).where(eq(agents.id, id)).get()?.record;
  }

  live(): AgentRecord[] {
    const rows = this.#db.select().from(agents).where(isNull(agents.endedAt)).all();
    return rows.map((row) => row.record);
  }

  sessionNames(): string[] {
    const name = sql<string>`${agents.record} ->> '$.summary.herdrSessionName'`;
    return this.#db
      .selectDistinct({ name })
      .from(agents)
      .all()
      .map((row) => row.name);
  }

  /** Which agents have had which logs, the agent that ended last coming last and live ones after it. */
  logs(filter: { key?: string } = {}): { record: AgentRecord; key: string; location: LogLocation }[] {
    return this.#db
      .select({ record: agents.record, key: agentLogs.logKey, location: agentLogs.location })
      .from(agentLogs)
      .innerJoin(agents, eq(agents.id, agentLogs.agentId))
      .where(filter.key === undefined ? undefined : eq(agentLogs.logKey, filter.key))
      .orderBy(sql`${agents.endedAt} nulls last`)
      .all();
  }

  forgetEndedBefore(time: number): void {
    this.#db.delete(agents).where(lt(agents.endedAt, time)).run();
  }
}
