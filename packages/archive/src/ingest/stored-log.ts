import type { Ending, Entry, LogLocation, LogSummary } from "@shepherd/agents";
import type { History, Role } from "@shepherd/protocol";
import type { LogRow } from "../store/index-schema.ts";
import type { IndexStore, Range } from "../store/index-store.ts";

/** One log as far as the index has it. */
export class StoredLog {
  readonly key: string;
  location: LogLocation;
  /** Undefined until something has been read. Replaced, never changed, by each commit. */
  row: LogRow | undefined;
  indexing: History["indexing"] = null;
  /** Why it cannot be read at present. */
  error: string | null = null;
  /** Why what it has gained cannot be stored at present. */
  storageError: string | null = null;
  protected readonly store: IndexStore;

  constructor(store: IndexStore, key: string, location: LogLocation) {
    this.store = store;
    this.key = key;
    this.location = location;
    this.row = store.find(key);
  }

  get summary(): LogSummary | undefined {
    return this.row?.summary ?? undefined;
  }

  /** The `seq` of the last live entry, or 0. */
  get tip(): number {
    return this.row ? Math.max(...Object.values(this.row.tally.latest)) : 0;
  }

  latest(role: Role): Entry | undefined {
    return this.entry(this.row?.tally.latest[role] ?? 0);
  }

  entry(seq: number): Entry | undefined {
    return this.row && seq > 0 ? this.store.entry(this.row.id, seq) : undefined;
  }

  entries(range: Range): Entry[] {
    return this.row ? this.store.entries(this.row.id, range) : [];
  }

  /** The final answer, error or partial answer that a turn ended with. */
  describeEnding({ seq, text }: Ending): { text: string | undefined; entry: Entry | undefined } {
    const entry = this.entry(seq ?? 0);
    return { text: text ?? entry?.text, entry };
  }

  endings(after: number, limit: number): Ending[] {
    return this.row ? this.store.endingsAfter(this.row.id, after, limit) : [];
  }
}
