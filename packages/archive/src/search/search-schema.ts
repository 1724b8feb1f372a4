// `search.db`, which can always be rebuilt from `index.db`. `segment.ts` explains what a segment holds.
import { blob, index, integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";

/** One row that says what everything else was made from. */
export const origin = sqliteTable("origin", {
  /** Names the `index.db` and the `TEXT_VERSION`. */
  stamp: text().notNull(),
  /** Every change up to this one in the feed of `index.db` has been saved. */
  change: integer().notNull(),
});

/** How much of each conversation the segments hold. */
export const progress = sqliteTable("progress", {
  conversation: integer().primaryKey(),
  key: text().notNull(),
  /** The last change in the feed of `index.db` that has been indexed in full. */
  change: integer().notNull(),
  seq: integer().notNull(),
  revision: integer().notNull(),
});

export const segments = sqliteTable("segments", {
  id: integer().primaryKey(),
  /** The `BlockSummary` of each block, as JSON. */
  summaries: text().notNull(),
});

/** Here and in `slices`, a row's id is its segment's id times 2^16, plus its number within the segment. */
export const blocks = sqliteTable("blocks", { id: integer().primaryKey(), data: blob().notNull() });

/** A segment's slices, cut into rows that each fill one page. */
export const slices = sqliteTable("slices", { id: integer().primaryKey(), data: blob().notNull() });

export const placements = sqliteTable(
  "placements",
  {
    conversation: integer().notNull(),
    segment: integer().notNull(),
    firstSeq: integer("first_seq").notNull(),
    lastSeq: integer("last_seq").notNull(),
    /** A number in which bit n stands for block n. */
    blocks: text().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.conversation, table.segment] }),
    index("placements_by_segment").on(table.segment),
  ],
);
