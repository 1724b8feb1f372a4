import { rmSync } from "node:fs";
import { join } from "node:path";
import Database from "better-sqlite3";
import { onTestFinished } from "vitest";
import { put } from "../support/scratch.ts";

const SCHEMA = `PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF;
  CREATE TABLE session (id text PRIMARY KEY, parent_id, directory, title, version, revert, time_created, time_updated);
  CREATE TABLE message (id text PRIMARY KEY, session_id, time_created, time_updated, data);
  CREATE TABLE part (id text PRIMARY KEY, message_id, time_updated, data);`;

function database(home) {
  const path = join(home, "opencode.db");
  const db = new Database(path).exec(SCHEMA);
  onTestFinished(() => void db.close());
  let writes = 0;
  const run = (sql, ...values) => db.prepare(sql).run(values);
  return {
    location: { kind: "opencode", path, sessionId: "ses_1" },
    session: ({ title = "A title", revert, created = 0 } = {}) =>
      run(
        "REPLACE INTO session VALUES ('ses_1', NULL, '/app', ?, '1.19.5', ?, ?, 0)",
        title,
        JSON.stringify(revert) ?? null,
        created,
      ),
    message: (id, data) =>
      run("REPLACE INTO message VALUES (?, 'ses_1', ?, ?, ?)", id, data.time.created, writes++, JSON.stringify(data)),
    part: (messageId, id, data) =>
      run("REPLACE INTO part VALUES (?, ?, ?, ?)", id, messageId, writes++, JSON.stringify(data)),
    remove: (id) => run("DELETE FROM message WHERE id = ?", id),
  };
}

function tree(home) {
  const file = (...names) => `${join(home, "storage", ...names)}.json`;
  // A counter of spaces makes each rewrite differ in size, however coarse the file system's clock.
  let writes = 0;
  const save = (path, data) => put(path, JSON.stringify(data, null, 2) + " ".repeat(writes++));
  const path = file("session", "global", "ses_1");
  return {
    location: { kind: "opencode", path, sessionId: "ses_1" },
    session: ({ title = "A title", revert, created = 0 } = {}) =>
      save(path, { id: "ses_1", projectID: "global", directory: "/app", title, revert, time: { created } }),
    message: (id, data) => save(file("message", "ses_1", id), { id, ...data }),
    part: (messageId, id, data) => save(file("part", messageId, id), { id, ...data }),
    remove: (id) => rmSync(file("message", "ses_1", id)),
  };
}

export const STORES = { database, tree };

export const text = (words, more = {}) => ({ type: "text", text: words, ...more });
export const tool = (command, status, more = {}) => ({
  type: "tool",
  tool: "bash",
  state: { status, input: { command }, ...more },
});

/** Writes message `number`, whose id sorts against its time, as ids do when their clock wraps. */
export function write(store, number, fields, ...parts) {
  const id = idOf(number);
  const { done = true, ...data } = fields;
  store.message(id, {
    ...data,
    time: { created: number, completed: done && data.role === "assistant" ? number : undefined },
  });
  for (const [index, part] of parts.entries()) store.part(id, `prt_${number}_${index}`, part);
}

export const idOf = (number) => `msg_${999 - number}`;
export const USER = { role: "user", summary: { diffs: [] } };
export const REPLY = {
  role: "assistant",
  modelID: "m",
  finish: "stop",
  cost: 0.5,
  tokens: { input: 10, output: 2, cache: { read: 5 } },
};

export function writeTurn(store, number, prompt, answer) {
  write(store, number, USER, text(prompt));
  write(store, number + 1, REPLY, { type: "reasoning", text: "private" }, text(answer));
}
