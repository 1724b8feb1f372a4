import { firstChars, oneLine } from "@shepherd/base/text";
import type { Role } from "@shepherd/protocol";
import TinyQueue from "tinyqueue";
import { type EntrySource, type Moment, newestFirst, searchableText } from "./entry.ts";
import { fold } from "./fold.ts";
import type { SearchIndex } from "./search-index.ts";
import type { StoredSegment } from "./search-store.ts";
import { OVERLAP_CHARS } from "./segment.ts";
import { probesOf } from "./signature.ts";
import { type Snippet, snippetOf } from "./snippet.ts";

/** This many candidates are opened in one transaction, since taking a lock costs as much as opening one. */
const CANDIDATES_AT_ONCE = 8;

/** The messages of a conversation with `above < seq <= upTo`. */
export interface Span {
  conversationId: string;
  above?: number;
  upTo?: number;
}

export interface FindRequest {
  query: string;
  /** Without this and `conversationIds`, every conversation is searched. */
  within?: Span[];
  /** Whole conversations to search, as well as `within`. */
  conversationIds?: string[];
  role?: Role;
  /** Epoch milliseconds. */
  since?: number;
  limit: number;
}

export interface Match extends Snippet {
  conversationId: string;
  seq: number;
  role: Role;
  at: number;
}

/** A segment, a block or an entry that may hold a match. Nothing in it is newer than its moment. */
interface Candidate extends Moment {
  segment?: StoredSegment;
  open(): void;
}

/**
 * One search. It always opens the newest candidate: a segment gives the blocks whose signatures allow the term, a block
 * gives the entries that hold it, and an entry gives a match if `index.db` agrees. So matches come newest first, and
 * nothing older than the last one is read.
 */
export class Finder {
  readonly #index: SearchIndex;
  readonly #request: FindRequest;
  readonly #term: string;
  /** As much of the term as the index is asked for. */
  readonly #prefix: string;
  readonly #prefixBytes: Buffer;
  readonly #probes: number[];
  readonly #spans: Map<number, Span[]> | undefined;
  readonly #candidates = new TinyQueue<Candidate>([], newestFirst);
  readonly #checked = new Set<string>();
  readonly #matches: Match[] = [];

  constructor(index: SearchIndex, request: FindRequest) {
    this.#index = index;
    this.#request = request;
    this.#term = fold(oneLine(request.query));
    this.#prefix = firstChars(this.#term, OVERLAP_CHARS);
    this.#prefixBytes = Buffer.from(this.#prefix);
    this.#probes = probesOf(this.#prefixBytes);
    // No conversation has the number 0, so an unknown one matches nothing.
    const whole = request.conversationIds?.map((conversationId): Span => ({ conversationId }));
    const spans = whole ? [...whole, ...(request.within ?? [])] : request.within;
    const { reader } = index;
    this.#spans =
      spans && reader.inOneRead(() => Map.groupBy(spans, (span) => reader.numberOf(span.conversationId) ?? 0));
  }

  /** Yields wherever another job may run. */
  *run(): Generator<void, Match[]> {
    if (this.#term === "") return [];
    const { reader, store, indexer } = this.#index;
    yield* indexer.catchUp(this.#spans?.keys());

    const inScope = this.#blocksInScope();
    for (const segment of store.segments) {
      const blocks = inScope ? inScope.get(segment.id) : -1n;
      if (blocks) this.#offer(segment, () => this.#openSegment(segment, blocks), segment);
    }
    this.#offerEntries(indexer.unsavedEntries(this.#prefix));

    while (!this.#isDone()) {
      const isCurrent = reader.inOneRead(() => store.inOneRead(() => this.#openSome()));
      if (!isCurrent) return yield* new Finder(this.#index, this.#request).run();
      yield;
    }
    return this.#matches;
  }

  #isDone(): boolean {
    return this.#matches.length >= this.#request.limit || this.#candidates.length === 0;
  }

  /** False if another job has merged or rewritten a segment meanwhile, so that its entries are now somewhere else. */
  #openSome(): boolean {
    for (let count = 0; count < CANDIDATES_AT_ONCE && !this.#isDone(); count++) {
      const candidate = this.#candidates.pop();
      if (candidate?.segment && !this.#index.store.segments.has(candidate.segment)) return false;
      candidate?.open();
    }
    return true;
  }

  /** For each segment, the blocks that hold a part of a span. Undefined if the search has no spans. */
  #blocksInScope(): Map<number, bigint> | undefined {
    if (!this.#spans) return undefined;
    const inScope = new Map<number, bigint>();
    for (const { conversation, segment, firstSeq, lastSeq, blocks } of this.#index.store.placementsOf(
      this.#spans.keys(),
    )) {
      if (this.#isInScope(conversation, firstSeq, lastSeq)) inScope.set(segment, (inScope.get(segment) ?? 0n) | blocks);
    }
    return inScope;
  }

  #isInScope(conversation: number, firstSeq: number, lastSeq: number): boolean {
    const overlaps = ({ above = 0, upTo = Infinity }: Span) => lastSeq > above && firstSeq <= upTo;
    return !this.#spans || (this.#spans.get(conversation)?.some(overlaps) ?? false);
  }

  #hasRole({ role }: { role: Role }): boolean {
    return role === (this.#request.role ?? role);
  }

  #offer({ at, seq }: Moment, open: () => void, segment?: StoredSegment): void {
    if (at >= (this.#request.since ?? -Infinity)) this.#candidates.push({ at, seq, open, segment });
  }

  #openSegment(segment: StoredSegment, inScope: bigint): void {
    const { store } = this.#index;
    let blocks = inScope;
    for (const bit of this.#probes) {
      blocks &= store.blocksWith(segment, bit);
      if (blocks === 0n) return;
    }
    // Reading the bits from a string spares making two big integers for each block.
    const bits = BigInt.asUintN(segment.summaries.length, blocks).toString(2);
    segment.summaries.forEach((summary, block) => {
      if (bits[bits.length - 1 - block] !== "1" || !this.#hasRole(summary)) return;
      this.#offer(summary, () => this.#offerEntries(store.entriesIn(segment, block, this.#prefixBytes)), segment);
    });
  }

  /** A common term is in hundreds of a block's entries, so each is offered only once the one before has been checked. */
  #offerEntries(entries: EntrySource[]): void {
    const wanted = entries.filter(
      (entry) => this.#hasRole(entry) && this.#isInScope(entry.conversation, entry.seq, entry.seq),
    );
    wanted.sort((a, b) => newestFirst(b, a));
    const offerNext = () => {
      const entry = wanted.pop();
      if (!entry) return;
      this.#offer(entry, () => {
        this.#check(entry.conversation, entry.seq, entry.at);
        offerNext();
      });
    };
    offerNext();
  }

  /** The index may be out of date about a message, so only what `index.db` says of it now is believed and shown. */
  #check(conversation: number, seq: number, at: number): void {
    const { reader } = this.#index;
    // A long or revised message has several entries.
    const id = `${conversation} ${seq} ${at}`;
    if (this.#checked.has(id)) return;
    this.#checked.add(id);
    // An erased conversation's rows go a few at a time, so what is left of them must not be read. The caller's
    // transaction keeps that from beginning between these two reads.
    const conversationId = reader.keyOf(conversation);
    const message = conversationId ? reader.message(conversation, seq) : undefined;
    if (!message?.live || message.at !== at || !this.#hasRole(message)) return;
    const snippet = snippetOf(searchableText(message), this.#term);
    if (conversationId && snippet) this.#matches.push({ conversationId, seq, role: message.role, at, ...snippet });
  }
}
