import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { previewLog, readWholeLog } from "../src/index.ts";
import { idOf, STORES, writeTurn } from "./dialects/opencode.ts";
import {
  call,
  databaseV2,
  gave,
  idle,
  inBackground,
  numbered,
  OPENCODE_2,
  reply,
  said,
  streaming,
  turn,
  user,
} from "./dialects/opencode-2.ts";
import { Follower, lineOf, readOnce } from "./support/follow.ts";
import { put, scratch } from "./support/scratch.ts";

function follow({ location }) {
  const log = new Follower(location);
  onTestFinished(() => log.reader.close());
  return log;
}

describe.each(OPENCODE_2)("$name", ({ session, messages, lines, endings, summary }) => {
  test("in the database, at once or a message at a time", async () => {
    const store = databaseV2(scratch());
    store.session(session);
    const log = follow(store);
    for (const [index, message] of messages.entries()) {
      store.write(index + 1, message);
      await log.catchUp(1, true);
    }
    expect({ lines: log.lines, endings: log.endings }).toEqual({ lines, endings });
    if (summary) expect(log.summary).toMatchObject(summary);
    expect(log.summary.skipped).toEqual(summary?.skipped ?? {});
    expect((await readOnce(store.location)).result).toEqual(log.result);
  });

  test("in an export", async () => {
    const info = {
      id: "ses_1",
      title: "A title",
      time: { created: session?.created },
      location: { directory: "/app" },
    };
    const document = { info, messages: messages.map((message, index) => numbered(message, index + 1)) };
    const log = await readWholeLog(put(join(scratch(), "saved.txt"), JSON.stringify(document, null, 2)));
    expect(log.location).toMatchObject({ kind: "opencode", sessionId: "ses_1" });
    expect(log.entries.map(lineOf)).toEqual(lines);
    if (summary) expect(log.summary).toMatchObject(summary);
  });
});

test("a reply's calls show in their order as they finish, though messages are stored behind it", async () => {
  const store = databaseV2(scratch());
  const log = follow(store);
  const [slow, quick] = ["make", "ls"].map((command) => call("shell", { command }, gave({ exit: 0 }, "ok")));
  store.write(1, user("Build"), streaming(said(""), call("shell", "", { status: "streaming" })));
  expect((await log.catchUp()).lines).toEqual(["user: Build"]);
  store.write(2, streaming(said("Building"), call("shell", { command: "make" }), quick), { type: "agent-switched" });
  expect((await log.catchUp()).lines).toEqual(["user: Build", "assistant: Building"]);
  expect(log.summary.activity).toBe("shell: make");
  store.write(2, reply(said("Building"), slow, quick));
  expect((await log.restart().catchUp()).lines.slice(2)).toEqual(["shell(make): ok", "shell(ls): ok"]);
});

test("an answer ends its turn only once the idle message is there", async () => {
  const store = databaseV2(scratch());
  const log = follow(store);
  store.write(1, user("One"), reply(said("First")));
  expect((await log.catchUp()).summary.turn).toBe("working");
  store.write(3, idle());
  expect((await log.catchUp()).endings).toEqual(["completed: First"]);
});

test("a reply's content is taken from the table of parts where that has any", async () => {
  const store = databaseV2(scratch());
  const log = follow(store);
  store.write(1, user("One"), streaming());
  await log.catchUp();
  store.run("INSERT INTO session_part VALUES ('msg_2', 0, 0, ?)", JSON.stringify(said("Apart")));
  expect((await log.catchUp()).lines).toEqual(["user: One", "assistant: Apart"]);
});

test("a `!` command gets its output when it ends, even after later turns", async () => {
  const store = databaseV2(scratch());
  const log = follow(store);
  store.write(1, { type: "shell", command: "make", status: "running" }, ...turn("One", "First"));
  expect((await log.catchUp()).lines[0]).toBe("notice: ! make");
  store.write(1, { type: "shell", command: "make", status: "exited", exit: 2, output: { output: "No rule\n" } });
  expect((await log.restart().catchUp()).store.entries[0]).toMatchObject({ text: "! make\nNo rule", isError: true });
  expect(log.result).toEqual((await readOnce(store.location)).result);
});

test("a subagent that died with its server holds no later turn", async () => {
  const store = databaseV2(scratch());
  const log = follow(store);
  store.write(1, user("Delegate"), reply(inBackground("ses_2")), reply(said("Started")), idle());
  const cutOff = JSON.stringify({ error: { type: "aborted" } });
  store.run("INSERT INTO session_message VALUES ('msg_child', 'ses_2', 'assistant', 1, 3, 5, ?)", cutOff);
  expect((await log.catchUp()).endings).toEqual(["completed held: Started"]);
  store.write(6, ...turn("Go on", "Alone"));
  expect((await log.catchUp()).endings).toEqual(["completed: Alone"]);
  expect((await readOnce(store.location)).result).toEqual(log.result);
});

test("undo hides a turn, redo brings it back, and the next prompt deletes it", async () => {
  const store = databaseV2(scratch());
  const log = follow(store);
  store.write(1, ...turn("One", "First"), ...turn("Two", "Second"));
  const { lines } = await log.catchUp();
  store.session({ revert: { messageID: "msg_4", files: [] } });
  expect((await log.catchUp()).lines).toEqual(lines.slice(0, 2));
  // Redo runs the session, which has nothing to do.
  store.session();
  store.write(7, idle());
  expect((await log.catchUp()).lines).toEqual(lines);
  store.run("DELETE FROM session_message WHERE seq >= 4");
  store.write(8, ...turn("Three", "Third"));
  expect((await log.catchUp()).lines).toEqual([...lines.slice(0, 2), "user: Three", "assistant: Third"]);
  expect(log.endings).toEqual(["completed: First", "completed: Second", "completed: Third"]);
});

test("a long session costs only its new rows, and its end can be read alone", async () => {
  const store = databaseV2(scratch());
  const log = follow(store);
  for (let seq = 1; seq < 900; seq += 3) store.write(seq, ...turn(`Q${seq}`, `A${seq}`));
  const { bytes } = await log.catchUp();
  expect((await log.restart().catchUp()).bytes).toBe(bytes);
  store.write(901, user("Last"));
  expect((await log.catchUp()).bytes - bytes).toBeLessThan(bytes / 200);

  const { entries, summary } = await previewLog(store.location);
  expect(entries.map(lineOf)).toEqual(["user: Q898", "assistant: A898", "user: Last"]);
  expect(summary).toMatchObject({ turn: "working", title: "A title", usage: null });
});

describe("a database that an upgrade has left with both shapes", () => {
  async function upgraded() {
    const home = scratch();
    const old = STORES.database(home);
    old.session();
    writeTurn(old, 1, "One", "First");
    const log = await follow(old).catchUp();
    const store = databaseV2(home);
    const copy = { ...reply(said("First")), id: idOf(2), time: { completed: 2 } };
    store.write(1, user("One", { id: idOf(1) }), copy);
    return { old, store, log };
  }

  test("goes on in the new copy, with the same entries and endings", async () => {
    const { store, log } = await upgraded();
    const before = structuredClone((await log.catchUp()).store.entries);
    store.session({ updated: 5 });
    store.write(3, ...turn("Two", "Second"));
    expect((await log.restart().catchUp()).store.entries.slice(0, 2)).toEqual(before);
    expect(log.endings).toEqual(["completed: First", "completed: Second"]);
    expect(log.summary.usage.totalTokens).toBe(35);
    expect((await readOnce(store.location)).lines).toEqual(log.lines);
    await expect(readWholeLog(store.location.path)).rejects.toThrow(/--session-id:\n {2}ses_1 · A title · \/app$/);
  });

  test("follows the copy that was written last, and keeps its reading when that is deleted", async () => {
    const { old, store, log } = await upgraded();
    writeTurn(old, 3, "Old program", "Still here");
    store.run("UPDATE session SET time_updated = 4");
    expect((await log.catchUp()).lines.slice(2)).toEqual(["user: Old program", "assistant: Still here"]);
    store.session({ updated: 5 });
    store.write(3, ...turn("Two", "Second"));
    const lines = ["user: One", "assistant: First", "user: Two", "assistant: Second"];
    expect((await log.catchUp()).lines).toEqual(lines);
    store.run("DELETE FROM session_v2");
    expect((await log.catchUp()).lines).toEqual(lines);
  });
});

describe("a database in a shape that is not known is an error", () => {
  test.each([
    ["other tables", "ALTER TABLE session_v2 RENAME TO threads"],
    ["another column", "ALTER TABLE session_message RENAME COLUMN data TO payload"],
    ["a later version's table", "ALTER TABLE session_v2 RENAME TO session_v3"],
    ["a later copy of the session", "CREATE TABLE session_v3 AS SELECT id, 9 AS time_updated FROM session_v2"],
  ])("%s", async (_, change) => {
    const store = databaseV2(scratch());
    store.write(1, ...turn("One", "First"));
    const log = await follow(store).catchUp();
    store.run(change);
    await expect(log.catchUp()).rejects.toThrow("in a format that Shepherd cannot read");
    await expect(readWholeLog(store.location.path, store.location)).rejects.toMatchObject({ code: "unknown_format" });
  });
});

test("a database with Kilo's own table is Kilo's, whatever it is named", async () => {
  const store = databaseV2(scratch());
  store.run("CREATE TABLE kilo_board (id)");
  expect((await readWholeLog(store.location.path, store.location)).location.kind).toBe("kilo");
});
