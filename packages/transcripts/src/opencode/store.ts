import type { JsonObject } from "../reduce/fields.ts";
import type { Session } from "./records.ts";

/** Messages are ordered by time, then id: the clock inside an id wraps round. */
export interface MessageKey {
  created: number;
  id: string;
}

export interface Row {
  id: string;
  /** Undefined where it is damaged. */
  data: JsonObject | undefined;
  bytes: number;
}

/** One session, in the database or in the older tree of files. */
export interface Store {
  readonly files: string[];
  /** A value that differs whenever the session may have changed; undefined while there is no store. Cheap. */
  version(): Promise<string | undefined>;
  /** Runs `read` against one state of the store. Undefined if a writer is in the way. */
  snapshot<T>(read: () => T): Promise<T | undefined>;
  session(): Session | undefined;
  /** Up to `limit` messages, from `key` on. */
  keysFrom(key: MessageKey | null, limit: number): MessageKey[];
  keyBefore(key: MessageKey): MessageKey | undefined;
  keyOf(id: string): MessageKey | undefined;
  count(): number;
  message(id: string): Row;
  parts(messageId: string): Row[];
  /** Differs whenever the message or one of its parts does, and costs less than reading them. */
  stamp(messageId: string): string;
  close(): void;
}
