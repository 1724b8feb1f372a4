import { appendFileSync, existsSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readWholeLog } from "@shepherd/agents";
import { Child, fill, KINDS, until } from "@shepherd/simulator";
import { testFolder, testWorld } from "@shepherd/simulator/testing";
import { expect, test } from "vitest";
import { shell } from "./support.ts";

test.each(KINDS)("log reads a whole %s log without a daemon", async (kind) => {
  const world = await testWorld();
  const agent = world.addAgent({ kind });
  for (let turn = 0; turn < 12; turn++) agent.prompt(`question ${turn}`).tool("ls", "a.ts").answer(`answer ${turn}`);
  const log = ["log", agent.logPath, "--session-id", agent.sessionId];
  const { messages } = await world.json(log);
  expect(messages).toMatchObject(agent.written.map(({ role, text }) => ({ role, text })));
  expect((await world.json([...log, "--limit", "2"])).messages).toEqual(messages.slice(-2));
  const { stdout } = await world.shepherd([...log, "--limit", "1"]);
  expect(stdout).toMatch(new RegExp(`^${kind} · last 1 of 36 messages.*\n\nassistant · .*\n  answer 11\n$`));
  expect(existsSync(world.shepherdHome)).toBe(false);
});

test("a long log arrives whole through a slow pipe, and ends quietly on a closed one", async () => {
  const world = await testWorld();
  const agent = world.addAgent({ kind: "claude" });
  fill(agent, { seed: 1, bytes: 3e6 });
  agent.prompt("Stop").interrupt();
  const command = `set -o pipefail; shepherd log ${agent.logPath} --full --notices --json`;
  const slow = await shell(world, `${command} | (sleep 0.3; cat)`).finished;
  expect(JSON.parse(slow.stdout).messages.slice(-2)).toMatchObject([{ text: "Stop" }, { role: "notice" }]);
  expect(await shell(world, `${command} | head -c 2`).finished).toEqual({ code: 0, stdout: '{"', stderr: "" });
});

test("a damaged line is reported on stderr, and hides nothing around it", async () => {
  const world = await testWorld();
  const agent = world.addAgent({ kind: "pi" }).turn("One?", "One.");
  appendFileSync(agent.logPath, '{"type":"message",}\n');
  agent.turn("Two?", "Two.");
  const { code, stdout, stderr } = await world.shepherd(["log", agent.logPath, "--json"]);
  expect([code, JSON.parse(stdout).messages.length]).toEqual([0, 4]);
  expect(stderr).toContain("Skipped 1 record");
});

test.each(["claude", "gemini"])("a %s log reads the same gzipped and from a pipe, and no copy stays", async (kind) => {
  const world = await testWorld();
  const { logPath } = world.addAgent({ kind }).turn("One?", "One.");
  const scratch = world.folder("scratch");
  for (const command of [
    `shepherd log - < ${logPath}`,
    `gzip -c ${logPath} > old.gz && shepherd log old.gz`,
    "cat old.gz | shepherd log /dev/stdin",
    "shepherd log <(gunzip -c old.gz)",
  ]) {
    const { stdout, stderr } = await shell(world, `export TMPDIR=${scratch}; ${command} --json`).finished;
    expect(stderr, command).toBe("");
    expect(JSON.parse(stdout).messages, command).toMatchObject([{ text: "One?" }, { text: "One." }]);
  }
  for (const [command, message] of [
    ["head -c 40 old.gz > cut.gz; shepherd log cut.gz", "Cannot read the log cut.gz: unexpected end of file"],
    ["echo hello | shepherd log -", "standard input is not a session log"],
    ["shepherd log - < /dev/null", "standard input is empty"],
  ]) {
    const failure = await shell(world, `export TMPDIR=${scratch}; ${command}`).finished;
    expect(failure).toMatchObject({ code: 1, stderr: expect.stringContaining(message) });
  }
  expect(readdirSync(scratch)).toEqual([]);

  const env = { ...world.env, TMPDIR: scratch };
  const reading = world.own(new Child("bash", ["-c", "exec shepherd log -"], { env, cwd: world.home }));
  await until(() => readdirSync(scratch, { recursive: true }).length === 2);
  const signal = kind === "claude" ? "SIGINT" : "SIGTERM";
  reading.process.kill(signal);
  await reading.finished;
  expect([reading.process.signalCode, readdirSync(scratch)]).toEqual([signal, []]);
});

const words = { role: "user", content: [{ type: "text", text: "Hi" }] };
test.each([
  [
    "an early release of Qwen Code",
    [{ sessionId: "s", projectHash: "0", messages: [{ id: "a", type: "qwen", content: "Hi" }] }],
  ],
  ["Factory Droid", [{ type: "session_start", cwd: "/app" }]],
  ["not a session log", [{ type: "message", id: "a", message: words }]],
  ["not a session log", [{ type: "turn", sessionId: "s", timestamp: 1, payload: words }]],
])("another agent's log is refused as %s", async (name, records) => {
  const path = join(testFolder(), "other.jsonl");
  writeFileSync(path, records.map((record) => `${JSON.stringify(record)}\n`).join(""));
  await expect(readWholeLog(path)).rejects.toMatchObject({
    code: "unknown_format",
    message: expect.stringContaining(name),
  });
});

test("what is not a log gets one clear message", async () => {
  const world = await testWorld();
  await shell(world, "echo hello > notes.txt; touch empty; mkfifo pipe").finished;
  for (const path of ["missing.jsonl", "notes.txt", "empty", "pipe", "bin"]) {
    const { code, stdout, stderr } = await world.shepherd(["log", path, "--json"]);
    expect([code, stderr]).toEqual([1, `shepherd: ${JSON.parse(stdout).error.message}\n`]);
    expect(stderr).toContain(path);
    if (path === "notes.txt") expect(JSON.parse(stdout).error.code).toBe("unknown_format");
  }
});
