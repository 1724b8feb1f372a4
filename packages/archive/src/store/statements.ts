import { and, Column, getTableColumns, getTableName, gte, lt, type SQL, sql } from "drizzle-orm";
import type { SQLiteTable } from "drizzle-orm/sqlite-core";
import type { Database } from "./open-database.ts";
import { baseOf } from "./row-ids.ts";

export const param = sql.placeholder;

/**
 * Prepares the writing of whole rows, each in place of any that has its key. It takes its types and encodings from the
 * table, but skips drizzle's own binding of parameters, which would make ingest a tenth slower. A write returns its rowid.
 */
export function prepareReplace<Table extends SQLiteTable>(db: Database, table: Table) {
  const columns = Object.entries(getTableColumns(table));
  const names = columns.map(([, { name }]) => `"${name}"`);
  const statement = db.$client.prepare(
    `replace into ${getTableName(table)} (${names}) values (${names.map(() => "?")})`,
  );
  // Most columns pass their values on unchanged, and the call for each would add up in a backlog.
  const fields = columns.map(([key, column]) => ({
    key,
    encoder: column.mapToDriverValue === Column.prototype.mapToDriverValue ? undefined : column,
  }));
  return (row: Table["$inferSelect"]): number => {
    const values = fields.map(({ key, encoder }) => {
      const value = row[key];
      return encoder && value !== null ? encoder.mapToDriverValue(value) : value;
    });
    return Number(statement.run(...values).lastInsertRowid);
  };
}

/** The condition that a column of row ids lies in the range that `rangeOf` gives. */
export function inRange(column: Column): SQL | undefined {
  return and(gte(column, param("from")), lt(column, param("to")));
}

/** The row ids of one conversation from `first` to `last`, as the parameters of `inRange`. */
export function rangeOf(conversation: number, first = 0, last?: number): { from: number; to: number } {
  const base = baseOf(conversation);
  return { from: base + first, to: last === undefined ? baseOf(conversation + 1) : base + last + 1 };
}
