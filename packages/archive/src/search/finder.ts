import { setImmediate as yieldTurn } from "node:timers/promises";
import { oneLine } from "@shepherd/base/text";
import type { Role } from "@shepherd/protocol";
import { LOG_SPAN } from "../store/index-schema.ts";
import { type Backlog, backlogOf } from "./backlog.ts";
import { type Documents, IDS_PER_MS } from "./documents.ts";
import { fold } from "./fold.ts";
import { type Snippet, snippetOf } from "./snippet.ts";
import { type Heading, logIdOf, type Source } from "./source.ts";
import { queryOf } from "./trigrams.ts";

export interface FindRequest {
  query: string;
  logIds: number[];
  role?: Role;
  /** Epoch milliseconds. */
  since?: number;
  limit: number;
}

export interface Match extends Snippet {
  logId: number;
  seq: number;
  role: Role;
  at: number;
}

/** Other searches get their turn between pages. */
const PAGE = 2000;
/** Naming a log in a query costs about as much as passing over this many candidates from other logs. */
const STRAYS_PER_LOG = 20;

/** One search, over the index and over whatever it does not cover yet. */
export class Finder {
  readonly #source: Source;
  readonly #documents: Documents;
  readonly #request: FindRequest;
  readonly #term: string;
  readonly #logs: Backlog["logs"];
  readonly #revised: Set<number>;
  /** The newest matches so far, newest first. */
  readonly #matches: Match[] = [];

  constructor(source: Source, documents: Documents, request: FindRequest) {
    this.#source = source;
    this.#documents = documents;
    this.#request = request;
    this.#term = fold(oneLine(request.query));
    const { logs, revisions } = backlogOf(source, documents);
    const scope = new Set(request.logIds);
    this.#logs = new Map(logs.entries().filter(([logId]) => scope.has(logId)));
    this.#revised = new Set(revisions.map(({ messageId }) => messageId).filter((id) => this.#isCovered(id)));
  }

  async run(): Promise<Match[]> {
    if (this.#term === "" || this.#logs.size === 0) return [];
    await this.#scanBacklog();
    await this.#walkIndex();
    return this.#matches;
  }

  async #scanBacklog(): Promise<void> {
    for (const { through, tip } of this.#logs.values()) {
      for (let last = tip; last > through; await yieldTurn()) {
        const page = this.#source.headings(through, last, "newest", PAGE);
        for (const heading of page) this.#read(heading.id, heading);
        last = (page.at(-1)?.id ?? through) - 1;
      }
    }
    for (const messageId of this.#revised) this.#read(messageId, this.#source.heading(messageId));
  }

  async #walkIndex(): Promise<void> {
    const straysWorthNaming = STRAYS_PER_LOG * this.#logs.size;
    let below = Number.MAX_SAFE_INTEGER;
    let [strays, tooOld] = [0, 0];
    for (let more = true; more; await yieldTurn()) {
      const named = strays >= straysWorthNaming ? [...this.#logs.keys()] : undefined;
      const query = queryOf(this.#term, this.#request.role, named);
      let left = PAGE;
      more = false;
      for (const { id, messageId, at } of this.#documents.candidates(query, below)) {
        // No document is newer than its id says, so nothing further on can make the list either.
        if (!this.#isNewEnough(Math.floor(id / IDS_PER_MS))) return;
        // Where a great many share one time, their ids say little, and the rest of them are no newer.
        if (this.#matches.length === this.#request.limit && !this.#isNewEnough(at) && ++tooOld > IDS_PER_MS) return;
        below = id;
        if (!this.#isCovered(messageId)) strays++;
        else if (!this.#revised.has(messageId) && this.#isNewEnough(at)) this.#check(messageId, id);
        more = --left === 0 || (!named && strays >= straysWorthNaming);
        if (more) break;
      }
    }
  }

  #read(messageId: number, heading: Heading | undefined): void {
    if (!this.#isWanted(heading)) return;
    const text = this.#source.text(messageId);
    if (fold(text).includes(this.#term)) this.#keep(messageId, heading, text);
  }

  #check(messageId: number, documentId: number): void {
    const text = this.#documents.text(documentId);
    if (!fold(text).includes(this.#term)) return;
    const heading = this.#source.heading(messageId);
    if (this.#isWanted(heading)) this.#keep(messageId, heading, text);
  }

  #keep(messageId: number, { role, at }: Heading, text: string): void {
    const match = { logId: logIdOf(messageId), seq: messageId % LOG_SPAN, role, at, ...snippetOf(text, this.#term) };
    const isAhead = (other: Match) => other.at > at || (other.at === at && other.seq > match.seq);
    this.#matches.splice(this.#matches.findLastIndex(isAhead) + 1, 0, match);
    this.#matches.splice(this.#request.limit);
  }

  #isCovered(messageId: number): boolean {
    return messageId <= (this.#logs.get(logIdOf(messageId))?.through ?? -1);
  }

  #isWanted(heading: Heading | undefined): heading is Heading {
    if (!heading?.live || !this.#isNewEnough(heading.at)) return false;
    return this.#request.role === undefined || heading.role === this.#request.role;
  }

  #isNewEnough(at: number): boolean {
    const { since = -Infinity, limit } = this.#request;
    return at >= since && at > (this.#matches[limit - 1]?.at ?? -Infinity);
  }
}
