// A report of files reads thousands of small rows, of which few have changed since the last one. So they are kept in
// memory, and each write drops what it outdates.
import { Cache } from "@shepherd/base/cache";
import type { ConversationRow } from "./index-schema.ts";

/** Each cache takes about a megabyte when it is full. */
const MOST_ROWS = 5000;

export interface StoredEdit {
  conversation: number;
  /** The `seq` of the latest message when it was logged. */
  after: number;
  at: number;
  callId: string;
  path: string;
  added: number;
  removed: number;
  /** 1 in the past that a fork copied. */
  inherited: 0 | 1;
}

export type Relative = Pick<
  ConversationRow,
  "id" | "number" | "kind" | "sessionId" | "parentSessionId" | "parentRelation" | "startedAt" | "updatedAt"
>;

export class ReadCache {
  readonly editsByConversation = new Cache<number, readonly StoredEdit[]>(MOST_ROWS);
  readonly editsByPath = new Cache<string, readonly StoredEdit[]>(MOST_ROWS);
  /** By id and by number. Null for a conversation that is not stored. */
  readonly relatives = new Cache<string | number, Relative | null>(MOST_ROWS);
  /** By session id, the ids of the conversations that name it as their parent, or once did. */
  readonly children = new Cache<string, string[]>(MOST_ROWS);

  noteEdit(conversation: number, path: string): void {
    this.editsByConversation.delete(conversation);
    this.editsByPath.delete(path);
  }

  noteConversation({ id, number, parentSessionId }: Relative): void {
    this.relatives.delete(id);
    this.relatives.delete(number);
    if (parentSessionId !== null) this.children.delete(parentSessionId);
  }

  /** Rows are seldom deleted, so that simply drops everything. */
  noteDeletion(): void {
    for (const cache of [this.editsByConversation, this.editsByPath, this.relatives, this.children]) cache.clear();
  }
}
