import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { readWholeLog } from "../src/index.ts";
import { header, reply, shell, user } from "./dialects/gemini.ts";
import { idOf, REPLY, STORES, text, tool, USER, write, writeTurn } from "./dialects/opencode.ts";
import { Follower, lineOf, readOnce } from "./support/follow.ts";
import { put, scratch } from "./support/scratch.ts";

describe.each(Object.keys(STORES))("OpenCode's %s", (layout) => {
  function start(session = {}) {
    const store = STORES[layout](scratch());
    store.session(session);
    const log = new Follower(store.location);
    onTestFinished(() => log.reader.close());
    return { store, log };
  }

  test("shows parts once they are finished, in their order, and a queued prompt once it is delivered", async () => {
    const { store, log } = start();
    write(store, 1, USER);
    expect((await log.catchUp()).lines).toEqual([]);
    write(store, 1, USER, text("\nBuild"), text("file body", { synthetic: true }));
    write(store, 2, { ...REPLY, done: false }, text("", { time: { start: 2 } }));
    expect((await log.catchUp()).lines).toEqual(["user: Build"]);

    const said = text("Building", { time: { start: 2, end: 2 } });
    const listed = tool("ls", "completed", { output: "a.txt", metadata: { exit: 0 } });
    write(store, 2, { ...REPLY, done: false }, said, tool("make", "running"), listed);
    write(store, 3, USER, text("Docs too"));
    expect((await log.catchUp()).lines).toEqual(["user: Build", "assistant: Building"]);
    expect(log.summary).toMatchObject({ turn: "working", activity: "bash: make" });

    write(
      store,
      2,
      { ...REPLY, finish: "tool-calls" },
      said,
      tool("make", "completed", { output: "No rule", metadata: { exit: 2 } }),
      listed,
    );
    write(store, 4, REPLY, text("Done"));
    expect((await log.restart().catchUp()).lines.slice(2)).toEqual([
      "bash(make) failed: Exit code 2\nNo rule",
      "bash(ls): a.txt",
      "user: Docs too",
      "assistant: Done",
    ]);
    expect(log.endings).toEqual(["completed: Done"]);
    expect(log.summary).toMatchObject({ title: "A title", model: "m", usage: { totalTokens: 34, costUsd: 1 } });
    expect(log.result).toEqual((await readOnce(store.location)).result);
    expect((await readWholeLog(store.location.path, store.location)).entries.map(lineOf)).toEqual(log.lines);
  });

  test("keeps an answer whose text is stored after its end", async () => {
    const { store, log } = start();
    write(store, 1, USER, text("Go"));
    write(store, 2, REPLY);
    expect((await log.catchUp()).endings).toEqual([]);
    write(store, 2, REPLY, text("Late"));
    expect((await log.catchUp()).endings).toEqual(["completed: Late"]);
  });

  test("hides what is undone, brings it back on redo, and goes on after it is deleted", async () => {
    const { store, log } = start();
    writeTurn(store, 1, "One", "First");
    writeTurn(store, 3, "Two", "Second");
    const { entries } = (await log.catchUp()).store;

    store.session({ revert: { messageID: idOf(3) } });
    expect((await log.catchUp()).store.entries).toEqual(entries.slice(0, 2));
    expect((await readOnce(store.location)).lines).toEqual(log.lines);
    store.session({ revert: { messageID: idOf(1) } });
    expect((await log.catchUp()).lines).toEqual([]);
    store.session();
    expect((await log.restart().catchUp()).store.entries).toEqual(entries);

    store.session({ revert: { messageID: idOf(3) } });
    await log.catchUp();
    for (const number of [3, 4]) {
      store.remove(idOf(number));
      expect((await log.catchUp()).store.entries).toEqual(entries.slice(0, 2));
    }
    store.session();
    writeTurn(store, 5, "Three", "Third");
    expect((await log.catchUp()).lines).toEqual(["user: One", "assistant: First", "user: Three", "assistant: Third"]);
    expect(log.endings).toEqual(["completed: First", "completed: Second", "completed: Third"]);
  });

  test("follows an undo and a new prompt that it never saw happen", async () => {
    const { store, log } = start();
    writeTurn(store, 1, "One", "First");
    await log.catchUp();
    for (const number of [1, 2]) store.remove(idOf(number));
    writeTurn(store, 3, "Two", "Second");
    expect((await log.restart().catchUp()).lines).toEqual(["user: Two", "assistant: Second"]);
  });

  test("cuts inside a message when the undo names a part", async () => {
    const { store, log } = start({ revert: { messageID: idOf(2), partID: "prt_2_1" } });
    write(store, 1, USER, text("One"));
    write(store, 2, REPLY, text("Kept"), text("Undone"));
    expect((await log.catchUp()).lines).toEqual(["user: One", "assistant: Kept"]);
  });

  test("tells how each turn ended", async () => {
    const { store, log } = start({ created: 3, title: "New session - 2027-01-02T09:00:00Z" });
    writeTurn(store, 1, "Copied", "Old");
    write(store, 3, USER, text("The following tool was executed by the user", { synthetic: true }));
    write(store, 4, { role: "assistant", parentID: idOf(3) }, tool("pwd", "completed", { output: "/app" }));
    write(store, 5, USER, text("Remove"));
    const refusal = "The user rejected permission to use this specific tool call.";
    write(store, 6, { ...REPLY, finish: "tool-calls" }, tool("rm a", "error", { error: refusal }));
    write(store, 7, USER, text("Killed"));
    write(store, 8, { ...REPLY, done: false }, tool("sleep 9", "running"));
    write(store, 9, USER, text("Again"));
    write(store, 10, { role: "assistant", error: { name: "APIError", data: { message: "400" } } });
    write(store, 11, USER, { type: "compaction" });
    write(store, 12, { ...REPLY, summary: true }, text("summary"));
    expect((await log.catchUp()).lines.slice(2)).toEqual([
      "notice: ! pwd\n/app",
      "user: Remove",
      `bash(rm a) failed: ${refusal}`,
      "notice: Interrupted",
      "user: Killed",
      "user: Again",
      "notice: 400",
      "notice: Conversation compacted",
    ]);
    expect(log.endings).toEqual(["completed inherited: Old", "interrupted: ", "failed: 400"]);
    expect(log.summary.title).toBeNull();
  });

  test("reads little more than what is new, and nothing after a restart", async () => {
    const { store, log } = start();
    for (let number = 1; number < 600; number += 2) writeTurn(store, number, "Question", "Answer");
    const { bytes } = await log.catchUp();
    expect(log.lines).toHaveLength(600);
    expect((await log.restart().catchUp()).bytes).toBe(bytes);
    writeTurn(store, 601, "Question", "Answer");
    expect((await log.catchUp()).bytes - bytes).toBeLessThan(bytes / 20);
  });
});

test("a damaged file in OpenCode's tree hides nothing around it", async () => {
  const home = scratch();
  const store = STORES.tree(home);
  store.session();
  writeTurn(store, 1, "One", "First");
  put(join(home, "storage/part", idOf(2), "prt_2_0.json"), '{"type": "reas');
  const { entries, summary } = await readWholeLog(store.location.path);
  expect([entries.map(lineOf), summary.skipped]).toEqual([["user: One", "assistant: First"], { damaged: 1 }]);
});

describe("Gemini's whole-file log", () => {
  const save = (path, ...messages) => put(path, JSON.stringify({ ...header, messages }, null, 2));

  test("is followed through growth, a half-written state and a rewind", async () => {
    const path = join(scratch(), "session.json");
    const log = new Follower({ kind: "gemini", path });
    const [one, calling, first] = [user("u1", "One"), reply("g1", "Running"), reply("g2", "First")];
    const called = {
      ...calling,
      toolCalls: [shell("ls", "success", { functionResponse: { response: { output: "a.txt" } } })],
    };
    save(path, one, calling);
    await log.catchUp();
    put(path, '{\n  "sessionId": "2');
    expect((await log.catchUp()).lines).toEqual(["user: One", "assistant: Running"]);

    save(path, one, called, first, user("u2", "Abandoned"), reply("g3", "Gone"));
    expect((await log.restart().catchUp()).result).toEqual((await readOnce(log.location)).result);
    const kept = log.store.entries.slice(0, 4);
    save(path, one, called, first, user("u3", "Two"), reply("g4", "Second"));
    await log.catchUp();
    expect(log.store.entries.slice(0, 4)).toEqual(kept);
    expect(log.lines.slice(2)).toEqual([
      "run_shell_command(ls): a.txt",
      "assistant: First",
      "user: Two",
      "assistant: Second",
    ]);
    expect(log.endings.map((ending) => ending.split(": ")[1])).toEqual(["First", "Gone", "Second"]);
  });

  test("numbers its endings on after a rewind to the very start", async () => {
    const path = save(join(scratch(), "session.json"), user("u1", "Wrong"), reply("g1", "No"));
    const log = await new Follower({ kind: "gemini", path }).catchUp();
    const { serial } = log.summary.ending;
    save(path, user("u2", "Right"), reply("g2", "Yes"));
    expect((await log.catchUp()).lines).toEqual(["user: Right", "assistant: Yes"]);
    expect(log.summary.ending.serial).toBeGreaterThan(serial);
  });

  test("is recognised by its content, whatever its name or spacing", async () => {
    const document = { ...header, messages: [user("u1", "One")] };
    for (const indent of [0, 2]) {
      const { entries } = await readWholeLog(put(join(scratch(), "saved.txt"), JSON.stringify(document, null, indent)));
      expect(entries.map(lineOf)).toEqual(["user: One"]);
    }
  });
});

describe("a file that cannot be read as a log gets a clear error", () => {
  test.each([
    ["", "log_empty"],
    ["# Notes\n", "unknown_format"],
    ['{"name":"a package"}\n', "unknown_format"],
    ["SQLite format 3\0 and then rubbish".padEnd(2000), "log_unreadable"],
  ])("%#", async (content, code) => {
    await expect(readWholeLog(put(join(scratch(), "file"), content))).rejects.toMatchObject({ code });
  });

  test("a missing file, a folder, and a database with no session or the wrong one named", async () => {
    await expect(readWholeLog(join(scratch(), "none"))).rejects.toMatchObject({ code: "log_not_found" });
    await expect(readWholeLog(scratch())).rejects.toThrow("it is a folder");
    const store = STORES.database(scratch());
    store.session();
    await expect(readWholeLog(store.location.path)).rejects.toThrow(/--session-id:\n {2}ses_1 · A title · \/app/);
    await expect(readWholeLog(store.location.path, { sessionId: "x" })).rejects.toMatchObject({
      code: "session_not_found",
    });
  });
});
