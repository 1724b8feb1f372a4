import type { AgentLogs, ListedSession } from "../agent-logs.ts";
import { MemoryStore } from "../memory-store.ts";
import type { LogLocation } from "../model.ts";
import { withDatabase } from "../shared/sqlite/connection.ts";
import type { Preview } from "../shared/tail/preview.ts";
import { sessionsIn } from "./discover.ts";
import { HermesReader } from "./reader.ts";
import { IS_SUBAGENT, latest, SESSION_TABLE } from "./tables.ts";

const PREVIEW_ROWS = 200;
const IS_HERMES =
  "SELECT count(*) = 2 FROM pragma_table_info('sessions') WHERE name IN ('parent_session_id', 'model_config')";
const SESSIONS = `SELECT id, coalesce(title, 'Untitled') AS title, coalesce(cwd, '') AS directory,
  1000 * coalesce(${latest("timestamp")}, started_at) AS updatedAt FROM ${SESSION_TABLE} s WHERE NOT ${IS_SUBAGENT} ORDER BY updatedAt DESC`;

async function preview(location: LogLocation): Promise<Preview | null> {
  const reader = new HermesReader(location, null, PREVIEW_ROWS);
  try {
    const store = new MemoryStore();
    const batch = await reader.next(Number.POSITIVE_INFINITY);
    batch?.apply(store);
    return batch && { entries: store.entries, summary: reader.summary };
  } finally {
    reader.close();
  }
}

export const logs: AgentLogs = {
  open: (location, checkpoint) => new HermesReader(location, checkpoint),
  preview,
  listSessions: (path) =>
    withDatabase(path, (connection) =>
      connection.query(IS_HERMES).pluck().get() ? connection.query<ListedSession>(SESSIONS).all() : undefined,
    ),
  async subagentLogs({ path, sessionId }) {
    const children = sessionId ? await sessionsIn(path, sessionId) : [];
    return children.map(({ location, version }) => ({ location, stamp: version.stamp }));
  },
};
