import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { onTestFinished } from "vitest";
import { RECORDED } from "../support/corpus.ts";
import { Follower } from "../support/follow.ts";
import { scratch } from "../support/scratch.ts";

const START = new Date(2027, 0, 2, 9).getTime() / 1000;

/** An empty database with the real tables, and the means to write to it as Hermes does. */
export function hermes() {
  const home = scratch();
  RECORDED.find(({ kind }) => kind === "hermes").copyTo(home);
  const path = join(home, ".hermes/state.db");
  const database = new Sqlite(path).exec(
    "PRAGMA foreign_keys = OFF; PRAGMA synchronous = OFF; DELETE FROM messages; DELETE FROM sessions",
  );
  onTestFinished(() => void database.close());
  const insert = (table, row) =>
    database
      .prepare(`INSERT INTO ${table} (${Object.keys(row)}) VALUES (${Object.keys(row).map((name) => `@${name}`)})`)
      .run(row);
  let now = START;
  const add = (id, role, content, more = {}) =>
    insert("messages", { session_id: id, role, content, timestamp: ++now, ...more });
  return {
    home,
    database,
    add,
    now: () => now,
    session: (id, more = {}) => insert("sessions", { id, source: "cli", started_at: now, ...more }),
    turn(id, prompt, answer, more = {}) {
      add(id, "user", prompt, more);
      add(id, "assistant", answer, { finish_reason: "stop", ...more });
    },
    follow(sessionId) {
      const log = new Follower({ kind: "hermes", path, sessionId });
      onTestFinished(() => log.reader.close());
      return log;
    },
  };
}

const call = (name, input) => ({
  tool_calls: JSON.stringify([{ id: "c", function: { name, arguments: JSON.stringify(input) } }]),
});
const RESULT = { tool_call_id: "c" };
const STOP = { finish_reason: "stop" };
/** What Hermes itself puts into a turn, as rows of `role`, `content` and other columns. */
export const OWN_WORDS = [
  [
    "user",
    "[The user attached an image. A cat.]\n[image_url: a.png]\n\nLook around\n\n--- Attached Context ---\n\nA file",
  ],
  ["assistant", "", call("nothing", {})],
  ["tool", "Tool 'nothing' does not exist. Available tools: todo", RESULT],
  ["assistant", "", call("delegate_task", { goal: "Read the tests" })],
  ["tool", '{"status": "dispatched", "delegation_id": "deleg_1", "goals": ["Read the tests"]}', RESULT],
  ["assistant", "Started", STOP],
  ["user", "[ASYNC DELEGATION COMPLETE — deleg_1]\nOriginal goal: Read the tests\n--- RESULT ---\nFine"],
  ["assistant", "They are", { finish_reason: "length" }],
  ["user", "[System: Your previous response was truncated.]"],
  ["assistant", "fine", { finish_reason: "verification_required" }],
  ["assistant", "Verified", STOP],
  ["user", "[IMPORTANT: Background process proc_1 exited (exit code 2).]"],
  ["assistant", "It crashed", STOP],
  ["user", "[Continuing toward your standing goal]\nGoal: Ship"],
  ["assistant", "", call("terminal", { command: "ls" })],
  ["tool", '{"output": "a.md", "exit_code": 0}', RESULT],
  ["user", "You've reached the maximum number of tool-calling iterations allowed. Please summarize."],
  ["assistant", "So far"],
];
