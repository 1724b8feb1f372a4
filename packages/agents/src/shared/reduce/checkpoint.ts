import { crc32 } from "node:zlib";
import type { Ledger } from "../../model.ts";

/** Raise this when shared code changes what any log reads as. Each agent's reader has a version of its own too. */
const SHARED_VERSION = 2;

/** All that a reader needs in order to go on, and the text as which that is stored. */
export class Checkpoint<Saved> {
  saved: Saved;
  /** The ledger holds a reading that this one does not continue, as one by another version of the reader. */
  isOutdated: boolean;
  readonly #reader: string;
  readonly #fresh: () => Saved;

  /** `reader` is its name and version. The checksum in the label vouches for the shape of what was stored. */
  constructor(reader: string, stored: string | null, fresh: () => Saved) {
    this.#reader = reader;
    this.#fresh = fresh;
    const [label, body = ""] = stored?.split("\n") ?? [];
    const isOwn = label === labelOf(reader, body);
    this.saved = isOwn ? JSON.parse(body) : fresh();
    this.isOutdated = stored !== null && !isOwn;
  }

  serialize(): string {
    // No label matches this, so the next reader still knows to clear the ledger.
    if (this.isOutdated) return "outdated";
    const body = JSON.stringify(this.saved);
    return `${labelOf(this.#reader, body)}\n${body}`;
  }

  /** Forgets all that was read. */
  restart(ledger: Ledger): void {
    ledger.clear();
    this.saved = this.#fresh();
    this.isOutdated = false;
  }
}

function labelOf(reader: string, body: string): string {
  return `${SHARED_VERSION} ${reader} ${crc32(body)}`;
}
