// `state.db`: what no log can give back. It is a file of its own so that it outlives a corrupt index.
import { Position } from "@shepherd/archive/store/position";
import { isNotNull } from "drizzle-orm";
import { customType, index, integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type * as z from "zod";
import { AgentRecord, Inbox, OwnMessages, StoredLocation, StoredOutcome } from "./records.ts";

/** A JSON column that is checked against its schema whenever it is read. */
function json<Data>(schema: z.ZodType<Data>) {
  return customType<{ data: Data; driverData: string | null }>({
    dataType: () => "text",
    // drizzle also passes the null of a prepared statement's placeholder through here.
    toDriver: (data) => (data === null ? null : JSON.stringify(data)),
    fromDriver(stored) {
      try {
        return schema.parse(JSON.parse(stored ?? ""));
      } catch {
        // SQLite checks its pages but not their content, so this is reported as corruption too.
        throw Object.assign(new Error("state.db does not hold what was written to it"), { code: "SQLITE_CORRUPT" });
      }
    },
  })();
}

const workspace = () => ({
  socketPath: text("socket_path").notNull(),
  sessionName: text("session_name").notNull(),
  workspaceId: text("workspace_id").notNull(),
});

/** Live and ended agents. The columns before `record` repeat the fields by which an ended agent is looked up. */
export const agents = sqliteTable(
  "agents",
  {
    id: text().primaryKey(),
    endedAt: integer("ended_at"),
    ...workspace(),
    paneId: text("pane_id").notNull(),
    terminalId: text("terminal_id").notNull(),
    name: text(),
    kind: text().notNull(),
    record: json(AgentRecord).notNull(),
  },
  (table) => [
    index("agents_ended_at").on(table.endedAt),
    // Live agents are looked up in memory and are written often, so these indexes leave them out.
    ...[table.sessionName, table.workspaceId, table.paneId, table.terminalId, table.name, table.kind].map((column) =>
      index(`ended_by_${column.name}`).on(column, table.endedAt).where(isNotNull(table.endedAt)),
    ),
  ],
);

/** Each stretch of time for which an agent has had a conversation open. */
export const spans = sqliteTable(
  "spans",
  {
    agentId: text("agent_id")
      .notNull()
      .references(() => agents.id, { onDelete: "cascade" }),
    /** Counts up among the spans of one agent. */
    number: integer().notNull(),
    conversationId: text("conversation_id").notNull(),
    location: json(StoredLocation).notNull(),
    joinedAt: integer("joined_at").notNull(),
    /** Null while the agent has the conversation open. */
    leftAt: integer("left_at"),
    /** How many messages the conversation is known to have had, which shows a loss if the index is rebuilt. */
    messageCount: integer("message_count").notNull(),
    /** Null until the log has been read. Format 1 had none, so the times stand in for it in a span that had closed. */
    own: json(OwnMessages),
    /** The conversation as the agent left it. Where a closed span has none, it is worked out from `leftAt`. */
    end: json(Position),
  },
  (table) => [
    primaryKey({ columns: [table.agentId, table.number] }),
    index("spans_conversation").on(table.conversationId),
  ],
);
export type Span = typeof spans.$inferSelect;

export const outcomes = sqliteTable(
  "outcomes",
  {
    id: integer().primaryKey({ autoIncrement: true }),
    agentId: text("agent_id").notNull(),
    ...workspace(),
    recordedAt: integer("recorded_at").notNull(),
    outcome: json(StoredOutcome).notNull(),
  },
  (table) => [index("outcomes_agent").on(table.agentId, table.id), index("outcomes_recorded_at").on(table.recordedAt)],
);

/** What `watch` delivers, in order. A row names either an outcome or the messages with `after < seq <= through`. */
export const events = sqliteTable("events", {
  id: integer().primaryKey({ autoIncrement: true }),
  agentId: text("agent_id").notNull(),
  ...workspace(),
  recordedAt: integer("recorded_at").notNull(),
  outcomeId: integer("outcome_id"),
  conversationId: text("conversation_id"),
  after: integer().notNull().default(0),
  through: integer().notNull().default(0),
});
export type StoredEvent = typeof events.$inferSelect;

export const inboxes = sqliteTable("inboxes", {
  id: text().primaryKey(),
  inbox: json(Inbox).notNull(),
});

/** What each inbox has yet to acknowledge. */
export const unread = sqliteTable(
  "unread",
  {
    inboxId: text("inbox_id")
      .notNull()
      .references(() => inboxes.id, { onDelete: "cascade" }),
    outcomeId: integer("outcome_id")
      .notNull()
      .references(() => outcomes.id),
  },
  (table) => [primaryKey({ columns: [table.inboxId, table.outcomeId] }), index("unread_outcome").on(table.outcomeId)],
);

export const settings = sqliteTable("settings", {
  name: text().primaryKey(),
  value: text({ mode: "json" }).notNull(),
});
