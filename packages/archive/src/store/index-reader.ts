// Another thread loads this file, so it imports no query builder or logger.
import { inputAsText } from "@shepherd/agents/shared/reduce/tool-input";
import type { Role } from "@shepherd/protocol";
import type { Database } from "better-sqlite3";
import { baseOf, ID_SPAN } from "./row-ids.ts";
import { type PackedText, unpackText } from "./text.ts";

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

type Row = Omit<SearchableMessage, "live" | "isError" | "wholeInput" | "text"> & {
  live: number;
  isError: number;
  text: PackedText;
};

const MESSAGES = `select id % ${ID_SPAN} as seq, role, at, live, tool_name as toolName, input, is_error as isError, text
  from messages`;

/** Reads `index.db` beside its writer. Each statement is short, so that it never holds up a checkpoint. */
export class IndexReader {
  readonly #statements;
  readonly #transaction;

  constructor(sqlite: Database) {
    this.#transaction = sqlite.transaction((work: () => unknown) => work());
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
      callInput: sqlite
        .prepare<[number, number, number], PackedText>(
          "select input from tool_calls where after_id between ? and ? and result = ? order by after_id desc",
        )
        .pluck(),
      next: sqlite.prepare<[number, number], Row>(`${MESSAGES} where id > ? and id < ? order by id limit 1`),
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
  *messagesAfter(conversation: number, seq: number): Generator<SearchableMessage> {
    const after = (last: number) => this.#between(conversation, last, ID_SPAN);
    for (let message = after(seq); message; message = after(message.seq)) yield message;
  }

  message(conversation: number, seq: number): SearchableMessage | undefined {
    return this.#between(conversation, seq - 1, seq + 1);
  }

  /** The messages that have been changed in place since revision `number`, oldest first. */
  revisedAfter(conversation: number, number: number): { number: number; seq: number }[] {
    return this.#statements.revisions.all(baseOf(conversation), baseOf(conversation + 1), number);
  }

  /** Runs `work` in one transaction, which spares each of its reads taking a lock. It must be short. */
  inOneRead<Value>(work: () => Value): Value {
    return this.#transaction(work) as Value;
  }

  #between(conversation: number, above: number, below: number): SearchableMessage | undefined {
    const base = baseOf(conversation);
    const row = this.#statements.next.get(base + above, base + below);
    if (!row) return undefined;
    const json = row.input && this.#statements.callInput.get(base, base + row.seq, row.seq);
    const wholeInput = json ? inputAsText(JSON.parse(unpackText(json))) : row.input;
    return { ...row, live: row.live === 1, isError: row.isError === 1, wholeInput, text: unpackText(row.text) };
  }
}
