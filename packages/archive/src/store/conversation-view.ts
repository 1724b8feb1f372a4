import type { Ending, LogLocation, LogSummary, StoredEntry } from "@shepherd/agents/model";
import { omitsCredentialNames } from "@shepherd/agents/shared/reduce/checkpoint";
import { describeInput } from "@shepherd/agents/shared/reduce/tool-input";
import { maskCredentials } from "@shepherd/base/mask";
import type { History, Role, Usage } from "@shepherd/protocol";
import type { ConversationRow } from "./index-schema.ts";
import type { IndexStore } from "./index-store.ts";
import { addToCounts, type MessageRow, noCounts, type Range, tipOf } from "./messages.ts";
import { EMPTY_POSITION, type Position } from "./position.ts";

/** What a summary says only of the present. */
const NOT_KNOWN_OF_PAST = { activity: null, background: [], plan: [], delegations: [] };

/** Reads one conversation from the index: as it is now, or as it was at a position. */
export class ConversationView {
  /** Nine characters, with which each of its refs begins. */
  readonly id: string;
  location: LogLocation;
  indexing: History["indexing"] = null;
  /** Why its log cannot be read at present, or what of it has been lost. */
  error: string | null = null;
  /** Why what its log has gained cannot be stored at present. */
  storageError: string | null = null;
  /** Undefined until something has been stored. Each commit replaces it. */
  protected row: ConversationRow | undefined;
  protected readonly store: IndexStore;
  readonly #end: Position | undefined;

  constructor(store: IndexStore, id: string, location: LogLocation, end?: Position | null) {
    this.store = store;
    this.id = id;
    this.location = location;
    this.row = store.catalog.find(id);
    // A rebuilt index may number the messages differently.
    if (end) this.#end = this.timeOf(end.lastSeq) === end.at ? end : this.positionAt(end.at);
  }

  get isStored(): boolean {
    return this.row !== undefined;
  }

  /** Changes whenever the serial numbers of its endings start again from 1. */
  get epoch(): string | undefined {
    return this.row?.epoch;
  }

  get summary(): LogSummary | undefined {
    return (this.#end ?? this.row)?.summary ?? undefined;
  }

  /** The start of the live branch's first prompt. */
  get firstPrompt(): string | null {
    return this.row?.firstPrompt ?? null;
  }

  /** The summary's usage, with its cost and its context window. */
  get usage(): Usage | null {
    const { row, summary } = this;
    const isStored = summary === (this.#end ?? row)?.summary;
    return summary ? this.store.costs.usageOf(summary, isStored ? row?.number : undefined, this.lastSeq) : null;
  }

  /** The `seq` of the branch's last message, or 0. */
  get tip(): number {
    return tipOf({ latest: this.#latest });
  }

  /** The highest `seq` written, on any branch. */
  get lastSeq(): number {
    return (this.#end ?? this.row)?.lastSeq ?? 0;
  }

  /** The messages on the branch, without notices. */
  get messageCount(): number {
    return this.#end?.messageCount ?? this.row?.counts.messages ?? 0;
  }

  get latestEntryAt(): number {
    return this.timeOf(this.tip);
  }

  latestSeq(role: Role): number {
    return this.#latest[role];
  }

  latest(role: Role): StoredEntry | undefined {
    return this.entry(this.#latest[role]);
  }

  /** Finds a message on an abandoned branch too, so that every ref stays good. */
  entry(seq: number): StoredEntry | undefined {
    const { row } = this;
    const message = row && seq > 0 && seq <= this.lastSeq && this.store.tables.messages.get(row.number, seq);
    return message ? this.#toEntry(row.number, message) : undefined;
  }

  /** Messages of the branch, oldest first. */
  entries(range: Range): StoredEntry[] {
    if (!this.row) return [];
    const { number } = this.row;
    return this.store.tables.messages.page(number, this.tip, range).map((message) => this.#toEntry(number, message));
  }

  /** The final answer, error or partial answer that a turn ended with. */
  describeEnding({ seq, text }: Ending): { text: string | undefined; entry: StoredEntry | undefined } {
    const entry = this.entry(seq ?? 0);
    return { text: text ?? entry?.text, entry };
  }

  /** The latest `limit` endings (-1 for all) whose serial is above `after`, oldest first. The summary's is not one. */
  endings(after: number, limit: number): Ending[] {
    if (!this.row) return [];
    const end = this.#end;
    const endings = this.store.tables.activity.finalEndings(this.row.epoch, after, end ? -1 : limit);
    if (!end) return endings;
    const own = end.summary?.ending;
    const earlier = endings.filter(({ at, serial }) => (own ? at <= own.at && serial < own.serial : at <= end.at));
    return limit < 0 ? earlier : earlier.slice(Math.max(earlier.length - limit, 0));
  }

  position(): Position {
    const { tip, lastSeq, messageCount } = this;
    const summary = (this.#end ?? this.row)?.summary ?? null;
    return { tip, lastSeq, at: this.timeOf(lastSeq), messageCount, latest: this.#latest, summary };
  }

  /** The highest `seq` that had been written by this time. */
  seqAt(time: number): number {
    return this.row ? Math.min(this.store.tables.messages.seqAt(this.row.number, time), this.lastSeq) : 0;
  }

  /** Where the conversation stood at this time. The summary has the turn and the usage of then, and the title of now. */
  positionAt(time: number): Position {
    const tip = this.seqAt(time);
    const { row } = this;
    if (!row?.summary || tip === this.lastSeq) return this.position();
    if (tip === 0) return EMPTY_POSITION;
    const { messages, activity } = this.store.tables;
    const counts = noCounts();
    for (const heading of messages.branch(row.number, tip)) addToCounts(counts, heading);
    const eventual = activity.endingOf(row.number, tip, time);
    // An ending may be logged a moment after the answer that it names.
    const ending = eventual && (eventual.at <= time || eventual.seq === tip) ? eventual : null;
    const turn = ending ? (ending.outcome === "completed" ? "finished" : ending.outcome) : "working";
    const usage = this.store.costs.tokensOf(row.number, Math.max(time, ending?.at ?? 0));
    const statedCost = row.statedCost && row.statedCost.at <= time ? row.statedCost : null;
    const summary: LogSummary = { ...row.summary, ...NOT_KNOWN_OF_PAST, turn, ending, usage, statedCost };
    return { tip, lastSeq: tip, at: this.timeOf(tip), messageCount: counts.messages, latest: counts.latest, summary };
  }

  /** 0 if there is no such message. */
  protected timeOf(seq: number): number {
    return (this.row && this.store.tables.messages.timeOf(this.row.number, seq)) ?? 0;
  }

  get #latest(): Position["latest"] {
    return (this.#end ?? this.row?.counts ?? EMPTY_POSITION).latest;
  }

  #toEntry(conversation: number, message: MessageRow): StoredEntry {
    const { messages, activity } = this.store.tables;
    const { live: _, omittedChars, ...entry } = message;
    const whole = () => ({
      text: messages.wholeText(conversation, message),
      arguments: entry.input === null ? undefined : activity.inputOf(conversation, entry.seq),
    });
    if (entry.input && omitsCredentialNames(this.row?.checkpoint ?? null)) {
      // The mask needs those names, and the log may no longer be there to be read again.
      const named = describeInput(activity.inputOf(conversation, entry.seq));
      if (maskCredentials(named) !== named) entry.input = named;
    }
    return { ...entry, omittedChars: omittedChars ?? 0, whole };
  }
}
