import { randomUUID } from "node:crypto";
import type {
  CallRecord,
  EditRecord,
  Entry,
  MessageStore,
  Pieces,
  ReplyRecord,
  RestartCause,
  TurnRecord,
} from "@shepherd/agents/model";
import { firstChars } from "@shepherd/base/text";
import type { ConversationRow } from "./index-schema.ts";
import { addToCounts, tipOf } from "./messages.ts";
import { findNote, type Note } from "./record-ids.ts";
import { Rereader } from "./rereader.ts";
import type { Tables } from "./tables.ts";

/** Well above what is ever shown, so that a credential is masked before the cut reaches it. */
const FIRST_PROMPT_CHARS = 1000;

/** Stores one batch of one conversation, inside a transaction. */
export class BatchWriter implements MessageStore {
  /** The conversation's row as the batch has left it so far. */
  readonly row: ConversationRow;
  hasChangedMessages = false;
  readonly #tables: Tables;
  readonly #sessionId: () => string | null;
  // Most of these are told several times within a batch, so they are written once, at its end.
  readonly #turns = new Map<string, TurnRecord>();
  readonly #calls = new Map<string, { call: CallRecord; result: number | null; isLong: boolean }>();
  readonly #replies = new Map<string, ReplyRecord>();
  #notes: Note[] = [];
  /** It has done more than add messages to the end of the live branch. */
  #hasChangedPast: boolean;

  /** `sessionId` gives the session that the reader has found the log to name. */
  constructor(tables: Tables, row: ConversationRow, sessionId: () => string | null) {
    this.#tables = tables;
    this.#sessionId = sessionId;
    this.#hasChangedPast = row.rereading !== null;
    // The caller's row must stay as it was if the transaction fails.
    this.row = {
      ...row,
      counts: { ...row.counts, latest: { ...row.counts.latest } },
      rereading: row.rereading && { ...row.rereading },
    };
  }

  append(entry: Entry, whole?: Pieces): number {
    const { row } = this;
    this.hasChangedMessages = true;
    const reread = this.#rereader?.place(entry, whole);
    if (reread !== undefined) return reread;
    const message = { ...entry, seq: Math.max(entry.seq, row.lastSeq + 1), previous: tipOf(row.counts) };
    this.#tables.messages.put(row.number, message, true, whole);
    addToCounts(row.counts, message);
    row.lastSeq = message.seq;
    row.startedAt ??= entry.at;
    row.updatedAt = Math.max(row.updatedAt ?? 0, entry.at);
    return message.seq;
  }

  revise(entry: Entry, whole?: Pieces): void {
    const { messages } = this.#tables;
    const { number, counts } = this.row;
    const old = messages.get(number, entry.seq);
    if (!old) return;
    this.#hasChangedPast = true;
    this.hasChangedMessages = true;
    messages.revise(number, entry, old.live, whole);
    if (!old.live || old.role === entry.role) return;
    if (old.role !== "notice") counts.messages--;
    if (counts.latest[old.role] === old.seq) counts.latest[old.role] = messages.latestLive(number, old.role, old.seq);
    addToCounts(counts, entry);
  }

  get(seq: number): Entry | undefined {
    return this.#tables.messages.get(this.row.number, seq);
  }

  setTip(seq: number): void {
    const { number, counts, rereading, keptPast: kept } = this.row;
    this.#hasChangedPast = true;
    if (rereading) rereading.tip = seq;
    else this.#tables.messages.setTip(number, counts, kept && seq >= kept.from && seq <= kept.through ? kept.tip : seq);
  }

  putTurn(turn: TurnRecord): void {
    this.#turns.set(`${turn.after} ${turn.at}`, turn);
  }

  putCall(call: CallRecord, wholeInput?: Pieces): void {
    this.#calls.set(`${call.after} ${call.id}`, { call, result: null, isLong: wholeInput !== undefined });
    if (wholeInput) this.#tables.activity.putWholeInput(this.row.number, call, wholeInput);
  }

  getInput(call: Pick<CallRecord, "after" | "id">): unknown {
    const unwritten = this.#calls.get(`${call.after} ${call.id}`);
    if (unwritten && !unwritten.isLong) return JSON.parse(unwritten.call.input);
    return this.#tables.activity.inputOfCall(this.row.number, call);
  }

  answerCall(call: Pick<CallRecord, "after" | "id">, result: number): void {
    const unwritten = this.#calls.get(`${call.after} ${call.id}`);
    if (unwritten) unwritten.result = result;
    else this.#tables.activity.answerCall(this.row.number, call, result);
  }

  putEdit(edit: EditRecord): void {
    this.#tables.activity.putEdit(this.row.number, edit);
  }

  putReply(reply: ReplyRecord): void {
    this.#replies.set(reply.key, reply);
  }

  remember(id: string, value: number): void {
    this.#notes.push([id, value]);
  }

  recall(id: string): number | undefined {
    return findNote(this.#notes, id) ?? this.#tables.recordIds.find(this.row.number, id);
  }

  restart(cause: RestartCause): void {
    const { row } = this;
    this.#flush();
    this.#tables.blocks.finish();
    this.#tables.recordIds.clear(row.number);
    this.#hasChangedPast = true;
    row.epoch = randomUUID();
    if (row.lastSeq === 0) return;
    // A log that was last seen cut short is still cut short for a new reader.
    const wasCut = row.rereading?.cause === "log";
    const sessionId = row.rereading?.sessionId ?? row.sessionId;
    row.rereading = { cause: wasCut ? "log" : cause, sessionId, reached: 0, tip: 0 };
  }

  /** Writes what is still held. `isComplete` says that the batch reached the end of the log. */
  finish(isComplete: boolean): void {
    if (isComplete) this.#rereader?.reachedEndOfLog();
    // This comes first, since the prompt of a short log is then still in the open block.
    this.#noteFirstPrompt();
    this.#flush();
    this.#tables.blocks.finish();
  }

  get #rereader(): Rereader | undefined {
    const { row } = this;
    return row.rereading ? new Rereader(this.#tables, row, row.rereading, this.#sessionId) : undefined;
  }

  #noteFirstPrompt(): void {
    const { row } = this;
    if (row.firstPrompt !== null && !this.#hasChangedPast) return;
    const prompt = this.#tables.messages.firstPrompt(row.number, row.counts.latest.user);
    row.firstPrompt = prompt === undefined ? null : firstChars(prompt, FIRST_PROMPT_CHARS);
  }

  #flush(): void {
    const { activity, replies, recordIds } = this.#tables;
    const { number, epoch } = this.row;
    for (const turn of this.#turns.values()) activity.putTurn(number, epoch, turn);
    for (const { call, result } of this.#calls.values()) activity.putCall(number, call, result);
    replies.put(number, this.#replies);
    if (this.#notes.length > 0) recordIds.add(number, this.#notes);
    for (const held of [this.#turns, this.#calls, this.#replies]) held.clear();
    this.#notes = [];
  }
}
