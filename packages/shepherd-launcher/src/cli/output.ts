import { type Column, table } from "@shepherd/base/terminal/layout";
import { screen } from "@shepherd/base/terminal/screen";
import { plainText } from "@shepherd/base/text";

export const EXIT_CODES = { done: 0, failed: 1, usage: 2, blocked: 3, timed_out: 124 };

/** Plain text, which may quote an agent and so loses any control sequences, or lines that are laid out already. */
type Part = string | { lines: string[] };

export function printText(...parts: Part[]): void {
  const lines = parts.flatMap((part) => (typeof part === "string" ? plainText(part) : part.lines));
  process.stdout.write(`${lines.join("\n")}\n`);
}

/** Prints `value` for `--json`, and otherwise the same in words. */
export function print({ json }: { json?: boolean | undefined }, value: unknown, words: () => Part | Part[]): void {
  if (json) process.stdout.write(`${JSON.stringify(value)}\n`);
  else printText(...[words()].flat());
}

/** Calls back once all that was printed has been written, and not at all if the reader has gone away. */
export function afterPrinting(callback: () => void): void {
  process.stdout.write("", (error) => error || callback());
}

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
