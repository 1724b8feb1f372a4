// Another thread loads this file, so it imports no query builder or logger.
import { inputAsText } from "@shepherd/agents/shared/reduce/tool-input";
import type { Role } from "@shepherd/protocol";
import type { Database } from "better-sqlite3";
import { baseOf, ID_SPAN } from "./row-ids.ts";
import { type InTransaction, prepareTransaction } from "./sqlite.ts";
import { type PackedText, unpackText } from "./text.ts";
import { type Place, TextBlocks } from "./text-blocks.ts";

/** The latest change to one conversation's messages. */
export interface Change {
  /** Rises with every change in the index. */
  change: number;
  /** The conversation's number, which is never reused. */
  conversation: number;
  /** Null if the conversation has been erased. */
  key: string | null;
  lastSeq: number;
}

export interface SearchableMessage {
  seq: number;
  role: Role;
  at: number;
  live: boolean;
  toolName: string | null;
  /** The tool call in a few words. */
  input: string | null;
  /** All of the call's input, as plain text. */
  wholeInput: string | null;
  isError: boolean;
  /** Of a text that runs to megabytes, only its two ends. */
  text: string;
}

type Flag = 0 | 1;
type Stored = [text: PackedText | null, place: Place | null];
type Row = [number, Role, number, Flag, string | null, string | null, Flag, ...message: Stored, ...call: Stored];

/** Each with the call that it answers. That is nearly always the last before it, but to find none takes a long search. */
const MESSAGES = `select m.id - @base, role, m.at, live, tool_name, m.input, is_error, text, m.place, c.input, c.place
  from messages m left join tool_calls c on c.rowid = iif(m.input is null, null, (
    select rowid from tool_calls where after_id between @base and m.id and result = m.id - @base order by after_id desc))
  where m.id > @base + @above and m.id < @base + @below order by m.id`;

/** Reads `index.db` beside its writer. Each statement is short, so that it never holds up a checkpoint. */
export class IndexReader {
  /** Its work must be short. */
  readonly inOneRead: InTransaction;
  readonly #statements;
  readonly #blocks: TextBlocks;

  constructor(sqlite: Database) {
    this.inOneRead = prepareTransaction(sqlite);
    this.#blocks = new TextBlocks(sqlite);
    this.#statements = {
      indexId: sqlite.prepare<[], string>("select id from meta").pluck(),
      changes: sqlite.prepare<[number, number], Change>(
        `select changes.id as change, conversation, conversations.id as key, coalesce(last_seq, 0) as lastSeq
        from changes left join conversations on number = conversation and text_erased_at is null
        where changes.id > ? order by changes.id limit ?`,
      ),
      numberOf: sqlite
        .prepare<[string], number>("select number from conversations where id = ? and text_erased_at is null")
        .pluck(),
      keyOf: sqlite
        .prepare<[number], string>("select id from conversations where number = ? and text_erased_at is null")
        .pluck(),
      messages: sqlite.prepare<{ base: bigint; above: bigint; below: bigint }, Row>(MESSAGES).raw(),
      revisions: sqlite.prepare<[number, number, number], { number: number; seq: number }>(
        `select id as number, message_id % ${ID_SPAN} as seq from revisions
        where message_id > ? and message_id < ? and +id > ? order by +id`,
      ),
    };
  }

  /** A random id that is new whenever the index is rebuilt. */
  indexId(): string {
    return this.#statements.indexId.get() ?? "";
  }

  /** The conversations whose messages were added to, revised or erased since change number `change`, oldest first. */
  changesAfter(change: number, limit: number): Change[] {
    return this.#statements.changes.all(change, limit);
  }

  numberOf(key: string): number | undefined {
    return this.#statements.numberOf.get(key);
  }

  keyOf(conversation: number): string | undefined {
    return this.#statements.keyOf.get(conversation);
  }

  /** Oldest first, hidden ones included. */
  messagesAfter(conversation: number, seq: number): Generator<SearchableMessage> {
    return this.#between(conversation, seq, ID_SPAN);
  }

  message(conversation: number, seq: number): SearchableMessage | undefined {
    const [message] = this.#between(conversation, seq - 1, seq + 1);
    return message;
  }

  /** The messages that have been changed in place since revision `number`, oldest first. */
  revisedAfter(conversation: number, number: number): { number: number; seq: number }[] {
    return this.#statements.revisions.all(baseOf(conversation), baseOf(conversation + 1), number);
  }

  *#between(conversation: number, above: number, below: number): Generator<SearchableMessage> {
    // A plain number would be bound as a floating-point one.
    const range = { base: BigInt(baseOf(conversation)), above: BigInt(above), below: BigInt(below) };
    for (const row of this.#statements.messages.iterate(range)) yield this.#toMessage(conversation, row);
  }

  #toMessage(conversation: number, row: Row): SearchableMessage {
    const [seq, role, at, live, toolName, input, isError, text, place, callInput, callPlace] = row;
    const json = this.#textOf(conversation, callInput, callPlace);
    const wholeInput = json ? inputAsText(JSON.parse(json)) : input;
    const flags = { live: live === 1, isError: isError === 1 };
    return { seq, role, at, toolName, input, wholeInput, text: this.#textOf(conversation, text, place), ...flags };
  }

  #textOf(conversation: number, text: PackedText | null, place: Place | null): string {
    return place ? this.#blocks.get(conversation, place) : unpackText(text ?? "");
  }
}
