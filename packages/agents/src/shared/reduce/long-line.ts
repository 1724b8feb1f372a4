// Parsing a line takes up to five times its size in memory, and every later use of its text takes more. So the middle
// of each huge string stays in the line's buffer, and goes from there to the store in small pieces.
import { randomUUID } from "node:crypto";
import type { Pieces } from "../../model.ts";

const MIB = 2 ** 20;
/** A shorter line is parsed whole. */
export const LONG_LINE_BYTES = 8 * MIB;
const LONG_STRING_BYTES = 2 * MIB;
/** What is kept of a long string is more than is ever shown or searched. */
const HEAD_BYTES = MIB;
const TAIL_BYTES = MIB / 4;
const PIECE_BYTES = MIB / 4;
/** The length of an escaped surrogate pair, such as `\ud83d\udc11`. */
const LONGEST_ESCAPE = 12;
const QUOTE = 34;
const BACKSLASH = 92;

/** A line of JSON in which a placeholder stands for the middle of each long string. */
export class LongLine {
  readonly json: string;
  readonly #middles: Buffer[] = [];
  /** Random, so that no log can hold it by itself. */
  readonly #token = randomUUID();

  constructor(line: Buffer) {
    const parts: string[] = [];
    let taken = 0;
    for (const [start, end] of stringsIn(line)) {
      if (end - start <= LONG_STRING_BYTES) continue;
      const [from, to] = [boundary(line, start, start + HEAD_BYTES), boundary(line, start, end - TAIL_BYTES)];
      parts.push(line.toString("utf8", taken, from), this.#token, `${this.#middles.length}`, this.#token);
      this.#middles.push(line.subarray(from, to));
      taken = to;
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

  *#pieces(parts: string[], form: "plain" | "json"): Generator<string> {
    for (const [index, part] of parts.entries()) {
      const middle = index % 2 === 1 && this.#middles[Number(part)];
      if (!middle) {
        yield part;
        continue;
      }
      for (let start = 0, end = 0; start < middle.length; start = end) {
        end = boundary(middle, start, start + PIECE_BYTES);
        const piece = decode(middle.toString("utf8", start, end));
        yield form === "json" ? JSON.stringify(piece).slice(1, -1) : piece;
      }
    }
  }
}

/** Damage inside a middle was not seen when the line was parsed, so it is kept as it was written. */
function decode(escaped: string): string {
  try {
    return JSON.parse(`"${escaped}"`);
  } catch {
    return escaped;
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

/** A place near `at` that splits neither a character nor an first, in a string whose content begins at `start`. */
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
