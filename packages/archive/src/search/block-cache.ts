import type { OpenBlock } from "./block.ts";
import { newestFirst } from "./entry.ts";
import type { BlockSummary } from "./segment.ts";

const MOST_BYTES = 3 * 2 ** 20;

/** Keeps the newest of the blocks that searches have opened, since every search begins with the newest. */
export class BlockCache {
  readonly #blocks = new Map<BlockSummary, OpenBlock>();
  /** The newest first. */
  readonly #order: BlockSummary[] = [];
  #bytes = 0;

  /** The block is only lent to `read`. */
  use<Value>(summary: BlockSummary, open: () => OpenBlock, read: (block: OpenBlock) => Value): Value {
    const value = read(this.#blocks.get(summary) ?? this.#add(summary, open()));
    while (this.#bytes > MOST_BYTES) this.#dropOldest();
    return value;
  }

  clear(): void {
    while (this.#order.length > 0) this.#dropOldest();
  }

  #add(summary: BlockSummary, block: OpenBlock): OpenBlock {
    this.#order.splice(this.#order.findLastIndex((other) => newestFirst(other, summary) <= 0) + 1, 0, summary);
    this.#blocks.set(summary, block);
    this.#bytes += block.size;
    return block;
  }

  #dropOldest(): void {
    const summary = this.#order.pop() as BlockSummary;
    const block = this.#blocks.get(summary) as OpenBlock;
    this.#blocks.delete(summary);
    this.#bytes -= block.size;
    block.free();
  }
}
