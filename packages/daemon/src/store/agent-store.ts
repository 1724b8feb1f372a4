import type { Database } from "@shepherd/archive/store/open-database";
import { Cache } from "@shepherd/base/cache";
import { memoized } from "@shepherd/base/memoized";
import type { TargetField } from "@shepherd/base/targets";
import { and, desc, eq, gte, isNotNull, isNull, lt, type Placeholder, type SQL, sql } from "drizzle-orm";
import type { SQLiteColumn } from "drizzle-orm/sqlite-core";
import { type ResolvedScope, workspaceOf } from "../panes/location.ts";
import type { AgentRecord, StoredSummary } from "./records.ts";
import { fromExcluded, inScope, placeholders } from "./sql.ts";
import { agents, spans } from "./state-schema.ts";

/** The columns that repeat a field of the agent's summary, by that field's name. */
const COLUMNS: Record<TargetField, SQLiteColumn> = {
  id: agents.id,
  paneId: agents.paneId,
  terminalId: agents.terminalId,
  name: agents.name,
  agent: agents.kind,
};

/** The ended agents of a scope, or only those in which one field has this value. */
export interface EndedFilter {
  scope: ResolvedScope;
  match?: { field: TargetField; value: string };
}

/** `since` stands for the earliest time at which it may have ended. */
function isEnded({ scope, match, since }: EndedFilter & { since?: Placeholder }): SQL | undefined {
  const { workspaceId, sessionName } = scope;
  const narrowest = match
    ? eq(COLUMNS[match.field], match.value)
    : inScope(agents, workspaceId ? { workspaceId } : { sessionName });
  // SQLite has no statistics to choose an index by, so a unary plus hides the other conditions from it.
  return and(
    since === undefined ? isNotNull(agents.endedAt) : gte(agents.endedAt, since),
    narrowest,
    sql`+(${inScope(agents, scope) ?? sql`1`})`,
  );
}

const CACHED_SUMMARIES = 500;
const CACHED_STATEMENTS = 20;

/** Live and ended agents. */
export class AgentStore {
  readonly #db: Database;
  readonly #save;
  readonly #find;
  readonly #naming;
  readonly #summaries = new Cache<string, StoredSummary | null>(CACHED_SUMMARIES);
  /** Building and preparing a query takes far longer than running it. The key is the JSON of a filter and a limit. */
  readonly #conversationsOfEnded = memoized((json: string) => {
    const [filter, limit]: [EndedFilter, number] = JSON.parse(json);
    // A cross join keeps SQLite from starting with the spans, all of which it would then go through.
    const rows = this.#db.selectDistinct({ id: spans.conversationId }).from(agents).crossJoin(spans);
    return rows
      .where(and(isEnded(filter), eq(spans.agentId, agents.id)))
      .limit(limit)
      .prepare();
  }, CACHED_STATEMENTS);
  readonly #endedIds = memoized((json: string) => {
    const filter = isEnded({ scope: JSON.parse(json), since: sql.placeholder("since") });
    return this.#db.select({ id: agents.id }).from(agents).where(filter).orderBy(agents.endedAt).prepare();
  }, CACHED_STATEMENTS);

  constructor(db: Database) {
    this.#db = db;
    this.#save = db
      .insert(agents)
      .values(placeholders(agents))
      .onConflictDoUpdate({ target: agents.id, set: fromExcluded(agents) })
      .prepare();
    this.#naming = db
      .select({ name: agents.name, paneId: agents.paneId })
      .from(agents)
      .where(eq(agents.id, sql.placeholder("id")))
      .prepare();
    this.#find = db
      .select({ record: agents.record })
      .from(agents)
      .where(eq(agents.id, sql.placeholder("id")))
      .prepare();
  }

  save(record: AgentRecord): void {
    const { id, endedAt, paneId, terminalId, name, agent: kind } = record.summary;
    this.#save.run({
      ...{ id, paneId, terminalId, name, kind, record },
      ...workspaceOf(record.socketPath, record.summary),
      endedAt: endedAt === null ? null : Date.parse(endedAt),
    } satisfies typeof agents.$inferSelect);
    this.#summaries.delete(id);
  }

  find(id: string): AgentRecord | undefined {
    return this.#find.get({ id })?.record;
  }

  summary(id: string): StoredSummary | null {
    return this.#summaries.getOrLoad(id, () => this.find(id)?.summary ?? null);
  }

  /** These two without the record, which is slow to read. */
  naming(id: string): { name: string | null; paneId: string } | undefined {
    return this.#summaries.get(id) ?? this.#naming.get({ id });
  }

  live(): AgentRecord[] {
    const rows = this.#db.select({ record: agents.record }).from(agents).where(isNull(agents.endedAt)).all();
    return rows.map((row) => row.record);
  }

  /** The latest to have ended come first. */
  ended(filter: EndedFilter, limit: number): AgentRecord[] {
    const rows = this.#db.select({ record: agents.record }).from(agents).where(isEnded(filter));
    return rows
      .orderBy(desc(agents.endedAt))
      .limit(limit)
      .all()
      .map((row) => row.record);
  }

  /** The first to have ended come first. */
  endedIds(scope: ResolvedScope, since: number): string[] {
    return this.#endedIds(JSON.stringify(scope))
      .all({ since })
      .map((row) => row.id);
  }

  /** The conversations that these agents have held; all of them when `limit` is -1. */
  conversationsOfEnded(filter: EndedFilter, limit: number): string[] {
    return this.#conversationsOfEnded(JSON.stringify([filter, limit]))
      .all()
      .map((row) => row.id);
  }

  /** Their spans go with them. Returns whether there were any. */
  deleteEndedBefore(time: number): boolean {
    this.#summaries.clear();
    return this.#db.delete(agents).where(lt(agents.endedAt, time)).run().changes > 0;
  }
}
