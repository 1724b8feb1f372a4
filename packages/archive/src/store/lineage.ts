// Which conversations are subagents of which. These rows leave out the catalog's JSON, since a walk reads hundreds.
import { and, eq, isNull, type SQL, sql } from "drizzle-orm";
import { conversations } from "./index-schema.ts";
import type { Database } from "./open-database.ts";
import { param } from "./statements.ts";

const { id, number, kind, sessionId, parentSessionId, parentRelation, startedAt, updatedAt } = conversations;
const COLUMNS = { id, number, kind, sessionId, parentSessionId, parentRelation, startedAt, updatedAt };

export type Relative = Pick<typeof conversations.$inferSelect, keyof typeof COLUMNS>;

export class Lineage {
  readonly #statements;

  constructor(db: Database) {
    const where = (...conditions: SQL[]) =>
      db
        .select(COLUMNS)
        .from(conversations)
        .where(and(isNull(conversations.textErasedAt), ...conditions))
        .prepare();
    const ofKind = eq(kind, param("kind"));
    this.#statements = {
      byId: where(eq(id, param("id"))),
      byNumbers: where(sql`${number} in (select value from json_each(${param("numbers")}))`),
      parents: where(eq(sessionId, param("parentSessionId")), ofKind),
      subagents: where(eq(parentSessionId, param("sessionId")), ofKind, eq(parentRelation, "subagent")),
    };
  }

  byNumbers(numbers: number[]): Relative[] {
    return this.#statements.byNumbers.all({ numbers: JSON.stringify(numbers) });
  }

  /** The conversation that started a subagent. There are several where its log has been copied. */
  parentsOf(child: Relative): Relative[] {
    return child.parentRelation === "subagent" ? this.#statements.parents.all(child) : [];
  }

  /** A conversation, and then its subagents of every depth. Empty if it is not stored. */
  family(id: string): Relative[] {
    const found = new Map(this.#statements.byId.all({ id }).map((root) => [root.id, root]));
    // The loop also reaches what it adds, and a log that names itself as its parent adds nothing.
    for (const parent of found.values()) {
      for (const child of this.#statements.subagents.all(parent)) found.set(child.id, child);
    }
    return [...found.values()];
  }
}
