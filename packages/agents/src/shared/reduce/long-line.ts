// Parsing a line takes up to five times its size in memory, and every later use of its text takes more. So the middle
// of each huge string or list stays in the line's buffer, and goes from there to the store in small pieces.
import { randomUUID } from "node:crypto";
import type { Pieces } from "../../model.ts";
import { type ListMiddle, listMiddlesIn, middleAsJson, middleAsText, PLACEHOLDER } from "./long-list.ts";

const MIB = 2 ** 20;
/** A shorter line is parsed whole. */
export const LONG_LINE_BYTES = 8 * MIB;
/** Of a string that is longer than `above`, the two ends are kept. They hold more than is ever shown or searched. */
const FIRST_CUTS = { above: 2 * MIB, head: MIB, tail: MIB / 4 };
/** A line may hold dozens of pictures. Once it has kept as much as a short line, only what is shown is kept. */
const LATER_CUTS = { above: MIB / 6, head: MIB / 8, tail: MIB / 32 };
const PIECE_BYTES = MIB / 4;
/** The length of an escaped surrogate pair, such as `\ud83d\udc11`. */
const LONGEST_ESCAPE = 12;
const QUOTE = 34;
const BACKSLASH = 92;

/** Bytes of a line that are not parsed with it. */
type Middle = ListMiddle | { from: number; to: number };

/** A line of JSON in which a placeholder stands for the middle of each long string or list. */
export class LongLine {
  readonly json: string;
  readonly #line: Buffer;
  readonly #middles: Middle[] = [];
  /** Random, so that no log can hold it by itself. */
  readonly #token = randomUUID();

  constructor(line: Buffer) {
    this.#line = line;
    const parts: string[] = [];
    let taken = 0;
    for (const middle of [...stringMiddlesIn(line), ...listMiddlesIn(line)].sort((a, b) => a.from - b.from)) {
      // It lies inside the middle of a list.
      if (middle.from < taken) continue;
      const name = `${this.#token}${this.#middles.length}${this.#token}`;
      parts.push(line.toString("utf8", taken, middle.from));
      parts.push("runs" in middle ? PLACEHOLDER.start + name + PLACEHOLDER.end : name);
      this.#middles.push(middle);
      taken = middle.to;
    }
    this.json = parts.join("") + line.toString("utf8", taken);
  }

  /**
   * For a text that came from this line and has lost a middle: its ends, and the whole of it. `form` says whether the
   * text is plain or is itself JSON.
   */
  resolve(text: string, form: "plain" | "json"): { text: string; whole: Pieces } | undefined {
    const parts = text.split(this.#token);
    if (parts.length === 1) return undefined;
    const ends = parts.filter((_, index) => index % 2 === 0);
    return { text: ends.join(form === "json" ? "\\n" : "\n"), whole: this.#pieces(parts, form) };
  }

  /** `parts` are text and the numbers of middles in turn. */
  *#pieces(parts: string[], form: "plain" | "json"): Generator<string> {
    let text = parts[0] ?? "";
    for (let index = 1; index < parts.length; index += 2) {
      const [middle, after = ""] = [this.#middles[Number(parts[index])], parts[index + 1]];
      if (middle && "runs" in middle && text.endsWith(PLACEHOLDER.start) && after.startsWith(PLACEHOLDER.end)) {
        yield text.slice(0, -PLACEHOLDER.start.length);
        yield* middleAsJson(middle);
        text = after.slice(PLACEHOLDER.end.length);
        continue;
      }
      yield text;
      for (const piece of middle ? this.#textOf(middle) : [parts[index] ?? ""]) {
        yield form === "json" ? JSON.stringify(piece).slice(1, -1) : piece;
      }
      text = after;
    }
    yield text;
  }

  *#textOf(middle: Middle): Generator<string> {
    if ("runs" in middle) return yield* middleAsText(middle);
    const bytes = this.#line.subarray(middle.from, middle.to);
    for (let start = 0, end = 0; start < bytes.length; start = end) {
      end = boundary(bytes, start, start + PIECE_BYTES);
      yield decode(bytes.toString("utf8", start, end));
    }
  }
}

/** Resolves a text against whichever of the lines it came from. */
export function resolveLong(lines: LongLine[], text: string, form: "plain" | "json"): ReturnType<LongLine["resolve"]> {
  for (const line of lines) {
    const resolved = line.resolve(text, form);
    if (resolved) return resolved;
  }
  return undefined;
}

/** Damage inside a middle was not seen when the line was parsed, so it is kept as it was written. */
function decode(escaped: string): string {
  try {
    return JSON.parse(`"${escaped}"`);
  } catch {
    return escaped;
  }
}

function* stringMiddlesIn(line: Buffer): Generator<Middle> {
  let omitted = 0;
  for (const [start, end] of stringsIn(line)) {
    const { above, head, tail } = start - omitted < LONG_LINE_BYTES ? FIRST_CUTS : LATER_CUTS;
    if (end - start <= above) continue;
    const [from, to] = [boundary(line, start, start + head), boundary(line, start, end - tail)];
    omitted += to - from;
    yield { from, to };
  }
}

/** The start and end of what lies between the quotes of each string. One that is never closed runs to the end. */
function* stringsIn(line: Buffer): Generator<[start: number, end: number]> {
  for (let open = line.indexOf(QUOTE); open >= 0; ) {
    let close = line.indexOf(QUOTE, open + 1);
    while (close >= 0 && isEscaped(line, open, close)) close = line.indexOf(QUOTE, close + 1);
    yield [open + 1, close < 0 ? line.length : close];
    open = close < 0 ? -1 : line.indexOf(QUOTE, close + 1);
  }
}

function isEscaped(bytes: Buffer, start: number, at: number): boolean {
  let first = at;
  while (first > start && bytes[first - 1] === BACKSLASH) first--;
  return (at - first) % 2 === 1;
}

/** A place near `at` that splits neither a character nor an escape, in a string whose content begins at `start`. */
function boundary(bytes: Buffer, start: number, at: number): number {
  if (at >= bytes.length) return bytes.length;
  const backslash = at - LONGEST_ESCAPE + bytes.subarray(at - LONGEST_ESCAPE, at).lastIndexOf(BACKSLASH);
  if (backslash >= at - LONGEST_ESCAPE) {
    const first = isEscaped(bytes, start, backslash) ? backslash - 1 : backslash;
    const isSecondHalf = /^\\ud[c-f]/i.test(bytes.toString("latin1", first, first + 4));
    return isSecondHalf ? first + LONGEST_ESCAPE / 2 : first;
  }
  // A character has at most three bytes after its first, each of the form 10xxxxxx.
  let end = at;
  while (end > at - 3 && ((bytes[end] ?? 0) & 0xc0) === 0x80) end--;
  return end;
}
