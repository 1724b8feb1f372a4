import type { JsonObject } from "../shared/reduce/fields.ts";
import type { LongLine } from "../shared/reduce/long-line.ts";
import type { Session } from "./records.ts";

/** Messages are sorted by `order`, then by id. Ids alone will not do, because the clock inside them wraps round. */
export interface MessageKey {
  /** In version 1 the message's time, in version 2 its sequence number, and in an export its position. */
  order: number;
  id: string;
}

export interface Row {
  id: string;
  /** Undefined where it is damaged. */
  data: JsonObject | undefined;
  bytes: number;
  /** Set where `data` has only the ends of its long strings. */
  longLine?: LongLine;
}

/** One session, in the database, in the older tree of files or in an export. */
export interface SessionSource {
  readonly files: string[];
  /** A value that differs whenever the session may have changed; undefined while there is no source. Cheap. */
  version(): Promise<string | undefined>;
  /** Runs `read` against one state of the source. Undefined if a writer is in the way. */
  snapshot<T>(read: () => T): Promise<T | undefined>;
  /** Call this first in each snapshot: it chooses the copy of the session that the other methods read. */
  session(): Session | undefined;
  /** Up to `limit` messages, from `key` on. */
  keysFrom(key: MessageKey | null, limit: number): MessageKey[];
  keyBefore(key: MessageKey): MessageKey | undefined;
  keyOf(id: string): MessageKey | undefined;
  count(): number;
  message(id: string): Row;
  /** The parts that are stored apart from their message. */
  parts(messageId: string): Row[];
  /** Differs whenever the message or one of its parts does, and costs less than reading them. */
  stamp(messageId: string): string;
  /** The size of a message with its parts, where that is known without loading them. */
  bytesOf?(messageId: string): number;
  /** When another session of this source was cut off in the middle of a reply, if that is the last that it logged. */
  cutOffAt?(sessionId: string): number | undefined;
  close(): void;
}
