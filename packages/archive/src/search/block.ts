// A block is the stored form of some entries of one role: each one's text on a line, and then a line of JSON that says
// whose they are, compressed together.
import type { Role } from "@shepherd/protocol";
import { free, zstdCompress, zstdDecompress } from "../store/zstd.ts";
import type { EntrySource, SearchEntry } from "./entry.ts";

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

/** A block that has been decompressed. */
export class OpenBlock {
  readonly #bytes: Buffer;
  readonly #role: Role;
  /** Where the texts end and their labels begin. */
  readonly #end: number;
  #labels: Label[] | undefined;
  /** Where each text ends, as far as that has been needed. */
  readonly #stops: number[] = [];

  constructor(block: Buffer, role: Role) {
    this.#bytes = zstdDecompress(block);
    this.#role = role;
    this.#end = this.#bytes.lastIndexOf(NEWLINE);
  }

  get size(): number {
    return this.#bytes.length;
  }

  entries(): SearchEntry[] {
    const texts = this.#bytes.toString("utf8", 0, this.#end).split("\n");
    return texts.map((text, line) => ({ ...this.#sourceOf(line), text }));
  }

  /** The entries whose text holds `term`. */
  find(term: Buffer): EntrySource[] {
    const found: EntrySource[] = [];
    let line = 0;
    for (let at = this.#bytes.indexOf(term); at >= 0 && at < this.#end; ) {
      while (this.#stopOf(line) < at) line++;
      found.push(this.#sourceOf(line));
      at = this.#bytes.indexOf(term, this.#stopOf(line) + 1);
    }
    return found;
  }

  /** It cannot be used afterwards. */
  free(): void {
    free(this.#bytes);
  }

  #stopOf(line: number): number {
    this.#stops[line] ??= this.#bytes.indexOf(NEWLINE, (this.#stops[line - 1] ?? -1) + 1);
    return this.#stops[line];
  }

  #sourceOf(line: number): EntrySource {
    this.#labels ??= JSON.parse(this.#bytes.toString("latin1", this.#end + 1)) as Label[];
    const label = this.#labels[line] as Label;
    return { conversation: label[0], seq: label[1], role: this.#role, at: label[2] };
  }
}
