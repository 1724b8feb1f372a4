import type { StoredEntry } from "@shepherd/agents";
import type { ConversationView } from "../store/conversation-view.ts";
import type { Range } from "../store/messages.ts";

/** Messages that can be paged through. */
export type Messages = Pick<ConversationView, "id" | "entry" | "entries">;

/** The last messages of a log, taken straight from its end while the index has yet to reach them. */
export class LogEnd implements Messages {
  readonly id: string;
  readonly #entries: StoredEntry[];

  constructor(id: string, entries: StoredEntry[]) {
    this.id = id;
    this.#entries = entries;
  }

  entry(seq: number): StoredEntry | undefined {
    return this.#entries.find((entry) => entry.seq === seq);
  }

  entries({ above = 0, below = Number.POSITIVE_INFINITY, from, limit, notices }: Range): StoredEntry[] {
    const inRange = this.#entries.filter(
      ({ seq, role }) => seq > above && seq < below && (notices || role !== "notice"),
    );
    return from === "newest" ? inRange.slice(-limit) : inRange.slice(0, limit);
  }
}
