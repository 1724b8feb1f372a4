// Every piece of text reaches the screen through here, which is where it loses its control sequences.
import { oneLine, plainText } from "../text.ts";
import { truncate, widthOf, wrap } from "../width.ts";
import { paint, type Screen, type Tone } from "./screen.ts";

/** `shorten` makes text that is too wide fit, where a cut at its end would lose what matters. */
export type Span = [text: string | null | undefined, tone?: Tone, shorten?: (text: string, cells: number) => string];

export interface Column<Row> {
  title: string;
  cell: (row: Row) => Span;
  /** The widest it gets. */
  most?: number;
  /** A column with a share divides the cells that the others leave. */
  share?: number;
  /** What a column with a share gets before those cells are divided. */
  least?: number;
  alignsRight?: boolean;
  /** Left out when it is empty, or when the row would not fit. The last such column goes first. */
  optional?: boolean;
}

const GAP = 2;
const LEAST_SHARED = 16;
const LEAST_SQUEEZED = 6;

interface Cell {
  text: string;
  width: number;
  span: Span;
}

/** Text that is sure to be cut is not measured until its column's width is known. */
function measure(span: Span, most: number): Cell {
  const text = span[0] ? oneLine(span[0]) : "";
  return { text, width: text.length > most ? most + 1 : widthOf(text), span };
}

function cut(text: string, cells: number, shorten: Span[2]): { text: string; width: number } {
  return truncate(shorten ? shorten(text, cells) : text, cells);
}

/** A cell at its column's width, with the gap after it. */
function padded(cell: Cell, width: number, alignsRight: boolean | undefined, screen: Screen): string {
  const shown = cell.width > width ? cut(cell.text, width, cell.span[2]) : cell;
  const text = paint(shown.text, cell.span[1], screen);
  const room = width - shown.width;
  return alignsRight ? " ".repeat(room) + text + " ".repeat(GAP) : text + " ".repeat(room + GAP);
}

/** The header, then one line for each row. */
export function table<Row>(rows: Row[], columns: Column<Row>[], screen: Screen): string[] {
  const measured = columns.map((column) => {
    const { title, cell, most = screen.width, least = LEAST_SHARED, share, optional, alignsRight } = column;
    const cells = [measure([title, "dim"], most)].concat(rows.map((row) => measure(cell(row), most)));
    const natural = Math.min(most, Math.max(...cells.map((each) => each.width)));
    return { share, optional, alignsRight, cells, natural, width: share ? Math.min(natural, least) : natural };
  });
  const kept = measured.filter(({ optional, cells }) => !optional || cells.some((cell, row) => row > 0 && cell.text));
  const spare = () => kept.reduce((left, column) => left - column.width - GAP, screen.width + GAP);
  while (spare() < 0) {
    const optional = kept.findLastIndex((column) => column.optional);
    const widest = kept.reduce((one, other) => (other.width > one.width ? other : one));
    if (optional >= 0) kept.splice(optional, 1);
    else if (widest.width > LEAST_SQUEEZED) widest.width--;
    else kept.pop();
  }
  const sharing = kept.filter((column) => column.share).sort((one, other) => one.natural - other.natural);
  let shares = sharing.reduce((sum, { share = 0 }) => sum + share, 0);
  for (const column of sharing) {
    const { share = 0 } = column;
    column.width = Math.min(column.natural, column.width + Math.floor((spare() * share) / shares));
    shares -= share;
  }
  const lines: string[] = new Array(rows.length + 1).fill("");
  for (const { cells, width, alignsRight } of kept) {
    cells.forEach((cell, row) => {
      lines[row] += padded(cell, width, alignsRight, screen);
    });
  }
  return lines.map((each) => each.trimEnd());
}

/** The spans that have text, on one line that is cut at `width`. */
export function line(spans: Span[], screen: Screen, separator = " · ", width = screen.wrapAt): string {
  const parts: string[] = [];
  let room = width;
  for (const span of spans) {
    if (!span[0]) continue;
    const shown = cut(oneLine(span[0]), room, span[2]);
    if (!shown.text) continue;
    parts.push(paint(shown.text, span[1], screen));
    room -= shown.width + separator.length;
  }
  return parts.join(paint(separator, "dim", screen));
}

/** Text of any length, wrapped, with `gutter` before each line. */
export function block([text, tone]: Span, screen: Screen, gutter = "", gutterTone?: Tone): string[] {
  const margin = paint(gutter, gutterTone, screen);
  const lines = plainText(text ?? "")
    .replaceAll("\t", "    ")
    .replace(/^\n+/, "")
    .trimEnd()
    .split("\n");
  const room = screen.wrapAt - gutter.length;
  const wrapped = room === Number.POSITIVE_INFINITY ? lines : lines.flatMap((each) => wrap(each, room));
  return wrapped.map((each) => (margin + paint(each, tone, screen)).trimEnd());
}

/** Labels with their values aligned beside them. A value that has `shorten` is not wrapped, and an empty one is left out. */
export function fields(entries: [label: string, ...value: Span][], screen: Screen, labelTone: Tone = "dim"): string[] {
  const present = entries.filter(([, text]) => text);
  const indent = Math.max(0, ...present.map(([label]) => label.length)) + 2 * GAP;
  return present.flatMap(([label, ...value]) => {
    const [text, tone, shorten] = value;
    const gutter = " ".repeat(indent);
    const [first = "", ...rest] = shorten
      ? [gutter + paint(shorten(oneLine(text ?? ""), screen.wrapAt - indent), tone, screen)]
      : block(value, screen, gutter);
    return [`  ${paint(label.padEnd(indent - GAP), labelTone, screen)}${first.slice(indent)}`, ...rest];
  });
}
