// The tables of `index.db`, which holds the only copy of a conversation once its log is gone.
import type { Ending, LogLocation, LogSummary, Parent, RestartCause, StatedCost } from "@shepherd/agents/model";
import type { Role } from "@shepherd/protocol";
import { sql } from "drizzle-orm";
import { blob, customType, index, integer, primaryKey, real, sqliteTable, text } from "drizzle-orm/sqlite-core";
import { type PackedText, packText, unpackText } from "./text.ts";

const packedText = customType<{ data: string; driverData: PackedText }>({
  dataType: () => "text",
  toDriver: packText,
  fromDriver: unpackText,
});
const flag = (name: string) => integer(name, { mode: "boolean" }).notNull();

/** Kept current as messages are written, so that no request has to count or search. */
export interface Counts {
  /** The messages of the live branch, without notices. */
  messages: number;
  /** The `seq` of the live branch's latest message of each role, or 0. */
  latest: Record<Role, number>;
}

/** How far a log that is being read from its start again has got through the messages that were already stored. */
export interface Rereading {
  cause: RestartCause;
  /** The session that the stored messages belong to. */
  sessionId: string | null;
  /** The `seq` last given to the reader. */
  reached: number;
  /** The tip of the reader's branch, which does not become the live one until the rereading ends. */
  tip: number;
}

/** Stored messages that the log no longer has. A reader knows nothing of them, so its places are moved past them. */
export interface KeptPast {
  /** The reader's places from `from` to `through` all stand for `tip`. */
  from: number;
  through: number;
  tip: number;
}

/** The catalog. Times are epoch milliseconds. */
export const conversations = sqliteTable(
  "conversations",
  {
    /** Never reused. The rows of other tables are numbered from it. */
    number: integer().primaryKey({ autoIncrement: true }),
    /** The nine characters with which its refs begin. */
    id: text().notNull().unique(),
    kind: text().notNull(),
    /** The agent's own id for it. */
    sessionId: text("session_id"),
    parentSessionId: text("parent_session_id"),
    parentRelation: text("parent_relation").$type<Parent["relation"]>(),
    cwd: text(),
    gitBranch: text("git_branch"),
    title: text(),
    model: text(),
    statedCost: text("stated_cost", { mode: "json" }).$type<StatedCost>(),
    /** The start of the live branch's first prompt. */
    firstPrompt: text("first_prompt"),
    /** The times of its first and its latest message. */
    startedAt: integer("started_at"),
    updatedAt: integer("updated_at"),
    /** When it was last known to be in use, from which its retention is counted. */
    followedAt: integer("followed_at").notNull(),
    /** A live agent has had it, so its text does not depend on its log's being there. */
    wasFollowed: flag("was_followed"),
    /** The last read reached the log's end. */
    isComplete: flag("is_complete"),
    /** When its text was erased. Such a row is kept only for the usage figures in `replies`. */
    textErasedAt: integer("text_erased_at"),
    /** The highest `seq` given out, on any branch. */
    lastSeq: integer("last_seq").notNull(),
    counts: text({ mode: "json" }).$type<Counts>().notNull(),
    /** Random, and new whenever the log is read from its start, which numbers its endings from 1 again. */
    epoch: text().notNull(),
    rereading: text({ mode: "json" }).$type<Rereading>(),
    keptPast: text("kept_past", { mode: "json" }).$type<KeptPast>(),
    location: text({ mode: "json" }).$type<LogLocation>().notNull(),
    summary: text({ mode: "json" }).$type<LogSummary>(),
    checkpoint: text(),
  },
  (table) => [
    // It holds the columns that lists filter by, so that a filter which few pass need not read every row.
    index("conversations_updated_at").on(table.updatedAt, table.id, table.kind, table.cwd),
    index("conversations_session_id").on(table.sessionId),
    index("conversations_parent").on(table.parentSessionId),
    index("conversations_followed").on(table.id).where(sql`was_followed`),
  ],
);
export type ConversationRow = typeof conversations.$inferSelect;

/** `row-ids.ts` explains the ids. A message on an abandoned branch stays, and is only not `live`. */
export const messages = sqliteTable("messages", {
  id: integer().primaryKey(),
  previous: integer().notNull(),
  live: flag("live"),
  role: text().$type<Role>().notNull(),
  at: integer().notNull(),
  isError: flag("is_error"),
  toolName: text("tool_name"),
  input: text(),
  // Late in the row, so that reading the columns above never walks a long text's overflow pages.
  text: packedText().notNull(),
  /** Set where `text` is only the two ends of what `long_texts` holds. */
  omittedChars: integer("omitted_chars"),
  /** Set where `text` is empty because it lies in `text_blocks`. */
  place: integer(),
});

/** The columns of a record that lies between messages. */
const placed = {
  /** The id of the latest message when it began. */
  afterId: integer("after_id").notNull(),
  at: integer().notNull(),
};

export const turns = sqliteTable(
  "turns",
  {
    ...placed,
    /** The `seq` of the message that began it. */
    prompt: integer(),
    epoch: text().notNull(),
    /** Its ending's serial, once another turn has made that ending final. */
    finalSerial: integer("final_serial"),
    ending: text({ mode: "json" }).$type<Ending>(),
  },
  (table) => [
    primaryKey({ columns: [table.afterId, table.at] }),
    index("turns_final").on(table.epoch, table.finalSerial),
  ],
);

export const toolCalls = sqliteTable(
  "tool_calls",
  {
    ...placed,
    callId: text("call_id").notNull(),
    name: text().notNull(),
    /** The `seq` of its result. Null if it never got one. */
    result: integer(),
    /** JSON. */
    input: packedText().notNull(),
    /** Set where `input` is empty because it lies in `text_blocks`. */
    place: integer(),
  },
  (table) => [primaryKey({ columns: [table.afterId, table.callId] })],
);

export const fileEdits = sqliteTable(
  "file_edits",
  {
    ...placed,
    callId: text("call_id").notNull(),
    path: text().notNull(),
    added: integer().notNull(),
    removed: integer().notNull(),
    /** It lies in the past that a fork copied. */
    inherited: flag("inherited"),
  },
  (table) => [
    primaryKey({ columns: [table.afterId, table.callId, table.path] }),
    index("file_edits_path").on(table.path, table.at),
    index("file_edits_at").on(table.at, table.path),
  ],
);

const tokens = {
  inputTokens: integer("input_tokens").notNull(),
  outputTokens: integer("output_tokens").notNull(),
  cacheReadTokens: integer("cache_read_tokens").notNull(),
  cacheWriteTokens: integer("cache_write_tokens").notNull(),
  cacheWrite1hTokens: integer("cache_write_1h_tokens").notNull(),
};

/** `ReplyRecord` explains the columns. */
export const replies = sqliteTable(
  "replies",
  {
    ...placed,
    key: text().notNull(),
    inherited: flag("inherited"),
    relayed: flag("relayed"),
    /** Another conversation holds this reply too, and it counts there. Of the rows with one key, exactly one is no copy. */
    isCopy: flag("is_copy"),
    provider: text(),
    model: text(),
    tier: text(),
    ...tokens,
    costUsd: real("cost_usd"),
  },
  (table) => [
    primaryKey({ columns: [table.afterId, table.key] }),
    index("replies_key").on(table.key, table.isCopy, table.afterId),
  ],
);

/** Sums of `replies`, so that a report need not read every reply. A name that the log does not give is empty here. */
export const usageTotals = sqliteTable(
  "usage_totals",
  {
    conversation: integer().notNull(),
    /** Quarters of an hour since the epoch. */
    period: integer().notNull(),
    provider: text().notNull(),
    model: text().notNull(),
    tier: text().notNull(),
    isCopy: flag("is_copy"),
    inherited: flag("inherited"),
    relayed: flag("relayed"),
    /** The log states each of these replies' costs. */
    hasCost: flag("has_cost"),
    replies: integer().notNull(),
    ...tokens,
    costUsd: real("cost_usd").notNull(),
    /** Bounds of the replies' times, places and prompt sizes. A question that falls between two reads the replies. */
    minAt: integer("min_at").notNull(),
    maxAt: integer("max_at").notNull(),
    minId: integer("min_id").notNull(),
    maxId: integer("max_id").notNull(),
    minPrompt: integer("min_prompt").notNull(),
    maxPrompt: integer("max_prompt").notNull(),
  },
  ({ conversation, period, provider, model, tier, isCopy, inherited, relayed, hasCost }) => [
    primaryKey({ columns: [conversation, period, provider, model, tier, isCopy, inherited, relayed, hasCost] }),
  ],
);

/** Texts that were compressed together. `text-blocks.ts` explains them, and they are numbered as messages are. */
export const textBlocks = sqliteTable("text_blocks", { id: integer().primaryKey(), data: blob().notNull() });

/** The whole of each text that runs to megabytes, in pieces. */
export const longTexts = sqliteTable(
  "long_texts",
  {
    /** A message's id with a `call` of null, or a tool call's `after_id` and id. */
    ownerId: integer("owner_id").notNull(),
    call: text(),
    piece: integer().notNull(),
    text: packedText().notNull(),
  },
  (table) => [index("long_texts_owner").on(table.ownerId, table.call, table.piece)],
);

/**
 * What a reader has noted under the ids of its log's records, as one JSON list for each batch. An index on random ids
 * would double the cost of reading, and they are seldom looked up.
 */
export const recordIds = sqliteTable("record_ids", { id: integer().primaryKey(), notes: text().notNull() });

/** The latest change to each conversation's messages, erased ones included, for the search index to follow. */
export const changes = sqliteTable("changes", {
  id: integer().primaryKey({ autoIncrement: true }),
  conversation: integer().notNull().unique(),
});

/** Messages that were changed, or put in between others, after later ones had been written. */
export const revisions = sqliteTable("revisions", {
  id: integer().primaryKey({ autoIncrement: true }),
  messageId: integer("message_id").notNull().unique(),
});

/** Erased conversations whose rows are still to be deleted. */
export const erasures = sqliteTable("erasures", { conversation: integer().primaryKey() });

/** The folders in which panes' agents have kept their logs. */
export const roots = sqliteTable("roots", { kind: text().notNull(), path: text().notNull() }, (table) => [
  primaryKey({ columns: [table.kind, table.path] }),
]);

/** Each log that history has read and that was still there at the last look, by the id of its conversation. */
export const discoveredLogs = sqliteTable("discovered_logs", {
  id: text().primaryKey(),
  /** What it looked like just before it was read, or nothing if it could not be. */
  stamp: text().notNull(),
});

/** Its one row describes the index itself. */
export const meta = sqliteTable("meta", {
  /** Random, so that whatever was derived from an earlier index can be told apart. */
  id: text().primaryKey(),
  /** 0 if it was migrated from a format that did not say. */
  createdAt: integer("created_at").notNull(),
  /** The file may still hold bytes of something that was erased. */
  needsCompaction: flag("needs_compaction"),
  /** When the user first asked for history. */
  historySince: integer("history_since"),
  /** Logs are waiting to be read for history. */
  isBackfilling: flag("is_backfilling").default(false),
});
