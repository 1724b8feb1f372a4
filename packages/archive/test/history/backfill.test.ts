import { readFileSync, renameSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { logKey } from "@shepherd/agents";
import { fill, until, writeText } from "@shepherd/simulator";
import { expect, test } from "vitest";
import { DAY_MS, entriesOf, linesOf, locationOf, Machine } from "../support/machine.ts";

const idOf = (agent) => logKey(locationOf(agent));
const find = (machine, query) => machine.archive.search.find({ query, limit: 10 });
const tokens = (machine) => machine.query("select total(output_tokens) as sum from replies where not is_copy")[0].sum;

function addSubagent(parent, name, text) {
  const path = parent.logPath.replace(".jsonl", `/subagents/agent-${name}.jsonl`);
  const link = { parentUuid: null, isSidechain: true, agentId: name, sessionId: parent.sessionId, uuid: name };
  writeText(path, `${JSON.stringify({ ...link, type: "user", message: { role: "user", content: text } })}\n`);
}

test("nothing is looked for until someone asks, and then the newest log is read first", async () => {
  const machine = new Machine();
  for (const [kind, day] of [
    ["claude", 2],
    ["pi", 3],
    ["codex", 1],
  ]) {
    utimesSync(machine.addAgent(kind).turn(`Day ${day}`, "Yes").logPath, day * 86_400, day * 86_400);
  }
  const { history } = machine.archive;
  await Promise.all([history.resume(), history.refresh()]);
  expect([history.status.isOn, machine.archive.status.bytesRead]).toEqual([false, 0]);
  expect(await history.ensure({ wait: false })).toMatchObject({ isOn: true, indexing: true });
  expect((await machine.history()).map((row) => row.first_prompt)).toEqual(["Day 3", "Day 2", "Day 1"]);
  expect(history.status).toMatchObject({ indexing: false, progress: null });
});

test("a backfill that is stopped goes on by itself where it was, and a finished one reads nothing again", async () => {
  const machine = new Machine();
  const agents = ["claude", "pi", "codex"].map((kind) => machine.addAgent(kind));
  for (const agent of agents) fill(agent, { bytes: 2.5e6 });
  const bytes = agents.reduce((sum, { logPath }) => sum + statSync(logPath).size, 0);
  await machine.archive.history.ensure({ wait: false });
  while (machine.archive.status.bytesRead < 3.5e6) await new Promise(setImmediate);
  const first = machine.archive;
  expect(first.history.status.progress).toEqual({ done: expect.closeTo(first.status.bytesRead, -2), total: bytes });
  await machine.stop();

  await machine.archive.history.resume();
  expect(first.status.bytesRead + machine.archive.status.bytesRead).toBe(bytes);
  for (const agent of agents)
    expect(entriesOf(machine.archive.view(locationOf(agent)))).toHaveLength(agent.written.length);
  await machine.stop();
  await machine.history();
  expect(machine.archive.status.bytesRead).toBe(0);
});

test("a live agent's new line waits for one batch of the backfill at most", async () => {
  const machine = new Machine();
  fill(machine.addAgent("claude"), { bytes: 4e6 });
  const live = machine.addAgent("pi").turn("One", "First");
  const conversation = machine.archive.follow(locationOf(live), () => {});
  await conversation.catchUp();
  await machine.archive.history.ensure({ wait: false });
  while (machine.archive.status.bytesRead < 1e5) await new Promise(setImmediate);
  const before = machine.archive.status.bytesRead;
  live.turn("Two", "Second");
  await conversation.catchUp();
  expect(conversation.latest("assistant").text).toBe("Second");
  expect(machine.archive.status.bytesRead - before).toBeLessThan(6e5);
});

test("text goes with its log unless a pane had it, and usage outlives both", async () => {
  const machine = new Machine();
  const [outside, inPane, lasting] = ["outside", "pane", "lasting"].map((word) =>
    machine.addAgent("claude").turn(`hush-${word}`, "Yes"),
  );
  await machine.history();
  await machine.read(inPane);
  await machine.read(lasting);
  expect(await find(machine, "hush-")).toHaveLength(3);
  const [used, log] = [tokens(machine), readFileSync(outside.logPath)];
  for (const { logPath } of [outside, inPane]) rmSync(logPath);
  const left = async () => (await machine.history()).map((row) => row.first_prompt).sort();
  expect(await left()).toEqual(["hush-lasting", "hush-pane"]);
  expect(await find(machine, "hush-outside")).toEqual([]);
  await until(() => !machine.bytesOf("index.db").includes("hush-outside"));

  await machine.archive.expire(machine.time + DAY_MS);
  expect([await left(), tokens(machine)]).toEqual([["hush-lasting"], used]);
  expect(used).toBeGreaterThan(0);

  writeFileSync(outside.logPath, log);
  expect([await left(), tokens(machine)]).toEqual([["hush-lasting", "hush-outside"], used]);
  expect(await find(machine, "hush-outside")).toHaveLength(1);
});

test("the file that a Codex rewind leaves behind gives its usage, and no second conversation", async () => {
  const machine = new Machine();
  const agent = machine.addAgent("codex").turn("Kept", "Yes");
  const kept = readFileSync(agent.logPath);
  agent.turn("Taken back", "Yes");
  await machine.history();
  const used = tokens(machine);
  const rewound = agent.logPath.replace(".jsonl", "_01900000-0000-7000-8000-000000000001.jsonl");
  writeFileSync(rewound, kept);
  for (const each of [machine, new Machine(machine.agentsHome)]) {
    expect(await each.history()).toMatchObject([{ id: idOf({ kind: "codex", logPath: rewound }) }]);
    expect([tokens(each), await find(each, "Taken back")]).toEqual([used, []]);
    await each.stop();
    await each.history();
    expect(each.archive.status.bytesRead).toBe(0);
  }
});

test("a forgotten conversation and its subagents leave no trace, and are never read again", async () => {
  const machine = new Machine();
  const [secret, other] = ["hush-parent", "Other"].map((prompt) => machine.addAgent("claude").turn(prompt, "Yes"));
  addSubagent(secret, "a1b2c3d", "hush-child");
  expect(await machine.history()).toContainEqual(
    expect.objectContaining({ parent_session_id: secret.sessionId, parent_relation: "subagent" }),
  );
  expect(await find(machine, "hush-")).toHaveLength(2);
  expect(await machine.archive.history.forget(idOf(secret))).toHaveLength(2);
  expect([machine.bytesOf("index.db").includes("hush-"), await find(machine, "hush-")]).toEqual([false, []]);

  await machine.stop();
  secret.turn("hush-again", "Yes");
  addSubagent(secret, "e4f5a6b", "hush-later");
  machine.archive.pin([{ location: locationOf(secret), messageCount: 2 }]);
  expect(await machine.history()).toMatchObject([{ id: idOf(other) }]);
  const inPane = await machine.archive.read(locationOf(secret));
  expect([linesOf(inPane), inPane.error]).toEqual([[], expect.stringContaining("forgotten")]);
  expect([machine.archive.losses, machine.archive.history.status.unreadable]).toEqual([[], 0]);
  expect(readFileSync(secret.logPath, "utf8")).toContain("hush-parent");
});

test("a forgotten conversation stays so when its agent moves it to a new log", async () => {
  const machine = new Machine();
  const agent = machine.addAgent("gemini").turn("hush", "Yes");
  await machine.history();
  await machine.archive.history.forget(idOf(agent));
  renameSync(agent.logPath, agent.logPath.replace("session-", "session-1-"));
  expect(await machine.history()).toEqual([]);
});

test("a live agent's conversation cannot be forgotten", async () => {
  const machine = new Machine();
  const agent = machine.addAgent("pi").turn("One", "First");
  await machine.archive.follow(locationOf(agent), () => {}).catchUp();
  await expect(machine.archive.history.forget(idOf(agent))).rejects.toMatchObject({ code: "conversation_in_use" });
  expect(await machine.archive.history.forget("000000000")).toEqual([]);
  expect(await machine.history()).toHaveLength(1);
});
