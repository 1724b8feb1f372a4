import type {
  CallRecord,
  EditRecord,
  Ending,
  Entry,
  MessageStore,
  Pieces,
  ReplyRecord,
  StoredEntry,
  TurnRecord,
} from "./model.ts";

/** Holds one reading of a log in memory. A restart forgets the reading before it. */
export class MemoryStore implements MessageStore {
  readonly turns = new Map<string, TurnRecord>();
  readonly calls = new Map<string, CallRecord>();
  readonly edits = new Map<string, EditRecord>();
  readonly replies = new Map<string, ReplyRecord>();
  readonly #entries = new Map<number, Entry>();
  /** The key in `calls` of the call that each result answers. */
  readonly #answers = new Map<number, string>();
  readonly #remembered = new Map<string, number>();
  #tip = 0;

  /** The live branch, oldest first. */
  get entries(): Entry[] {
    const entries: Entry[] = [];
    for (let entry = this.get(this.#tip); entry; entry = this.get(entry.previous)) entries.push(entry);
    return entries.reverse();
  }

  /** The endings that later turns have made final. */
  get finalEndings(): Ending[] {
    return [...this.turns.values()].flatMap(({ ending, isFinal }) => (isFinal && ending) || []);
  }

  /** Adds the means to get at the whole input of the call that an entry answers. */
  withCall(entry: Entry): StoredEntry {
    const call = this.calls.get(this.#answers.get(entry.seq) ?? "");
    return call ? { ...entry, whole: () => ({ text: entry.text, arguments: JSON.parse(call.input) }) } : entry;
  }

  append(entry: Entry, whole?: Pieces): number {
    this.revise(entry, whole);
    this.#tip = entry.seq;
    return entry.seq;
  }

  revise(entry: Entry, whole?: Pieces): void {
    this.#entries.set(entry.seq, whole ? { ...entry, text: [...whole].join("") } : entry);
  }

  get(seq: number): Entry | undefined {
    return this.#entries.get(seq);
  }

  setTip(seq: number): void {
    this.#tip = seq;
  }

  putTurn(turn: TurnRecord): void {
    this.turns.set(`${turn.after} ${turn.at}`, turn);
  }

  putCall(call: CallRecord, wholeInput?: Pieces): void {
    this.calls.set(`${call.after} ${call.id}`, wholeInput ? { ...call, input: [...wholeInput].join("") } : call);
  }

  getInput({ after, id }: Pick<CallRecord, "after" | "id">): unknown {
    return JSON.parse(this.calls.get(`${after} ${id}`)?.input ?? "null");
  }

  answerCall({ after, id }: Pick<CallRecord, "after" | "id">, result: number): void {
    this.#answers.set(result, `${after} ${id}`);
  }

  putEdit(edit: EditRecord): void {
    this.edits.set(`${edit.after} ${edit.callId} ${edit.path}`, edit);
  }

  putReply(reply: ReplyRecord): void {
    this.replies.set(`${reply.after} ${reply.key}`, reply);
  }

  remember(id: string, value: number): void {
    this.#remembered.set(id, value);
  }

  recall(id: string): number | undefined {
    return this.#remembered.get(id);
  }

  restart(): void {
    const { turns, calls, edits, replies } = this;
    for (const map of [turns, calls, edits, replies, this.#entries, this.#answers, this.#remembered]) map.clear();
    this.#tip = 0;
  }
}
