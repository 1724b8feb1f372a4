// Pieces of SQL that several tables need.
import type { Database } from "@shepherd/archive/store/open-database";
import { and, eq, getTableColumns, type Placeholder, type SQL, sql } from "drizzle-orm";
import type { SQLiteColumn, SQLiteTable } from "drizzle-orm/sqlite-core";
import type { ResolvedScope, Workspace } from "../panes/location.ts";

function mapColumns<Table extends SQLiteTable, Value>(table: Table, map: (field: string, column: string) => Value) {
  const entries = Object.entries(getTableColumns(table)).map(([field, { name }]) => [field, map(field, name)]);
  const mapped: Record<keyof Table["$inferSelect"], Value> = Object.fromEntries(entries);
  return mapped;
}

/** The values of a prepared insert that takes a whole row. */
export function placeholders<Table extends SQLiteTable>(table: Table) {
  return mapColumns<Table, Placeholder>(table, (field) => sql.placeholder(field));
}

/** The assignments of an upsert that replaces a whole row. SQLite's `replace` would delete the rows that refer to it. */
export function fromExcluded<Table extends SQLiteTable>(table: Table) {
  return mapColumns<Table, SQL>(table, (_, column) => sql`excluded.${sql.identifier(column)}`);
}

/** Like drizzle's `inArray`, but with one parameter, so that there can be any number of values. A placeholder takes their JSON. */
export function isAmong(column: SQLiteColumn, values: string[] | Placeholder): SQL {
  return sql`${column} in (select value from json_each(${Array.isArray(values) ? JSON.stringify(values) : values}))`;
}

export function inScope(table: Record<keyof Workspace, SQLiteColumn>, scope: ResolvedScope): SQL | undefined {
  const agrees = (field: keyof Workspace) => (scope[field] ? eq(table[field], scope[field]) : undefined);
  return and(agrees("socketPath"), agrees("sessionName"), agrees("workspaceId"));
}

/** The ids of a table. They start from the clock, so they keep rising even when `state.db` is lost and made afresh. */
export class IdSequence {
  readonly #latest;
  readonly #next;

  constructor({ $client: sqlite }: Database, table: "outcomes" | "events", now: number) {
    const row = `where name = '${table}'`;
    this.#latest = sqlite.prepare<[], number>(`select seq from sqlite_sequence ${row}`).pluck();
    this.#next = sqlite.prepare(`update sqlite_sequence set seq = seq + 1 ${row}`);
    if (this.#latest.get() === undefined)
      sqlite.prepare("insert into sqlite_sequence values (?, ?)").run(table, BigInt(now));
  }

  get latest(): number {
    return this.#latest.get() ?? 0;
  }

  next(): number {
    this.#next.run();
    return this.latest;
  }
}
