// Compressing has a fixed cost for each call, and a short text alone hardly shrinks. So the texts of a large batch are
// compressed together, in blocks, and each one's row says only where it lies. Another thread loads this file too.
import type { Database } from "better-sqlite3";
import { baseOf } from "./row-ids.ts";
import { corruption } from "./sqlite.ts";
import { decompress } from "./text.ts";
import { free, zstdCompress } from "./zstd.ts";

/** A block is full at this size. Reading one message costs decompressing one block. */
const BLOCK_BYTES = 2 ** 16;
/** A shorter text takes less room in its row than its place would, and a longer one is compressed by itself. */
const CHARS = { least: 32, most: 2 ** 15 };
/** More bytes than the longest such text can take. */
const TEXT_BYTES = 2 ** 17;
/** Messages and tool inputs are read side by side, each from a block of its own. */
const CACHED_BLOCKS = 4;

/** A text's block within its conversation, its offset there and its length in bytes, as one number. */
export type Place = number;

/** The table of blocks. Every method takes the number of a conversation first. */
export class TextBlocks {
  readonly #statements;
  readonly #cache = new Map<number, Buffer>();
  #buffer: Buffer | undefined;
  /** The block that is being filled, if texts are being gathered. */
  #open: { id: number; bytes: Buffer; length: number } | undefined;

  constructor(sqlite: Database) {
    this.#statements = {
      get: sqlite.prepare<[number], Buffer>("select data from text_blocks where id = ?").pluck(),
      last: sqlite.prepare<number[], number>("select max(id) from text_blocks where id >= ? and id < ?").pluck(),
      put: sqlite.prepare<[number, Buffer]>("insert into text_blocks values (?, ?)"),
    };
  }

  /** From now until `finish`, `add` takes this conversation's texts. Both must be called in one transaction. */
  gather(conversation: number): void {
    const last = this.#statements.last.get(baseOf(conversation), baseOf(conversation + 1)) ?? baseOf(conversation);
    this.#buffer ??= Buffer.allocUnsafe(BLOCK_BYTES + TEXT_BYTES);
    this.#open = { id: last + 1, bytes: this.#buffer, length: 0 };
  }

  /** Null if the text must be stored in its own row. */
  add(conversation: number, text: string): Place | null {
    const open = this.#open;
    if (!open || text.length < CHARS.least || text.length > CHARS.most) return null;
    const length = open.bytes.write(text, open.length);
    const place = ((open.id - baseOf(conversation)) * BLOCK_BYTES + open.length) * TEXT_BYTES + length;
    open.length += length;
    if (open.length >= BLOCK_BYTES) this.#write();
    return place;
  }

  finish(): void {
    this.#write();
    this.#open = undefined;
  }

  /** Call this when a transaction has been rolled back, since the next one will use the same ids. */
  discard(): void {
    this.#open = undefined;
    this.#cache.clear();
  }

  get(conversation: number, place: Place): string {
    const start = Math.floor(place / TEXT_BYTES) % BLOCK_BYTES;
    const id = baseOf(conversation) + Math.floor(place / TEXT_BYTES / BLOCK_BYTES);
    const bytes = id === this.#open?.id ? this.#open.bytes : this.#read(id);
    return bytes.toString("utf8", start, start + (place % TEXT_BYTES));
  }

  #write(): void {
    const open = this.#open;
    if (!open?.length) return;
    this.#statements.put.run(open.id++, zstdCompress(open.bytes.subarray(0, open.length)));
    open.length = 0;
  }

  #read(id: number): Buffer {
    let bytes = this.#cache.get(id);
    if (!bytes) {
      const stored = this.#statements.get.get(id);
      if (!stored) throw corruption();
      bytes = decompress(stored);
    }
    // The latest used goes last.
    this.#cache.delete(id);
    this.#cache.set(id, bytes);
    for (const [oldest, unused] of this.#cache) {
      if (this.#cache.size <= CACHED_BLOCKS) break;
      this.#cache.delete(oldest);
      free(unused);
    }
    return bytes;
  }
}
