import type { Ending, Entry, LogLocation, LogSummary } from "@shepherd/agents";
import type { History, Role } from "@shepherd/protocol";
import type { LogRow } from "./index-schema.ts";
import type { IndexStore, Range } from "./index-store.ts";
import { EMPTY_POSITION, type Position } from "./position.ts";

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
  protected row: LogRow | undefined;
  protected readonly store: IndexStore;
  readonly #end: Position | undefined;

  constructor(store: IndexStore, id: string, location: LogLocation, end?: Position | null) {
    this.store = store;
    this.id = id;
    this.location = location;
    this.row = store.find(id);
    if (end) this.#end = this.#isIntact(end) ? end : this.positionAt(end.at);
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

  /** The `seq` of the branch's last message, or 0. */
  get tip(): number {
    return Math.max(...Object.values(this.#latest));
  }

  /** The highest `seq` written, on any branch. */
  get lastSeq(): number {
    return this.#end?.lastSeq ?? (this.row ? this.store.seqAt(this.row.id, Number.MAX_SAFE_INTEGER) : 0);
  }

  /** The messages on the branch, without notices. */
  get messageCount(): number {
    return this.#end?.messageCount ?? this.row?.tally.messages ?? 0;
  }

  get latestEntryAt(): number {
    return this.#timeOf(this.tip);
  }

  latestSeq(role: Role): number {
    return this.#latest[role];
  }

  latest(role: Role): Entry | undefined {
    return this.entry(this.#latest[role]);
  }

  /** Finds a message on an abandoned branch too, so that every ref stays good. */
  entry(seq: number): Entry | undefined {
    const isWritten = seq > 0 && seq <= (this.#end?.lastSeq ?? seq);
    return this.row && isWritten ? this.store.entry(this.row.id, seq) : undefined;
  }

  /** Messages of the branch, oldest first. */
  entries(range: Range): Entry[] {
    return this.row ? this.store.entries(this.row.id, range, this.#end?.tip) : [];
  }

  /** The final answer, error or partial answer that a turn ended with. */
  describeEnding({ seq, text }: Ending): { text: string | undefined; entry: Entry | undefined } {
    const entry = this.entry(seq ?? 0);
    return { text: text ?? entry?.text, entry };
  }

  /** The latest `limit` endings (-1 for all) whose serial is above `after`, oldest first. The summary's is not one. */
  endings(after: number, limit: number): Ending[] {
    const endings = this.row ? this.store.endingsAfter(this.row.id, after, limit) : [];
    const end = this.#end;
    if (!end) return endings;
    const own = end.summary?.ending;
    return endings.filter(({ serial, at }) => (own ? serial < own.serial : at <= end.at));
  }

  position(): Position {
    const { tip, lastSeq, messageCount } = this;
    const summary = (this.#end ?? this.row)?.summary ?? null;
    return { tip, lastSeq, at: this.#timeOf(lastSeq), messageCount, latest: this.#latest, summary };
  }

  /** The highest `seq` that had been written by this time. */
  seqAt(time: number): number {
    return this.row ? Math.min(this.store.seqAt(this.row.id, time), this.lastSeq) : 0;
  }

  /** Where the conversation stood at this time. Of a past summary, only the state of the turn can be told. */
  positionAt(time: number): Position {
    const tip = this.seqAt(time);
    const { row } = this;
    if (!row?.summary || tip === this.lastSeq) return this.position();
    if (tip === 0) return EMPTY_POSITION;
    const { messageCount, latest } = this.store.count(row.id, tip);
    const at = this.#timeOf(tip);
    const ending =
      [...this.endings(0, -1), row.summary.ending].find((each) => each && each.at >= at && each.at <= time) ?? null;
    const turn = ending ? (ending.outcome === "completed" ? "finished" : ending.outcome) : "working";
    const summary: LogSummary = { ...row.summary, turn, ending, activity: null, background: [], usage: null };
    return { tip, lastSeq: tip, at, messageCount, latest, summary };
  }

  get #latest(): Position["latest"] {
    return (this.#end ?? this.row?.tally ?? EMPTY_POSITION).latest;
  }

  #isIntact({ lastSeq, at }: Position): boolean {
    return this.#timeOf(lastSeq) === at;
  }

  #timeOf(seq: number): number {
    return (this.row && this.store.timeOf(this.row.id, seq)) ?? 0;
  }
}
