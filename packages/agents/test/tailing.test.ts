import { execFileSync } from "node:child_process";
import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  truncateSync,
} from "node:fs";
import { basename, join } from "node:path";
import { zstdCompressSync } from "node:zlib";
import { fill, KINDS, ScriptedAgent } from "@shepherd/simulator";
import { describe, expect, test } from "vitest";
import { logKey, previewLog, readWholeLog } from "../src/index.ts";
import { DIALECTS, install } from "./dialects/index.ts";
import { Follower, lineOf, readOnce } from "./support/follow.ts";
import { jsonLines, put, scratch } from "./support/scratch.ts";

function start(kind) {
  const home = scratch();
  const agent = new ScriptedAgent({ kind, home, cwd: "/app", seed: 1 }).turn("One", "First");
  const location = { kind, path: agent.logPath, sessionId: agent.sessionId };
  return { home, agent, location, path: agent.logPath, log: new Follower(location) };
}
const FIRST = ["user: One", "assistant: First"];

describe("a log that changes under its reader", () => {
  test("is read from where it was left, also after a restart", async () => {
    const { agent, log, path } = start("claude");
    await log.catchUp();
    expect(await log.restart().reader.next(1000)).toBeNull();
    agent.turn("Two", "Second");
    await log.catchUp();
    expect(log.lines).toEqual([...FIRST, "user: Two", "assistant: Second"]);
    expect(log.bytes).toBe(readFileSync(path).length);
  });

  test("is read afresh when it shrinks, or is replaced by one of the same size", async () => {
    const { agent, log, path } = start("pi");
    const { length } = readFileSync(path);
    agent.turn("Two", "Second");
    await log.catchUp();
    truncateSync(path, length);
    expect((await log.catchUp()).lines).toEqual(FIRST);
    renameSync(put(`${path}.new`, readFileSync(path, "utf8").replace("First", "Other")), path);
    expect((await log.restart().catchUp()).lines).toEqual(["user: One", "assistant: Other"]);
  });

  test("keeps what was read when it is deleted", async () => {
    const { log, path } = start("gemini");
    await log.catchUp();
    rmSync(path);
    expect((await log.restart().catchUp()).lines).toEqual(FIRST);
  });

  test.each(KINDS)("%s is read afresh after a checkpoint of another version, or a damaged one", async (kind) => {
    const { agent, log, location } = start(kind);
    await log.catchUp();
    const checkpoint = log.reader.checkpoint();
    log.reader.close();
    for (const other of [checkpoint.replace(/ \d+ /, " 0 "), checkpoint.slice(0, -9), ""]) {
      const again = await new Follower(location, log.store, other).restart().catchUp();
      again.reader.close();
      expect(again.bytes).toBeGreaterThan(0);
      expect(again.lines).toEqual(FIRST);
    }
    agent.close();
  });

  test.each(KINDS)("a FIFO in the place of a %s log is refused at once", async (kind) => {
    const path = join(scratch(), "log");
    execFileSync("mkfifo", [path]);
    await expect(readOnce({ kind, path, sessionId: "s" })).rejects.toMatchObject({ code: "log_unreadable" });
    await expect(readWholeLog(path)).rejects.toThrow("not a regular file");
  });

  test.runIf(existsSync("/proc/self/fd"))("holds no descriptor between batches", async () => {
    const { log } = start("codex");
    const before = readdirSync("/proc/self/fd").length;
    (await log.reader.next(10)).apply(log.store);
    expect(readdirSync("/proc/self/fd").length).toBe(before);
  });

  test("a line past 64 MiB becomes a notice, and no batch holds it", async () => {
    const { agent, log, path } = start("pi");
    truncateSync(path, readFileSync(path).length + 65 * 2 ** 20);
    await log.catchUp();
    appendFileSync(path, "\n");
    agent.turn("Two", "Second");
    await log.restart().catchUp();
    expect(log.lines).toEqual([...FIRST, expect.stringMatching(/^notice: .*64 MiB/), "user: Two", "assistant: Second"]);
    expect(log.summary.skipped).toEqual({ overlong: 1 });
  });

  test.each(KINDS)("the checkpoint of %s does not grow with the log", async (kind) => {
    const { agent, log } = start(kind);
    fill(agent, { messages: 3000, terse: true });
    await log.catchUp();
    expect(log.reader.checkpoint().length).toBeLessThan(3000);
    log.reader.close();
    agent.close();
  });
});

describe("a Codex log", () => {
  test("is followed into the archive, into a compressed file and back, without being taken in again", async () => {
    const { home, agent, log, location, path } = start("codex");
    fill(agent, { bytes: 400_000 });
    await log.catchUp();
    const { bytes, lines } = log;
    const content = readFileSync(path);
    const archived = join(home, ".codex/archived_sessions", basename(path));
    mkdirSync(join(archived, ".."));

    renameSync(path, archived);
    expect((await log.catchUp()).reader.files).toContain(archived);
    put(`${archived}.zst`, zstdCompressSync(content));
    rmSync(archived);
    await log.restart().catchUp();
    expect([log.bytes, log.lines]).toEqual([bytes, lines]);

    const compressed = { ...location, path: `${archived}.zst` };
    expect(logKey(compressed)).toBe(logKey(location));
    expect((await new Follower(compressed).catchUp(3000)).result).toEqual(log.result);
    expect((await readWholeLog(compressed.path)).entries).toMatchObject(log.store.entries);

    put(path, content);
    agent.turn("Two", "Second");
    expect((await log.catchUp()).lines).toEqual([...lines, "user: Two", "assistant: Second"]);
  });

  test("that is not really compressed gives a clear error", async () => {
    const path = put(join(scratch(), "rollout.jsonl.zst"), "plain words");
    await expect(readOnce({ kind: "codex", path })).rejects.toMatchObject({ code: "log_unreadable" });
  });

  test("takes a new title while nothing else is written", async () => {
    const { agent, log } = start("codex");
    await log.catchUp();
    agent.title("Renamed");
    expect((await log.catchUp()).summary.title).toBe("Renamed");
  });
});

describe("a preview", () => {
  test.each(["claude", "codex", "gemini", "pi"])("of %s is the end of the full reading", async (kind) => {
    const { agent, location } = start(kind);
    fill(agent, { bytes: 600_000 });
    agent.prompt("Last").tool("cat big", "x".repeat(300_000)).answer("Seen").prompt("Go on").toolCall("make");
    const preview = await previewLog(location);
    const { entries, summary } = (await readOnce(location)).result;
    const withoutLinks = (list) => list.map((entry) => ({ ...entry, previous: 0, whole: undefined }));
    expect(preview.entries.map(lineOf)).toContain("assistant: Seen");
    expect(withoutLinks(preview.entries)).toEqual(withoutLinks(entries.slice(-preview.entries.length)));
    expect(preview.summary).toMatchObject({
      sessionId: summary.sessionId,
      turn: "working",
      activity: summary.activity,
    });
  });

  test("leaves out a branch that was abandoned for a point before its window", async () => {
    const { agent, location, path } = start("pi");
    const fork = JSON.parse(readFileSync(path, "utf8").trimEnd().split("\n").at(-1));
    fill(agent, { bytes: 400_000 });
    const entry = (id, parentId, role) => ({ type: "message", id, parentId, message: { role, content: id } });
    appendFileSync(path, jsonLines([entry("back", fork.id, "user"), entry("again", "back", "assistant")]));
    expect((await previewLog(location)).entries.map(lineOf)).toEqual(["user: back", "assistant: again"]);
  });

  test("numbers a Codex fork's entries after those of its bases", async () => {
    const location = install(
      DIALECTS.find(({ name }) => name.includes("gone back")),
      scratch(),
    );
    const seqs = (entries) => entries.slice(-2).map(({ seq }) => seq);
    expect(seqs((await previewLog(location)).entries)).toEqual(seqs((await readOnce(location)).store.entries));
  });

  test("is null where there is no tail to read", async () => {
    expect(await previewLog({ kind: "claude", path: join(scratch(), "none"), sessionId: null })).toBeNull();
    expect(await previewLog({ kind: "opencode", path: "opencode.db", sessionId: "s" })).toBeNull();
  });
});
