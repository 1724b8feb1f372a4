// When a log is read from its start again, the stored messages stay, because the log may no longer have them all and
// because refs and positions name them. Each message that the reader tells again is matched with its stored self and
// keeps its `seq`. The live branch is left as it was until the rereading ends.
import type { Entry, Pieces } from "@shepherd/agents/model";
import type { ConversationRow, Rereading } from "./index-schema.ts";
import { type Heading, type MessageRow, tipOf } from "./messages.ts";
import type { Tables } from "./tables.ts";

interface Match {
  stored: MessageRow;
  /** The messages just before it are missing from the log, as when its start has been cut off. */
  followsGap: boolean;
}

function hasSameWords(stored: MessageRow, { role, text, toolName }: Entry): boolean {
  // UTF-8 cannot hold half of a surrogate pair.
  return stored.role === role && stored.toolName === toolName && stored.text === text.toWellFormed();
}

/** A reader may learn that a notice was a prompt, or the reverse, but never that it was the model's or a tool's. */
function hasLikeRole({ role }: Heading, entry: Entry): boolean {
  return role === entry.role || [role, entry.role].every((each) => each === "user" || each === "notice");
}

/** Merges a new reading of a log into the stored one, for the length of one transaction. It changes `row`. */
export class Rereader {
  readonly #tables: Tables;
  readonly #row: ConversationRow;
  readonly #state: Rereading;
  readonly #sessionId: () => string | null;

  /** `sessionId` gives the session that the log names now. */
  constructor(tables: Tables, row: ConversationRow, state: Rereading, sessionId: () => string | null) {
    this.#tables = tables;
    this.#row = row;
    this.#state = state;
    this.#sessionId = sessionId;
  }

  /** Returns the entry's `seq`, or undefined if it is new and the rereading has ended before it. */
  place(entry: Entry, whole?: Pieces): number | undefined {
    const match = this.#isOtherSession ? undefined : this.#match(entry);
    const seq = match ? this.#update(match, entry, whole) : this.#insert(entry, whole);
    if (seq === undefined) return undefined;
    Object.assign(this.#state, { reached: seq, tip: seq });
    if (seq === this.#row.lastSeq) this.#end(0);
    return seq;
  }

  /** A log that is being rewritten may yet get its old lines back, so only a new reader's rereading ends here. */
  reachedEndOfLog(): void {
    if (this.#isOtherSession) this.#end(0);
    else if (this.#state.cause === "reader") this.#end(tipOf(this.#row.counts));
  }

  /** A new reader has better words for a log that is all there. Otherwise what is stored is the better record. */
  get #trustsReader(): boolean {
    return this.#state.cause === "reader" && !this.#row.keptPast;
  }

  /** The file now holds another conversation, which must not be shown with this one's past. */
  get #isOtherSession(): boolean {
    const { cause, reached, sessionId } = this.#state;
    return cause === "log" && reached === 0 && sessionId !== null && (this.#sessionId() ?? sessionId) !== sessionId;
  }

  #match(entry: Entry): Match | undefined {
    const { messages } = this.#tables;
    const { number } = this.#row;
    const { cause, reached } = this.#state;
    // In an intact log a record keeps its place, even if it now reads differently.
    const inPlace = cause === "reader" ? messages.get(number, entry.seq) : undefined;
    if (inPlace && hasLikeRole(inPlace, entry) && (inPlace.at === entry.at || hasSameWords(inPlace, entry))) {
      return { stored: inPlace, followsGap: false };
    }
    if (entry.at > (this.#row.updatedAt ?? 0)) return undefined;
    let followsGap = false;
    for (const heading of this.#headingsAfter(reached)) {
      if (heading.at > entry.at) break;
      const stored = heading.at === entry.at && hasLikeRole(heading, entry) && messages.get(number, heading.seq);
      // The log tells a revised message in its first form first.
      if (stored && (hasSameWords(stored, entry) || messages.isRevised(number, stored.seq)))
        return { stored, followsGap };
      followsGap ||= heading.live && heading.seq > entry.seq;
    }
    return undefined;
  }

  #update({ stored, followsGap }: Match, entry: Entry, whole?: Pieces): number {
    const { messages, activity, replies } = this.#tables;
    const { number } = this.#row;
    const { seq, live } = stored;
    if (this.#state.cause === "log") return seq;
    const keepsGap = followsGap || !this.#trustsReader;
    const previous = keepsGap ? stored.previous : entry.previous;
    const fields = ["at", "input", "isError"] as const;
    const isSame = hasSameWords(stored, entry) && fields.every((field) => stored[field] === entry[field]);
    if (!isSame || previous !== stored.previous) messages.revise(number, { ...entry, seq, previous }, live, whole);
    // The reader is about to tell what follows this message, perhaps under other keys.
    for (const table of [activity, replies]) table.delete(number, keepsGap ? seq : this.#state.reached + 1, seq);
    return seq;
  }

  /** Finds room for a message that an earlier reader missed. Any other unknown message ends the rereading. */
  #insert(entry: Entry, whole?: Pieces): number | undefined {
    const { messages } = this.#tables;
    const { number, lastSeq, updatedAt } = this.#row;
    if (!this.#trustsReader || entry.at > (updatedAt ?? 0)) return void this.#end(this.#keptTipBefore(entry));
    let { seq } = entry;
    while (messages.timeOf(number, seq) !== undefined) seq++;
    if (seq > lastSeq) return void this.#end(0);
    messages.revise(number, { ...entry, seq }, false, whole);
    return seq;
  }

  /** The last stored message to keep in sight. The log is the truth for the time that it goes on to tell again. */
  #keptTipBefore({ at }: Entry): number {
    const { number, counts, updatedAt } = this.#row;
    const { cause, reached } = this.#state;
    if (this.#isOtherSession) return 0;
    const hasNothingInCommon = cause === "log" && reached === 0;
    if (hasNothingInCommon || at >= (updatedAt ?? 0)) return tipOf(counts);
    return this.#tables.messages.branch(number, tipOf(counts)).find((heading) => heading.at < at)?.seq ?? 0;
  }

  /** If `keptTip` lies beyond what the log has told again, the conversation goes on from there. */
  #end(keptTip: number): void {
    const row = this.#row;
    const { reached, tip } = this.#state;
    const isKept = keptTip > reached;
    if (isKept) row.keptPast = { from: reached, through: row.lastSeq, tip: keptTip };
    else if (reached === 0) row.keptPast = null;
    row.counts = this.#tables.messages.relink(row.number, isKept ? keptTip : tip);
    row.rereading = null;
  }

  *#headingsAfter(seq: number): Generator<Heading> {
    const after = (last: number) => this.#tables.messages.headingFrom(this.#row.number, last + 1);
    for (let heading = after(seq); heading; heading = after(heading.seq)) yield heading;
  }
}
