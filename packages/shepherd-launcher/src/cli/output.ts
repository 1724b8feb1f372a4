import { type Column, table } from "@shepherd/base/terminal/layout";
import { screen } from "@shepherd/base/terminal/screen";
import type { Part } from "./shell.ts";

export const EXIT_CODES = { done: 0, failed: 1, usage: 2, blocked: 3, timed_out: 124 };

/** A table with a column for each key of `cells`. Empty columns are left out, and the last one takes the spare width. */
export function tableOf<Row>(rows: Row[], cells: Record<string, (row: Row) => string | null | undefined>): Part {
  const columns = Object.entries(cells)
    .filter(([, cell]) => rows.some(cell))
    .map(
      ([title, cell], index, all): Column<Row> => ({
        title,
        cell: (row) => [cell(row)],
        share: index === all.length - 1 ? 1 : 0,
      }),
    );
  // A program that reads the output needs whole paths and ids, so rows are cut only for a terminal.
  const view = screen();
  return { lines: table(rows, columns, { ...view, width: view.wrapAt }) };
}
