import { appendFileSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { previewLog, readWholeLog } from "../src/index.ts";
import { hermes, OWN_WORDS } from "./dialects/hermes.ts";
import { lineOf, readOnce } from "./support/follow.ts";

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

test("an interrupt before any reply, which leaves no row, is found in the log of its progress", async () => {
  const { home, session, add, follow } = hermes();
  session("a");
  add("a", "user", "Try");
  const log = await follow("a").catchUp();
  const note = (text) =>
    appendFileSync(
      join(home, ".hermes/logs/agent.log"),
      `2027-01-02 09:00:01,500 INFO [a] agent.conversation_loop: ${text}\n`,
    );
  note("A stream failed after 2 s, and is tried again");
  expect((await log.catchUp()).summary.turn).toBe("working");
  note("Turn ended: reason=interrupted_during_api_call model=m tool_turns=0 last_msg_role=user response_len=0");
  expect((await log.catchUp()).endings).toEqual(["interrupted: "]);
  await expectAsReadOnce(log, ["user: Try", "notice: Interrupted"]);
});

test("what Hermes itself tells the model is no prompt, and a turn that it carries on ends once", async () => {
  const { session, add, follow } = hermes();
  session("a");
  const log = follow("a");
  for (const row of OWN_WORDS.slice(0, 6)) add("a", ...row);
  expect((await log.catchUp()).endings).toEqual(["completed held: Started"]);
  for (const row of OWN_WORDS.slice(6)) add("a", ...row);
  await log.catchUp();
  expect(log.endings).toEqual(["completed: Verified", "completed: It crashed", "completed inferred: So far"]);
  await expectAsReadOnce(log, [
    "user: Look around",
    "nothing() failed: Tool 'nothing' does not exist. Available tools: todo",
    "delegate_task(Read the tests): Started subagent deleg_1 in the background.",
    "assistant: Started",
    "notice: --- RESULT ---\nFine",
    "assistant: They are",
    "assistant: fine",
    "assistant: Verified",
    "notice: Background process proc_1 exited (exit code 2).",
    "assistant: It crashed",
    "terminal(ls): a.md",
    "notice: The limit of steps was reached",
    "assistant: So far",
  ]);
});

test("a prompt that only begins like Hermes's own words is kept", async () => {
  const { session, turn, follow } = hermes();
  session("a");
  turn("a", "[IMPORTANT: leave the tests alone] Fix the cart", "Fixed");
  turn("a", "[System note: The user has disconnected the browser tools.]", "Noted");
  await expectAsReadOnce(follow("a"), [
    "user: [IMPORTANT: leave the tests alone] Fix the cart",
    "assistant: Fixed",
    "assistant: Noted",
  ]);
});

test("an early release's database, which has no folders and marks no rows, is listed and read", async () => {
  const { database, session, turn, follow } = hermes();
  session("a");
  turn("a", "One", "First");
  for (const name of database.prepare("SELECT name FROM sqlite_schema WHERE type = 'index' AND sql > ''").pluck().all())
    database.exec(`DROP INDEX ${name}`);
  database.exec("ALTER TABLE sessions DROP cwd; ALTER TABLE messages DROP active; ALTER TABLE messages DROP compacted");
  const log = follow("a");
  await expectAsReadOnce(log, ["user: One", "assistant: First"]);
  await expect(readWholeLog(log.location.path)).rejects.toThrow("a · Untitled");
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
