import type { CallRecord, EditRecord, Ending, Pieces, TurnRecord } from "@shepherd/agents/model";
import { and, desc, eq, gt, sql } from "drizzle-orm";
import { fileEdits, toolCalls, turns } from "./index-schema.ts";
import type { LongTexts } from "./long-texts.ts";
import { type Database, orCorrupt } from "./open-database.ts";
import type { ReadCache } from "./read-cache.ts";
import { baseOf } from "./row-ids.ts";
import { inRange, param, prepareReplace, rangeOf } from "./statements.ts";
import type { TextBlocks } from "./text-blocks.ts";

/** The tables of what happens between messages. */
export const ACTIVITY_TABLES = [turns, toolCalls, fileEdits];

type StoredInput = Pick<typeof toolCalls.$inferSelect, "afterId" | "callId" | "input" | "place">;

function prepareAll(db: Database) {
  return {
    putTurn: prepareReplace(db, turns),
    putCall: prepareReplace(db, toolCalls),
    putEdit: prepareReplace(db, fileEdits),
    deletes: ACTIVITY_TABLES.map((table) => db.delete(table).where(inRange(table.afterId)).prepare()),
    answer: db
      .update(toolCalls)
      .set({ result: sql`${param("result")}` })
      .where(and(eq(toolCalls.afterId, param("afterId")), eq(toolCalls.callId, param("callId"))))
      .prepare(),
    call: db
      .select()
      .from(toolCalls)
      .where(and(eq(toolCalls.afterId, param("afterId")), eq(toolCalls.callId, param("callId"))))
      .prepare(),
    answered: db
      .select()
      .from(toolCalls)
      .where(and(inRange(toolCalls.afterId), eq(toolCalls.result, param("result"))))
      .orderBy(desc(toolCalls.afterId))
      .prepare(),
    finalEndings: db
      .select({ ending: turns.ending })
      .from(turns)
      .where(and(eq(turns.epoch, param("epoch")), gt(turns.finalSerial, param("serial"))))
      .orderBy(desc(turns.finalSerial))
      .limit(param("limit"))
      .prepare(),
    latestTurn: db
      .select()
      .from(turns)
      .where(inRange(turns.afterId))
      .orderBy(desc(turns.afterId), desc(turns.at))
      .prepare(),
  };
}

/** Turns, tool calls and file edits. A method takes the number of a conversation first. */
export class Activity {
  readonly #statements: ReturnType<typeof prepareAll>;
  readonly #longTexts: LongTexts;
  readonly #blocks: TextBlocks;
  readonly #cache: ReadCache;

  constructor(db: Database, longTexts: LongTexts, blocks: TextBlocks, cache: ReadCache) {
    this.#statements = prepareAll(db);
    this.#longTexts = longTexts;
    this.#blocks = blocks;
    this.#cache = cache;
  }

  putTurn(conversation: number, epoch: string, { after, at, prompt, ending, isFinal }: TurnRecord): void {
    const finalSerial = (isFinal && ending?.serial) || null;
    this.#statements.putTurn({ afterId: baseOf(conversation) + after, at, prompt, epoch, finalSerial, ending });
  }

  putCall(conversation: number, { after, at, id, name, input }: CallRecord, result: number | null): void {
    const afterId = baseOf(conversation) + after;
    const place = this.#blocks.add(conversation, input);
    this.#statements.putCall({ afterId, at, callId: id, name, result, input: place ? "" : input, place });
  }

  putWholeInput(conversation: number, { after, id }: CallRecord, pieces: Pieces): void {
    this.#longTexts.put({ ownerId: baseOf(conversation) + after, call: id }, pieces);
  }

  answerCall(conversation: number, { after, id }: Pick<CallRecord, "after" | "id">, result: number): void {
    this.#statements.answer.run({ afterId: baseOf(conversation) + after, callId: id, result });
  }

  putEdit(conversation: number, edit: EditRecord): void {
    this.#statements.putEdit({ afterId: baseOf(conversation) + edit.after, ...edit });
    this.#cache.noteEdit(conversation, edit.path);
  }

  /** Deletes all that began after the messages from `first` to `last`. */
  delete(conversation: number, first: number, last: number): void {
    for (const statement of this.#statements.deletes) statement.run(rangeOf(conversation, first, last));
    this.#cache.noteDeletion();
  }

  /** The whole input of the call that this message is the result of. */
  inputOf(conversation: number, result: number): unknown {
    const call = this.#statements.answered.get({ ...rangeOf(conversation, 0, result), result });
    return call && this.#parseInput(conversation, call);
  }

  inputOfCall(conversation: number, { after, id }: Pick<CallRecord, "after" | "id">): unknown {
    const name = { afterId: baseOf(conversation) + after, callId: id };
    // A long input is stored ahead of its call.
    return this.#parseInput(conversation, this.#statements.call.get(name) ?? { ...name, input: "null", place: null });
  }

  /** The latest `limit` (-1 for all) of an epoch's final endings whose serial is above `serial`, oldest first. */
  finalEndings(epoch: string, serial: number, limit: number): Ending[] {
    const rows = orCorrupt(() => this.#statements.finalEndings.all({ epoch, serial, limit }));
    return rows.flatMap(({ ending }) => ending ?? []).reverse();
  }

  /** How the turn that this message belongs to ended in the end, if it did. */
  endingOf(conversation: number, seq: number, time: number): Ending | null {
    // A turn with no prompt of its own is placed after the last message of the turn before.
    const latest = this.#statements.latestTurn.get(rangeOf(conversation, 0, seq));
    const turn =
      latest && latest.at > time ? this.#statements.latestTurn.get(rangeOf(conversation, 0, seq - 1)) : latest;
    return turn?.ending ?? null;
  }

  #parseInput(conversation: number, { afterId, callId, input, place }: StoredInput): unknown {
    const long = this.#longTexts.get({ ownerId: afterId, call: callId });
    return JSON.parse(long ?? (place ? this.#blocks.get(conversation, place) : input));
  }
}
