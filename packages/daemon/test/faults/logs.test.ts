import { execFileSync } from "node:child_process";
import { appendFileSync, readFileSync, renameSync, rmSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { until } from "@shepherd/simulator";
import { expect, test } from "vitest";
import { Workload } from "./workload.ts";

const ALL = { all: true };
const lineLogs = (work) => work.world.agents.filter(({ kind }) => kind !== "opencode");
const historyOf = async (work, target) => (await work.ask("agent/get", { target, scope: ALL })).agent.history;

/** The most that the daemon has had resident, in bytes. Only Linux tells. */
function peakMemory({ daemon }) {
  return Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${daemon.pid}/status`, "utf8"))[1]) * 1024;
}

function replace(path, content) {
  writeFileSync(`${path}.new`, content);
  renameSync(`${path}.new`, path);
}

test("rubbish, rewrites and torn writes lose nothing and announce nothing twice", async () => {
  const work = await Workload.start();
  const rubbish = [
    "\0".repeat(5000),
    "{not json",
    `{"a":${"[".repeat(200_000)}${"]".repeat(200_000)}}`,
    "\ud83d",
    "[1]",
  ];
  const faults = [
    (path) => appendFileSync(path, `${rubbish.join("\n")}\n`),
    (path) => replace(path, `\ufeff${readFileSync(path, "utf8").replaceAll("\n", "\r\n")}`),
    // Cut back to the middle of a character, and then made whole again.
    async (path, kind) => {
      const content = readFileSync(path);
      const cut = content.lastIndexOf("🐑") + 2;
      truncateSync(path, cut);
      await historyOf(work, kind);
      appendFileSync(path, content.subarray(cut));
    },
    async (path, kind) => {
      const content = readFileSync(path);
      truncateSync(path, 0);
      await historyOf(work, kind);
      appendFileSync(path, content);
    },
  ];
  await work.expectNothingLostOrDoubled();
  for (const fault of faults) {
    await work.steps(15);
    for (const { logPath, kind } of lineLogs(work)) await fault(logPath, kind);
    await work.expectNothingLostOrDoubled();
  }
});

test("odd characters come back exactly with --full, and well-formed without", async () => {
  const work = await Workload.start();
  const odd = "a\0b\u2028c\r\nd\ufeffe";
  for (const agent of work.world.agents) {
    agent.turn(odd, "half \ud83d of a pair");
    const read = async (full) =>
      (await work.ask("agent/read", { target: agent.kind, scope: ALL, limit: 2, full })).agent.messages;
    expect((await read(true))[0].text).toBe(odd);
    expect((await read(false)).map(({ text }) => text)).toEqual(["ab\u2028c\nd\ufeffe", "half \ufffd of a pair"]);
  }
});

test("a 100 MB line becomes a notice, and is never held in memory", async () => {
  const work = await Workload.start();
  const [agent] = lineLogs(work);
  const before = process.platform === "linux" && peakMemory(work);
  appendFileSync(agent.logPath, '{"type":"user","message":"');
  truncateSync(agent.logPath, statSync(agent.logPath).size + 100e6);
  appendFileSync(agent.logPath, '"}\n');
  await work.expectNothingLostOrDoubled();
  const { messages } = (await work.ask("agent/read", { target: agent.kind, scope: ALL, notices: true })).agent;
  expect(messages.filter(({ role }) => role === "notice")).toMatchObject([{ text: expect.stringContaining("64 MiB") }]);
  if (before) expect(peakMemory(work) - before).toBeLessThan(64e6);
});

test.runIf(process.platform === "linux")("a 60 MB line is stored and searched in under 300 MB", async () => {
  const work = await Workload.create();
  // Only the command gives the daemon its settings for memory.
  const daemon = await work.world.json(["daemon", "start"]);
  await work.ready();
  const longText = () => `needle ${"é word\n".repeat(60e6 / 9)}`;
  const manyValues = () => ({ command: "needle é word", rows: Array(1e6).fill({ line: 1, text: "é".repeat(20) }) });
  const writes = {
    pi: (agent) => agent.prompt(longText()),
    // What follows the long row makes a backlog, whose end is previewed.
    opencode: (agent) => agent.prompt("Say a lot").answer(longText()).prompt("Now less").tool("ls", "a"),
    claude: (agent) => agent.prompt("Pass a lot").use({ name: "Bash", input: manyValues() }).toolResult("ok"),
  };
  for (const [kind, write] of Object.entries(writes)) {
    const agent = work.world.agents.find((each) => each.kind === kind);
    agent.batch(() => write(agent).answer("Read"));
    await until(async () => {
      const { lastAssistantMessage, indexing } = await historyOf(work, kind);
      return lastAssistantMessage.text === "Read" && !indexing;
    });
  }
  expect((await work.ask("search", { query: "needle é word", scope: ALL })).hits).toHaveLength(3);
  expect(peakMemory({ daemon })).toBeLessThan(300e6);
});

test("a deleted log keeps its history, and a FIFO in its place troubles that agent alone", async () => {
  const work = await Workload.start();
  const logs = lineLogs(work).map((agent) => ({ agent, content: readFileSync(agent.logPath) }));
  for (const { agent } of logs) rmSync(agent.logPath);
  for (const { agent } of logs) {
    await until(async () => (await historyOf(work, agent.kind)).binding.reason.includes("no longer there"));
    await work.expectMessages(agent);
    execFileSync("mkfifo", [agent.logPath]);
    expect((await historyOf(work, agent.kind)).error).toContain("not a regular file");
  }
  const bystander = work.world.agents.find(({ kind }) => kind === "opencode");
  expect((await historyOf(work, bystander.kind)).error).toBeNull();
  const refusal = await work.world.shepherd(["log", logs[0].agent.logPath]);
  expect(refusal).toMatchObject({ code: 1, stderr: expect.stringContaining("not a regular file") });

  for (const { agent, content } of logs) replace(agent.logPath, content);
  await work.expectNothingLostOrDoubled();
});
