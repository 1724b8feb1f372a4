// `search.db`: a trigram index over `index.db`, from which it can always be rebuilt.
// The FTS5 table `trigrams` is made by a custom migration. It holds no text, and its rowids are `documents.id`.
import { integer, sqliteTable, text } from "drizzle-orm/sqlite-core";

/** How far each log of `index.db` has been indexed. */
export const sources = sqliteTable("sources", {
  logId: integer("log_id").primaryKey(),
  /** The log's epoch and Shepherd's version. When either differs, the log is indexed afresh. */
  stamp: text().notNull(),
  /** The last `messages.id` covered. */
  through: integer().notNull(),
  /** The last `revisions.id` applied to this log. */
  revision: integer().notNull(),
});

export const documents = sqliteTable("documents", {
  /** The first free number from `at * IDS_PER_MS`, so that the index itself is in order of time. */
  id: integer().primaryKey(),
  messageId: integer("message_id").notNull().unique(),
  at: integer().notNull(),
  /** Masked, compacted and on one line. */
  text: text().notNull(),
});
