import { crc32 } from "node:zlib";
import type { MessageStore } from "../../model.ts";

/** Raise this when shared code changes what any log reads as. Each agent's reader has a version of its own too. */
const SHARED_VERSION = 5;

/** A checkpoint that no reader takes for its own, so that the next one starts again. */
export const OUTDATED = "outdated";

/** Whether this was stored before version 5, when descriptions of calls left out the names of nested credentials. */
export function omitsCredentialNames(stored: string | null): boolean {
  return Number.parseInt(stored ?? "", 10) < 5;
}

/** All that a reader needs in order to go on, and the text as which that is stored. */
export class Checkpoint<Saved> {
  saved: Saved;
  /** What is stored was read by another version of the reader, so this one must start again. */
  isOutdated: boolean;
  readonly #reader: string;
  readonly #fresh: () => Saved;

  /** `reader` is its name and version. The stored JSON needs no schema, since a checksum shows that this reader wrote it. */
  constructor(reader: string, stored: string | null, fresh: () => Saved) {
    this.#reader = reader;
    this.#fresh = fresh;
    const [label, body = ""] = stored?.split("\n") ?? [];
    const isOwn = label === labelOf(reader, body);
    this.saved = isOwn ? JSON.parse(body) : fresh();
    this.isOutdated = stored !== null && !isOwn;
  }

  serialize(): string {
    if (this.isOutdated) return OUTDATED;
    const body = JSON.stringify(this.saved);
    return `${labelOf(this.#reader, body)}\n${body}`;
  }

  /** Goes back to the start of the log. */
  restart(store: MessageStore): void {
    store.restart(this.isOutdated ? "reader" : "log");
    this.saved = this.#fresh();
    this.isOutdated = false;
  }
}

function labelOf(reader: string, body: string): string {
  return `${SHARED_VERSION} ${reader} ${crc32(body)}`;
}
