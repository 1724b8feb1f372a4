import { appendFileSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { expect, onTestFinished, test } from "vitest";
import { previewLog } from "../src/index.ts";
import { RECORDED } from "./support/corpus.ts";
import { Follower, lineOf, readOnce } from "./support/follow.ts";
import { scratch } from "./support/scratch.ts";

const START = new Date(2027, 0, 2, 9).getTime() / 1000;

/** An empty database with the real tables, and the means to write to it as Hermes does. */
function hermes() {
  const home = scratch();
  RECORDED.find(({ kind }) => kind === "hermes").copyTo(home);
  const path = join(home, ".hermes/state.db");
  const database = new Sqlite(path).exec("PRAGMA foreign_keys = OFF; DELETE FROM messages; DELETE FROM sessions");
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

async function expectAsReadOnce(log, lines) {
  expect((await log.restart().catchUp()).lines).toEqual(lines);
  expect(log.result).toEqual((await readOnce(log.location)).result);
  expect((await previewLog(log.location)).entries.map(lineOf)).toEqual(lines);
}

test("a compaction's copies count once, a prompt that is repeated after it is new, and an undo hides its turn", async () => {
  const { database, session, turn, add, now, follow } = hermes();
  session("a", { cwd: "/app" });
  turn("a", "Go on", "First");
  turn("a", "Go on", "Second");
  const log = await follow("a").catchUp();

  database.exec("UPDATE messages SET active = 0, compacted = 1");
  const together = { timestamp: now() + 0.5 };
  turn("a", "Go on", "First", together);
  add("a", "user", "[CONTEXT COMPACTION — REFERENCE ONLY] A summary", together);
  turn("a", "Go on", "Second", together);
  turn("a", "Go on", "Third");
  const kept = [
    "user: Go on",
    "assistant: First",
    "user: Go on",
    "assistant: Second",
    "notice: Conversation compacted",
  ];
  await expectAsReadOnce(log, [...kept, "user: Go on", "assistant: Third"]);

  database.exec(
    "UPDATE messages SET active = 0 WHERE id > (SELECT max(id) - 2 FROM messages); UPDATE sessions SET rewind_count = 1",
  );
  await expectAsReadOnce(log, kept);
});

test("a failed request, which leaves no row, is found in the log of errors", async () => {
  const { home, session, add, turn, follow } = hermes();
  session("a");
  add("a", "user", "Try");
  const log = await follow("a").catchUp();
  const line = (id, text) =>
    `2027-01-02 09:00:01,500 ERROR [${id}] agent.conversation_loop: Non-retryable client error: ${text}\n`;
  mkdirSync(join(home, ".hermes/logs"), { recursive: true });
  appendFileSync(join(home, ".hermes/logs/errors.log"), line("b", "Another's"));
  expect((await log.catchUp()).summary.turn).toBe("working");

  appendFileSync(join(home, ".hermes/logs/errors.log"), line("a", "Refused"));
  expect((await log.catchUp()).summary.turn).toBe("failed");
  turn("a", "Again", "Done");
  await expectAsReadOnce(log, [
    "user: Try",
    "notice: Non-retryable client error: Refused",
    "user: Again",
    "assistant: Done",
  ]);
});

test("a session made by /new or /branch has the folder of the one before, and a branch's past is no news", async () => {
  const { session, turn, now, follow } = hermes();
  session("first", { cwd: "/app", end_reason: "new_session", ended_at: now() });
  session("second", { end_reason: "branched" });
  turn("second", "One", "First");
  session("branch", { parent_session_id: "second", model_config: '{"_branched_from": "second"}' });
  turn("branch", "One", "First", { finish_reason: null });
  turn("branch", "Two", "Second");
  session("child", { parent_session_id: "branch" });

  const branch = await follow("branch").catchUp();
  expect(branch.summary).toMatchObject({ cwd: "/app", parent: { sessionId: "second", relation: "fork" } });
  expect(branch.endings).toEqual(["completed inferred inherited: First", "completed: Second"]);
  expect((await follow("child").catchUp()).summary.parent).toEqual({ sessionId: "branch", relation: "subagent" });
});

test("what the totals gain is stored as that many requests, which add up to them", async () => {
  const { database, session, turn, follow } = hermes();
  session("a", { input_tokens: 1000, output_tokens: 7, api_call_count: 3 });
  turn("a", "One", "First");
  const log = await follow("a").catchUp();
  database.exec("UPDATE sessions SET input_tokens = 1500, output_tokens = 9, api_call_count = 4");
  await log.restart().catchUp();
  const replies = [...log.store.replies.values()].map(({ inputTokens, outputTokens }) => [inputTokens, outputTokens]);
  expect(replies).toEqual([
    [333, 2],
    [333, 2],
    [334, 3],
    [500, 2],
  ]);
  expect(log.summary.usage).toMatchObject({ totalTokens: 1509, contextTokens: null, costUsd: null });
});

test("another session's rows cost nothing, and a damaged row hides nothing around it", async () => {
  const { session, turn, add, follow } = hermes();
  session("a");
  session("b");
  turn("a", "One", "First");
  const log = await follow("a").catchUp();
  turn("b", "Elsewhere", "Other");
  expect(await log.reader.next(1000)).toBeNull();

  add("a", "user", '\0json:[{"type": "image_url"}]');
  add("a", Buffer.from("user"), "Damaged");
  add("a", "assistant", "Second", { tool_calls: "[{", finish_reason: "stop" });
  await expectAsReadOnce(log, ["user: One", "assistant: First", "user: [image]", "assistant: Second"]);
  expect(log.summary.skipped).toEqual({ malformed: 1 });
});
