// Which conversations are subagents of which. These rows leave out the catalog's JSON, since a walk reads hundreds.
import { and, eq, isNull, type SQL, sql } from "drizzle-orm";
import { conversations } from "./index-schema.ts";
import type { Database } from "./open-database.ts";
import type { ReadCache, Relative } from "./read-cache.ts";
import { param } from "./statements.ts";

const { id, number, kind, sessionId, parentSessionId, parentRelation, startedAt, updatedAt } = conversations;
const COLUMNS = { id, number, kind, sessionId, parentSessionId, parentRelation, startedAt, updatedAt };

export class Lineage {
  readonly #statements;
  readonly #cache: ReadCache;

  constructor(db: Database, cache: ReadCache) {
    this.#cache = cache;
    const where = (...conditions: SQL[]) =>
      db
        .select(COLUMNS)
        .from(conversations)
        .where(and(isNull(conversations.textErasedAt), ...conditions))
        .prepare();
    this.#statements = {
      byId: where(eq(id, param("id"))),
      byNumbers: where(sql`${number} in (select value from json_each(${param("numbers")}))`),
      parents: where(eq(sessionId, param("parentSessionId")), eq(kind, param("kind"))),
      children: where(eq(parentSessionId, param("sessionId"))),
    };
  }

  byNumbers(numbers: number[]): Relative[] {
    const { relatives } = this.#cache;
    const found: Relative[] = [];
    const missing: number[] = [];
    for (const number of numbers) {
      const known = relatives.get(number);
      if (known) found.push(known);
      else missing.push(number);
    }
    const rows = missing.length > 0 ? this.#statements.byNumbers.all({ numbers: JSON.stringify(missing) }) : [];
    for (const row of rows) relatives.set(row.number, row);
    return found.concat(rows);
  }

  /** The conversation that started a subagent. There are several where its log has been copied. */
  parentsOf(child: Relative): Relative[] {
    return child.parentRelation === "subagent" ? this.#statements.parents.all(child) : [];
  }

  /** A conversation, and then its subagents of every depth. Empty if it is not stored. */
  family(id: string): Relative[] {
    const root = this.#byId(id);
    const found = new Map(root ? [[id, root]] : []);
    // The loop also reaches what it adds, and a log that names itself as its parent adds nothing.
    for (const parent of found.values()) {
      for (const child of this.#subagentsOf(parent)) found.set(child.id, child);
    }
    return [...found.values()];
  }

  #byId(id: string): Relative | null {
    return this.#cache.relatives.getOrLoad(id, () => this.#statements.byId.get({ id }) ?? null);
  }

  #subagentsOf({ kind, sessionId }: Relative): Relative[] {
    if (sessionId === null) return [];
    const { children, relatives } = this.#cache;
    const ids = children.getOrLoad(sessionId, () => {
      const rows = this.#statements.children.all({ sessionId });
      for (const row of rows) relatives.set(row.id, row);
      return rows.map(({ id }) => id);
    });
    return ids
      .flatMap((id) => this.#byId(id) ?? [])
      .filter(
        (child) => child.kind === kind && child.parentSessionId === sessionId && child.parentRelation === "subagent",
      );
  }
}
