// When OpenCode 2's shared server starts, it resumes every turn and subagent that its database marks as unfinished:
// also those of a child that was stopped, or that is running in a server of its own. No command removes these marks.
import { existsSync } from "node:fs";

const BUSY_TIMEOUT_MS = 1000;
const SESSION_AND_SUBAGENTS = `WITH RECURSIVE tree(id) AS (
  SELECT ? UNION SELECT s.id FROM session_v2 s JOIN tree ON s.parent_id = tree.id) SELECT id FROM tree`;

/** Each table with a mark, its marked rows, and what OpenCode itself does to them when the work has ended. */
const MARKS = [
  {
    table: "session_v2",
    rows: "id = ? AND time_suspended IS NOT NULL",
    clear: "UPDATE session_v2 SET time_suspended = NULL",
  },
  { table: "job", rows: `session_id IN (${SESSION_AND_SUBAGENTS})`, clear: "DELETE FROM job" },
];

/** Writes nothing where there is no mark, as in version 1. A running server does not consult the marks. */
export function clearResumeMarks(log: string, sessionId: string): void {
  if (log.endsWith(".json") || !existsSync(log)) return;
  const { DatabaseSync } = process.getBuiltinModule("node:sqlite");
  const database = new DatabaseSync(log, { timeout: BUSY_TIMEOUT_MS });
  try {
    for (const { table, rows, clear } of MARKS) {
      const exists = database.prepare("SELECT 1 FROM sqlite_master WHERE name = ?").get(table);
      if (exists && database.prepare(`SELECT 1 FROM ${table} WHERE ${rows}`).get(sessionId)) {
        database.prepare(`${clear} WHERE ${rows}`).run(sessionId);
      }
    }
  } finally {
    database.close();
  }
}
