import { crc32 } from "node:zlib";
import { parseObject } from "../reduce/fields.ts";
import { LONG_LINE_BYTES, LongLine } from "../reduce/long-line.ts";
import { type Content, contentOf } from "./content.ts";
import type { FileFacts } from "./files.ts";

export const MAX_LINE_BYTES = 64 * 1024 * 1024;
const SCAN_BYTES = 256 * 1024;
const CHECKED_BYTES = 1024;
const NEWLINE = 10;
const RETURN = 13;
const SPACE = 32;
const CLOSING_BRACE = 125;

/** The length and checksum of some bytes that were read. */
type Checksum = [length: number, checksum: number];

/** A place in a file, with the means to tell whether the file is still the one that was read. */
export interface Cursor {
  offset: number;
  /** The file's first bytes. */
  head: Checksum;
  /** The bytes just before `offset`. */
  tail: Checksum;
  /** `offset` lies inside a line that is being passed over. */
  skipping: boolean;
  /** The file's stamp when it was last read to its end. Null while there is more to read. */
  stampAtEnd: string | null;
}

export const START: Cursor = { offset: 0, head: [0, 0], tail: [0, 0], skipping: false, stampAtEnd: null };

export interface Chunk {
  /** Whole lines. */
  lines: Buffer;
  /** Where they start in the file. */
  offset: number;
  /** A line too long to read starts at `offset`. */
  overlong: boolean;
  /** The file is not the one that was read before, so this is its beginning. */
  rewritten: boolean;
  /** Where to go on from, once the lines have been taken in. */
  cursor: Cursor;
  /** Null when the file has no more. */
  progress: { done: number; total: number } | null;
}

/** Hands out the new lines of a file. */
export class Tail {
  readonly #overwrittenBytes: number;
  #content: Content | undefined;

  /** The file's first `overwrittenBytes` may change without making it another file. */
  constructor(overwrittenBytes = 0) {
    this.#overwrittenBytes = overwrittenBytes;
  }

  /** About `maxBytes` of lines after `from`, and more only where one line is longer. They lie in `spare` if they fit. */
  async read(file: FileFacts, from: Cursor, maxBytes: number, spare?: Buffer): Promise<Chunk> {
    let content = this.#content;
    let rewritten = false;
    if (content?.file.stamp !== file.stamp || content.file.path !== file.path) {
      this.close();
      content = contentOf(file, spare);
      rewritten = !(await matches(content, from, this.#overwrittenBytes));
      // Until the caller has started afresh, every read must find the mismatch again.
      if (!rewritten) this.#content = content;
    }
    const chunk = await readChunk(content, rewritten ? START : from, Math.max(maxBytes, 1), this.#overwrittenBytes);
    if (!chunk.progress) this.close();
    if (rewritten) content.close();
    return { ...chunk, rewritten };
  }

  close(): void {
    this.#content?.close();
    this.#content = undefined;
  }
}

/** Calls `take` for each line that is not empty, until it returns false. Returns whether it reached the end. */
export function eachLine(
  { lines, offset }: Pick<Chunk, "lines" | "offset">,
  take: (line: string, offset: number, long?: LongLine) => unknown,
): boolean {
  const find = (byte: number, from: number) => {
    const at = lines.indexOf(byte, from);
    return at < 0 ? lines.length : at;
  };
  // No JSON string holds a raw carriage return, so one ends a line too.
  for (let start = 0, newline = -1, carriageReturn = -1; start < lines.length; ) {
    if (newline < start) newline = find(NEWLINE, start);
    if (carriageReturn < start) carriageReturn = find(RETURN, start);
    const end = Math.min(newline, carriageReturn);
    const long = end - start > LONG_LINE_BYTES ? new LongLine(lines.subarray(start, end)) : undefined;
    const line = long?.json ?? lines.toString("utf8", start, end);
    if (line !== "" && take(line, offset + start, long) === false) return false;
    start = end + 1;
  }
  return true;
}

/** The first line of a file that holds anything, after one of `overwrittenBytes`. Undefined while it is unfinished. */
export async function firstLine(file: FileFacts, overwrittenBytes = 0): Promise<string | undefined> {
  const tail = new Tail();
  const chunk = await tail.read(file, START, 32 * 1024).finally(() => tail.close());
  let first = chunk.cursor.offset > 0 ? "" : undefined;
  eachLine(chunk, (line, offset) => {
    first = line;
    return line.trim() === "" || (offset === 0 && Buffer.byteLength(line) + 1 === overwrittenBytes);
  });
  return first;
}

/** Bytes as a checksum takes them: with zeros for the first `count`, if there are any. */
function blanked(bytes: Buffer, count: number): Buffer {
  return count > 0 ? Buffer.from(bytes).fill(0, 0, Math.min(count, bytes.length)) : bytes;
}

async function matches(content: Content, { offset, head, tail }: Cursor, overwrittenBytes: number): Promise<boolean> {
  if (offset === 0) return true;
  const holds = async (position: number, [length, checksum]: Checksum) => {
    const bytes = await content.read(position, length);
    return bytes.length === length && crc32(blanked(bytes, overwrittenBytes - position)) === checksum;
  };
  return (await holds(0, head)) && (await holds(offset - tail[0], tail));
}

async function readChunk(
  content: Content,
  from: Cursor,
  maxBytes: number,
  overwrittenBytes: number,
): Promise<Omit<Chunk, "rewritten">> {
  const { offset } = from;
  const nothing = Buffer.alloc(0);
  const taking = (taken: Buffer, lines: Buffer, more: boolean, skipping = false) => {
    const cursor = {
      ...advance(from, blanked(taken, overwrittenBytes - offset)),
      skipping,
      stampAtEnd: more ? null : content.file.stamp,
    };
    const progress = more ? { done: content.consumed(cursor.offset), total: content.file.size } : null;
    return { lines, offset, overlong: skipping && !from.skipping, cursor, progress };
  };

  if (from.skipping) {
    const rest = await content.peek(offset, SCAN_BYTES, offset);
    const end = rest.indexOf(NEWLINE) + 1;
    return end > 0
      ? taking(rest.subarray(0, end), nothing, true)
      : taking(rest, nothing, rest.length === SCAN_BYTES, true);
  }
  let bytes = await content.read(offset, maxBytes);
  let more = bytes.length === maxBytes;
  if (more && !bytes.includes(NEWLINE) && !bytes.includes(RETURN)) {
    const length = await measureLine(content, offset, bytes.length);
    if (length > MAX_LINE_BYTES) return taking(bytes, nothing, true, true);
    // A huge line is written in many steps, and loading it after each would fill the memory.
    const ending = await content.peek(offset + Math.max(length - CHECKED_BYTES, 0), CHECKED_BYTES + 1, offset);
    const isUnfinished = length > LONG_LINE_BYTES && ending.length <= CHECKED_BYTES && !mayEndObject(ending);
    if (isUnfinished) return taking(nothing, nothing, false);
    bytes = await content.read(offset, length + 1);
    more = bytes.length > length;
  }
  let end = Math.max(bytes.lastIndexOf(NEWLINE), bytes.lastIndexOf(RETURN)) + 1;
  // A whole object cannot be the start of a longer record, so it need not wait for its newline.
  if (!more && isWholeObject(bytes.subarray(end))) end = bytes.length;
  const lines = bytes.subarray(0, end);
  return taking(lines, lines, more);
}

function mayEndObject(bytes: Buffer): boolean {
  return bytes.findLast((byte) => byte > SPACE) === CLOSING_BRACE;
}

function isWholeObject(line: Buffer): boolean {
  return mayEndObject(line) && eachLine({ lines: line, offset: 0 }, (json) => parseObject(json) !== undefined);
}

/** The length of the line at `offset`, found without holding it. The search stops past the limit. */
async function measureLine(content: Content, offset: number, known: number): Promise<number> {
  let length = known;
  while (length <= MAX_LINE_BYTES) {
    const bytes = await content.peek(offset + length, SCAN_BYTES, offset);
    const newline = bytes.indexOf(NEWLINE);
    if (newline >= 0) return length + newline;
    length += bytes.length;
    if (bytes.length < SCAN_BYTES) break;
  }
  return length;
}

function advance(from: Cursor, taken: Buffer): Cursor {
  if (taken.length === 0) return from;
  // A checksum can be continued, so it grows over small appends. One of a lone newline would match almost any file.
  const extend = ([length, checksum]: Checksum, bytes: Buffer): Checksum => [
    length + bytes.length,
    crc32(bytes, checksum),
  ];
  const headRoom = from.head[0] === from.offset ? CHECKED_BYTES - from.offset : 0;
  const small = taken.length < 64 && from.tail[0] < 2 * CHECKED_BYTES;
  return {
    ...from,
    offset: from.offset + taken.length,
    head: headRoom > 0 ? extend(from.head, taken.subarray(0, headRoom)) : from.head,
    tail: small ? extend(from.tail, taken) : extend([0, 0], taken.subarray(-CHECKED_BYTES)),
  };
}
