import type { Change, IndexReader, SearchableMessage } from "../store/index-reader.ts";
import { BLOCK_BYTES } from "./block.ts";
import { entryOf, type SearchEntry } from "./entry.ts";
import type { Progress, SearchStore } from "./search-store.ts";
import { buildSegment, SEGMENT_BYTES, sizeOf } from "./segment.ts";

/** A search may have to wait for one batch of messages, so a batch is read in a few milliseconds. */
const BATCH_CHARS = 256 * 1024;
/** Reading a message costs about as much as reading this many more characters. */
const MESSAGE_CHARS = 512;
/** Such a segment is merged into the next one, so that restarts and erasures do not leave ever more small ones. */
const SMALL_SEGMENT_BLOCKS = SEGMENT_BYTES / BLOCK_BYTES / 2;

/**
 * Keeps the search index up with `index.db`. New entries stay in memory until there are enough for a segment, so an
 * append writes nothing. If they are lost in a crash, they are made again from `index.db`.
 *
 * Long jobs are generators. They yield wherever another job may run, and can be abandoned there.
 */
export class SearchIndexer {
  readonly #reader: IndexReader;
  readonly #store: SearchStore;
  /** The last change that has been read from the feed. */
  #change = 0;
  /** The latest change of each conversation that has messages still to be indexed. */
  readonly #behind = new Map<number, Change & { key: string }>();
  /** Conversations that are gone from `index.db` and not yet from `search.db`. */
  readonly #erased = new Set<number>();
  /** What is in no segment yet, by conversation and `seq`, so that a revised message replaces its entry. */
  readonly #unsaved = new Map<number, { progress: Progress; entries: Map<number, SearchEntry> }>();
  #unsavedBytes = 0;

  constructor(reader: IndexReader, store: SearchStore) {
    this.#reader = reader;
    this.#store = store;
  }

  /** The entries in memory whose text holds `term`. */
  unsavedEntries(term = ""): SearchEntry[] {
    const found: SearchEntry[] = [];
    for (const { entries } of this.#unsaved.values()) {
      for (const entry of entries.values()) if (entry.text.includes(term)) found.push(entry);
    }
    return found;
  }

  /** Indexes all that `index.db` now holds of these conversations, or of every one. */
  *catchUp(conversations?: Iterable<number>): Generator<void, void> {
    this.#readChanges();
    for (const conversation of conversations ?? [...this.#behind.keys()]) {
      for (let change = this.#behind.get(conversation); change; change = this.#behind.get(conversation)) {
        if (this.#unsavedBytes >= SEGMENT_BYTES) this.#saveFullSegment();
        else if (this.#reader.inOneRead(this.#indexBatch.bind(this, change))) this.#behind.delete(conversation);
        yield;
      }
    }
  }

  /** Removes every trace of the conversations that have been erased from `index.db`. */
  *erase(): Generator<void, void> {
    this.#readChanges();
    while (this.#erased.size > 0) {
      const segment = this.#store.segmentWith(this.#erased);
      if (segment) {
        const kept = this.#store.entriesOf(segment).filter(({ conversation }) => !this.#erased.has(conversation));
        this.#store.update({ add: buildSegment(kept), remove: segment });
      } else {
        this.#store.forget(this.#erased);
        this.#erased.clear();
      }
      yield;
    }
  }

  /** Writes the entries in memory as a segment. */
  save(): void {
    const entries = this.unsavedEntries();
    const small = this.#store.segments.values().find(({ summaries }) => summaries.length < SMALL_SEGMENT_BLOCKS);
    const merged = entries.length > 0 ? small : undefined;
    this.#store.update({
      add: buildSegment(merged ? [...this.#store.entriesOf(merged), ...entries] : entries),
      remove: merged,
      progress: this.#unsaved.values().map(({ progress }) => progress),
      caughtUpTo: this.#behind.size + this.#erased.size === 0 ? this.#change : undefined,
    });
    this.#unsaved.clear();
    this.#unsavedBytes = 0;
  }

  #saveFullSegment(): void {
    this.save();
    // Nearly all of this thread's heap has just become garbage, and collecting it now takes a few milliseconds.
    globalThis.gc?.();
  }

  /**
   * The feed has one row for each conversation, and each thread reads it from its start. A stored position would be wrong
   * after `index.db` has gone back in time, as it can after a power cut.
   */
  #readChanges(): void {
    for (const { key, ...change } of this.#reader.changesAfter(this.#change, -1)) {
      const { conversation } = change;
      const stored = this.#store.progressOf(conversation);
      if (key === null) {
        for (const entry of this.#unsaved.get(conversation)?.entries.values() ?? [])
          this.#unsavedBytes -= sizeOf(entry);
        this.#unsaved.delete(conversation);
        this.#behind.delete(conversation);
        if (stored) this.#erased.add(conversation);
      } else if (stored?.change !== change.change || stored.key !== key) {
        this.#behind.set(conversation, { ...change, key });
      }
      this.#change = change.change;
    }
  }

  /** Returns true once the change has been indexed in full. */
  #indexBatch({ conversation, key, change, lastSeq }: Change & { key: string }): boolean {
    // It may have been erased since the feed was read.
    if (this.#reader.keyOf(conversation) !== key) return true;
    const { progress, entries } = this.#unsavedOf(conversation, key);
    let room = BATCH_CHARS;
    const add = (message: SearchableMessage) => {
      const [entry, earlier] = [entryOf(conversation, message), entries.get(message.seq)];
      if (earlier) this.#unsavedBytes -= sizeOf(earlier);
      entries.delete(message.seq);
      if (entry.text) {
        entries.set(message.seq, entry);
        this.#unsavedBytes += sizeOf(entry);
      }
      room -= MESSAGE_CHARS + Math.max(message.text.length, entry.text.length);
    };

    // An earlier text that is in a segment stays there. It is harmless, since a search checks each hit in `index.db`.
    for (const { number, seq } of this.#reader.revisedAfter(conversation, progress.revision)) {
      const message = seq <= progress.seq ? this.#reader.message(conversation, seq) : undefined;
      if (message) add(message);
      progress.revision = number;
      if (room <= 0) return false;
    }
    // Hidden messages are indexed too, because an agent can return to their branch.
    for (const message of this.#reader.messagesAfter(conversation, progress.seq)) {
      add(message);
      progress.seq = message.seq;
      if (message.seq >= lastSeq) break;
      if (room <= 0) return false;
    }
    progress.change = change;
    return true;
  }

  #unsavedOf(conversation: number, key: string) {
    let unsaved = this.#unsaved.get(conversation);
    if (!unsaved) {
      const stored = this.#store.progressOf(conversation);
      const progress = stored?.key === key ? stored : { conversation, key, change: 0, seq: 0, revision: 0 };
      unsaved = { progress, entries: new Map() };
      this.#unsaved.set(conversation, unsaved);
    }
    return unsaved;
  }
}
