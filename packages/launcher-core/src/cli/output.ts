import { oneLine, plainText } from "@shepherd/base/text";
import { padToWidth, truncate, widthOf } from "@shepherd/base/width";
import type { WaitStatus } from "../rules/wait-status.ts";

export const EXIT_CODES: Record<WaitStatus, number> = { done: 0, failed: 1, blocked: 3, timed_out: 124 };
export const USAGE_EXIT_CODE = 2;

export interface Common {
  json?: boolean | undefined;
}

/** `value` for `--json`, and otherwise the same in words, which a terminal can only display. */
export function print({ json }: Common, value: unknown, words: () => string): void {
  process.stdout.write(`${json ? JSON.stringify(value) : plainText(words())}\n`);
}

/** The first row is the header. Columns that are empty below it are left out, and the last is cut to fit. */
export function table(rows: (string | null | undefined)[][]): string {
  const cells = rows.map((row) => row.map((cell) => oneLine(cell ?? "")));
  const columns = (cells[0] ?? [])
    .map((_, index) => ({ index, width: Math.max(...cells.map((row) => widthOf(row[index] ?? ""))) }))
    .filter(({ index }) => cells.slice(1).some((row) => row[index]));
  const lines = cells.map((row) =>
    columns
      .map(({ index, width }) => padToWidth(row[index] ?? "", width))
      .join("  ")
      .trimEnd(),
  );
  return lines.map((line) => (process.stdout.columns ? truncate(line, process.stdout.columns).text : line)).join("\n");
}
