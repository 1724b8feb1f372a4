// A block is the stored form of some entries of one role: each one's text on a line, and then a line of JSON that says
// whose they are, compressed together.
import { constants, zstdCompressSync, zstdDecompressSync } from "node:zlib";
import type { Role } from "@shepherd/protocol";
import type { SearchEntry } from "./entry.ts";

/** A block is full at this size. Larger ones compress little better, and make a search read more text in vain. */
export const BLOCK_BYTES = 24 * 1024;

/** zlib gathers its output in buffers of this size, and one buffer is quicker than several. */
const chunkSize = 2 * BLOCK_BYTES;
const params = { [constants.ZSTD_c_compressionLevel]: 3, [constants.ZSTD_c_checksumFlag]: 1 };

type Label = [conversation: number, seq: number, at: number];

/** Gives the block, and the text in it for its signature. */
export function packBlock(entries: SearchEntry[]): { block: Buffer; text: Buffer } {
  const labels = JSON.stringify(entries.map(({ conversation, seq, at }): Label => [conversation, seq, at]));
  const lines = Buffer.from([...entries.map(({ text }) => text), labels].join("\n"));
  return { block: zstdCompressSync(lines, { params }), text: lines.subarray(0, -labels.length) };
}

/** The entries of a block whose text holds `term`. */
export function unpackBlock(block: Buffer, role: Role, term = ""): SearchEntry[] {
  const bytes = zstdDecompressSync(block, { chunkSize });
  if (!bytes.includes(term)) return [];
  const lines = bytes.toString().split("\n");
  const labels: Label[] = JSON.parse(lines.pop() ?? "");
  return labels
    .map(([conversation, seq, at], index) => ({ conversation, seq, role, at, text: lines[index] ?? "" }))
    .filter(({ text }) => text.includes(term));
}
