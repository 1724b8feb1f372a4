// `index.db`: what was read from the logs. It can always be rebuilt from them.

import type { Ending, LogLocation, LogSummary } from "@shepherd/agents";
import type { Role } from "@shepherd/protocol";
import { integer, sqliteTable, text } from "drizzle-orm/sqlite-core";

/** Rows of one log have the ids `logs.id * LOG_SPAN + n`, so each table is in order by log and needs no index. */
export const LOG_SPAN = 2 ** 32;

/** Kept current as entries are written, so that no request has to count or search. */
export interface Tally {
  /** Live entries, without notices. */
  messages: number;
  /** The `seq` of the latest live entry of each role, or 0. */
  latest: Record<Role, number>;
  /** Rows in `marks`. */
  markRows: number;
}

export const logs = sqliteTable("logs", {
  id: integer().primaryKey({ autoIncrement: true }),
  key: text().notNull().unique(),
  /** Random, and new whenever the log is read from its start. */
  epoch: text().notNull(),
  location: text({ mode: "json" }).$type<LogLocation>().notNull(),
  checkpoint: text(),
  summary: text({ mode: "json" }).$type<LogSummary>(),
  tally: text({ mode: "json" }).$type<Tally>().notNull(),
});
export type LogRow = typeof logs.$inferSelect;

/** Logs that were rewritten or have expired, and whose rows are still to be deleted. */
export const discardedLogs = sqliteTable("discarded_logs", { id: integer().primaryKey() });

export const messages = sqliteTable("messages", {
  id: integer().primaryKey(),
  previous: integer().notNull(),
  live: integer({ mode: "boolean" }).notNull(),
  role: text().$type<Role>().notNull(),
  at: integer().notNull(),
  isError: integer("is_error", { mode: "boolean" }).notNull(),
  toolName: text("tool_name"),
  input: text(),
  // Last, so that reading the other columns never walks a long text's overflow pages.
  text: text().notNull(),
});

/** Messages that changed after they were written, for the search index to pick up. */
export const revisions = sqliteTable("revisions", {
  id: integer().primaryKey({ autoIncrement: true }),
  messageId: integer("message_id").notNull().unique(),
});

/** A reader's notes on record ids, a row for each batch: an index on random ids would double the cost of reading. */
export const marks = sqliteTable("marks", { id: integer().primaryKey(), notes: text().notNull() });

export const endings = sqliteTable("endings", {
  id: integer().primaryKey(),
  ending: text({ mode: "json" }).$type<Ending>().notNull(),
});

export const changes = sqliteTable("changes", {
  id: integer().primaryKey({ autoIncrement: true }),
  conversation: integer().notNull().unique(),
});

export const identity = sqliteTable("identity", {
  id: text().primaryKey(),
  createdAt: integer("created_at").notNull(),
});
