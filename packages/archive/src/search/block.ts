// A block is the stored form of some entries of one role: each one's text on a line, and then a line of JSON that says
// whose they are, compressed together.
import type { Role } from "@shepherd/protocol";
import { zstdCompress, zstdDecompress } from "../store/zstd.ts";
import type { SearchEntry } from "./entry.ts";

/** A block is full at this size. Larger ones compress little better, and make a search read more text in vain. */
export const BLOCK_BYTES = 24 * 1024;

const NEWLINE = 10;

type Label = [conversation: number, seq: number, at: number];

/** Gives the block, and the text in it for its signature. */
export function packBlock(entries: SearchEntry[]): { block: Buffer; text: Buffer } {
  const labels = JSON.stringify(entries.map(({ conversation, seq, at }): Label => [conversation, seq, at]));
  const lines = Buffer.from([...entries.map(({ text }) => text), labels].join("\n"));
  return { block: zstdCompress(lines, { checksum: true }), text: lines.subarray(0, -labels.length) };
}

/** The entries of a block whose text holds `term`. */
export function unpackBlock(block: Buffer, role: Role, term = ""): SearchEntry[] {
  const bytes = zstdDecompress(block);
  const wanted = Buffer.from(term);
  const end = bytes.lastIndexOf(NEWLINE);
  let match = bytes.indexOf(wanted);
  if (match < 0 || match > end) return [];
  const labels: Label[] = JSON.parse(bytes.toString("latin1", end + 1));
  const entries: SearchEntry[] = [];
  // Most lines do not hold the term, and those are not decoded.
  let start = 0;
  for (const label of labels) {
    const stop = bytes.indexOf(NEWLINE, start);
    if (match <= stop) {
      const [conversation, seq, at] = label;
      entries.push({ conversation, seq, role, at, text: bytes.toString("utf8", start, stop) });
      match = bytes.indexOf(wanted, stop + 1);
      if (match < 0 || match > end) break;
    }
    start = stop + 1;
  }
  return entries;
}
