// `state.db`: what no log can give back. It is a file of its own so that it outlives a ruined index.

import type { LogLocation } from "@shepherd/agents";
import { maskCredentials } from "@shepherd/base/mask";
import type { Outcome, OutcomeNote } from "@shepherd/protocol";
import { customType, index, integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { AgentRecord } from "../agents/agent-record.ts";
import type { Inbox } from "../delivery/rules.ts";

/** A JSON column that holds outcomes. Their text is masked again when it is read, since the mask improves with time. */
function withOutcomes<Data>(notesIn: (data: Data) => (OutcomeNote | null | undefined)[]) {
  return customType<{ data: Data; driverData: string }>({
    dataType: () => "text",
    toDriver: (data) => JSON.stringify(data),
    fromDriver(json) {
      const data: Data = JSON.parse(json);
      for (const note of notesIn(data)) if (note?.text) note.text = maskCredentials(note.text);
      return data;
    },
  })();
}

export const agents = sqliteTable(
  "agents",
  {
    id: text().primaryKey(),
    endedAt: integer("ended_at"),
    record: withOutcomes<AgentRecord>(({ summary, pastOutcome }) => [summary.lastOutcome, pastOutcome]).notNull(),
  },
  (table) => [index("agents_ended_at").on(table.endedAt)],
);

/** Every log that an agent has had, so that what it said before a `/clear` stays readable. */
export const agentLogs = sqliteTable(
  "agent_logs",
  {
    agentId: text("agent_id")
      .notNull()
      .references(() => agents.id, { onDelete: "cascade" }),
    logKey: text("log_key").notNull(),
    location: text({ mode: "json" }).$type<LogLocation>().notNull(),
  },
  (table) => [primaryKey({ columns: [table.agentId, table.logKey] }), index("agent_logs_key").on(table.logKey)],
);

export const outcomes = sqliteTable(
  "outcomes",
  {
    id: integer().primaryKey({ autoIncrement: true }),
    agentId: text("agent_id").notNull(),
    socketPath: text("socket_path").notNull(),
    sessionName: text("session_name").notNull(),
    workspaceId: text("workspace_id").notNull(),
    recordedAt: integer("recorded_at").notNull(),
    outcome: withOutcomes<Outcome>((outcome) => [outcome, outcome.agent.lastOutcome]).notNull(),
  },
  (table) => [index("outcomes_agent").on(table.agentId, table.id)],
);

export const inboxes = sqliteTable("inboxes", {
  id: text().primaryKey(),
  inbox: text({ mode: "json" }).$type<Inbox>().notNull(),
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
