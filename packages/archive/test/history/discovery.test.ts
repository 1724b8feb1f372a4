import { randomUUID } from "node:crypto";
import {
  appendFileSync,
  chmodSync,
  copyFileSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { zstdCompressSync } from "node:zlib";
import { logKey } from "@shepherd/agents";
import { FORMATS, ScriptedAgent, writeText } from "@shepherd/simulator";
import { testFolder } from "@shepherd/simulator/testing";
import { expect, onTestFinished, test, vi } from "vitest";
import { Footprint } from "../../src/history/footprint.ts";
import { FULL_LOOK_MS } from "../../src/history/history.ts";
import { LATEST_FILES } from "../../src/history/shortlist.ts";
import { discoverAll } from "../support/discover.ts";
import { linesOf, locationOf, Machine } from "../support/machine.ts";

const prompts = (rows) => rows.map((row) => row.first_prompt).sort();
const idOf = (agent) => logKey(locationOf(agent));

test.each(FORMATS)("%s: what is written outside any pane is in the next answer, under a pane's id", async (format) => {
  const machine = new Machine();
  expect(await machine.history()).toEqual([]);
  const agent = machine.addAgent(format).turn("One", "First");
  const first = locationOf(agent);
  expect(await machine.history()).toMatchObject([{ id: logKey(first), first_prompt: "One", was_followed: 0 }]);

  agent.prompt("Two").toolCall("ls");
  await machine.history();
  agent.toolResult("a.txt").answer("Second").newSession().turn("Three", "Third");
  expect(prompts(await machine.history())).toEqual(["One", "Three"]);
  expect(linesOf(machine.archive.view(first)).at(-1)).toBe("assistant: Second");
  expect(machine.archive.status).toMatchObject({ watchedFiles: 0, backlog: 0 });
});

test("an old conversation that goes on is in the next answer, and the shortlist does not miss it for long", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => void vi.useRealTimers());
  const machine = new Machine();
  const [claude, codex, pi] = ["claude", "codex", "pi"].map((kind) => machine.addAgent(kind).turn("One", "First"));
  const age = (path, days) => utimesSync(path, 0, Date.now() / 1000 - days * 86_400);
  // Sessions' folders fill the list of the latest files as logs would, and take no time to read.
  for (let count = 1; count <= 2 * LATEST_FILES; count++) {
    const folder = join(dirname(claude.logPath), randomUUID(), "subagents");
    mkdirSync(folder, { recursive: true });
    age(folder, count);
  }
  for (const { logPath } of [claude, codex, pi]) age(logPath, 9999);
  await machine.history();
  const last = (agent) => linesOf(machine.archive.view(locationOf(agent))).at(-1);
  const looks = vi.spyOn(Footprint.prototype, "update");
  onTestFinished(() => looks.mockRestore());
  // Only a request for the shortlist leaves work for later.
  await vi.advanceTimersByTimeAsync(2 * FULL_LOOK_MS);
  expect(looks).not.toHaveBeenCalled();
  const readShortlist = () => machine.archive.history.ensure({ wait: true, shortlistOnly: true });
  await readShortlist();
  expect(looks.mock.contexts.map(({ path }) => path)).not.toContain(pi.logPath);

  // These two agents list each prompt. A new conversation always shows in its folder.
  for (const agent of [claude, codex]) {
    agent.turn("Two", "Second");
    appendFileSync(join(machine.agentsHome, `.${agent.kind}/history.jsonl`), `{"session":"${agent.sessionId}"}\n`);
  }
  const fresh = machine.addAgent("pi").turn("New", "Fresh");
  await readShortlist();
  expect([claude, codex, fresh].map(last)).toEqual(["assistant: Second", "assistant: Second", "assistant: Fresh"]);

  const ways = {
    "at any other request": () => machine.archive.history.ensure({ wait: true }),
    "between requests": () => vi.advanceTimersByTime(FULL_LOOK_MS),
    "after a pause": () => (machine.uptime += FULL_LOOK_MS + 1),
  };
  for (const [way, look] of Object.entries(ways)) {
    age(pi.turn("More", way).logPath, 9999);
    await readShortlist();
    expect(last(pi)).not.toBe(`assistant: ${way}`);
    await look();
    await readShortlist();
    expect(last(pi)).toBe(`assistant: ${way}`);
  }

  // Once nobody asks, the looks between requests end.
  machine.uptime += 3_600_000;
  vi.advanceTimersByTime(FULL_LOOK_MS);
  await machine.archive.history.refresh();
  looks.mockClear();
  await vi.advanceTimersByTimeAsync(10 * FULL_LOOK_MS);
  expect(looks).not.toHaveBeenCalled();
});

test("it looks in the config's roots, and in the folders that panes showed to an earlier daemon", async () => {
  const machine = new Machine();
  const [configured, shown] = ["Configured", "Shown", "Unknown"].map((prompt) => {
    const home = testFolder();
    new ScriptedAgent({ kind: "claude", home, cwd: "/app" }).turn(prompt, "Yes");
    return join(home, ".claude");
  });
  machine.archive.history.addRoot("claude", shown);
  await machine.stop();
  machine.roots = { claude: [configured] };
  expect(prompts(await machine.history())).toEqual(["Configured", "Shown"]);
});

test("a log that links lead to by several paths is one conversation, and the pane's own", async () => {
  const machine = new Machine();
  const agent = machine.addAgent("claude").turn("One", "First");
  const account = testFolder();
  symlinkSync(join(machine.agentsHome, ".claude/projects"), join(account, "projects"));
  machine.roots = { claude: [account] };
  expect(await machine.history()).toMatchObject([{ id: idOf(agent) }]);

  const inPane = { kind: "claude", logPath: agent.logPath.replace(join(machine.agentsHome, ".claude"), account) };
  await machine.read(inPane);
  expect(await machine.history()).toMatchObject([{ id: idOf(inPane), was_followed: 1 }]);
});

test("unreadable logs are counted, stop nothing, and are read once they are mended", async () => {
  const machine = new Machine();
  const [good, garbled] = [1, 2].map((n) => machine.addAgent("claude").turn(`Prompt ${n}`, "Yes"));
  const whole = readFileSync(garbled.logPath);
  writeFileSync(garbled.logPath, "\u0001 not a log\n");
  const database = join(machine.agentsHome, ".local/share/opencode/opencode.db");
  writeText(database, "not a database, but long enough to be taken for one".repeat(100));
  const rollout = join(machine.agentsHome, ".codex/archived_sessions/rollout-broken.jsonl.zst");
  writeText(rollout, "not zstd");

  expect(await machine.history()).toContainEqual(expect.objectContaining({ id: idOf(good), first_prompt: "Prompt 1" }));
  const paths = () => machine.archive.history.unreadable().map(({ path }) => path);
  expect(paths().sort()).toEqual([garbled.logPath, rollout, database].sort());
  await machine.stop();
  expect(await machine.archive.history.ensure({ wait: true })).toMatchObject({ indexing: false, unreadable: 3 });

  writeFileSync(garbled.logPath, whole);
  for (const path of [database, rollout]) rmSync(path);
  expect([prompts(await machine.history()), paths()]).toEqual([["Prompt 1", "Prompt 2"], []]);
});

test.skipIf(process.getuid() === 0)("a folder that cannot be read does not pass for one that was emptied", async () => {
  const machine = new Machine();
  const folder = dirname(machine.addAgent("pi").turn("One", "First").logPath);
  await machine.history();
  chmodSync(folder, 0);
  const rows = await machine.history().finally(() => chmodSync(folder, 0o700));
  expect([prompts(rows), machine.archive.history.status.unreadable]).toEqual([["One"], 1]);
});

test("a Codex thread stays one conversation as it is archived and compressed", async () => {
  const machine = new Machine();
  const agent = machine.addAgent("codex").turn("One", "First");
  const [{ number }] = await machine.history();
  const archived = join(machine.agentsHome, ".codex/archived_sessions", basename(agent.logPath));
  mkdirSync(dirname(archived));
  renameSync(agent.logPath, archived);
  expect(await machine.history()).toMatchObject([{ number }]);
  writeFileSync(`${archived}.zst`, zstdCompressSync(readFileSync(archived)));
  expect(await machine.history()).toMatchObject([{ number }]);
  rmSync(archived);
  expect(await machine.history()).toMatchObject([{ number, first_prompt: "One" }]);
  expect(await new Machine(machine.agentsHome).history()).toMatchObject([{ id: idOf(agent), first_prompt: "One" }]);
});

test("Codex's list of titles is read once for all its threads", async () => {
  const machine = new Machine();
  const agents = [1, 2, 3].map((n) => machine.addAgent("codex").turn("One", "First").title("Old").title(`Title ${n}`));
  expect((await machine.history()).map(({ title }) => title).sort()).toEqual(["Title 1", "Title 2", "Title 3"]);
  expect(machine.archive.status.bytesRead).toBe(agents.reduce((sum, { logPath }) => sum + statSync(logPath).size, 0));

  agents[0].title("Renamed");
  expect((await machine.history()).map(({ title }) => title).sort()).toEqual(["Renamed", "Title 2", "Title 3"]);
  await machine.stop();
  agents[1].title("Again");
  expect((await machine.history()).map(({ title }) => title).sort()).toEqual(["Again", "Renamed", "Title 3"]);
});

test("of a conversation's several files only the current one is found", async () => {
  const home = testFolder();
  const codex = new ScriptedAgent({ kind: "codex", home, cwd: "/app" }).turn("One", "First");
  const rewound = codex.logPath.replace(".jsonl", "_01900000-0000-7000-8000-000000000001.jsonl");
  copyFileSync(codex.logPath, rewound);
  expect(await discoverAll("codex", join(home, ".codex"))).toMatchObject([{ path: rewound }]);

  const chats = ["session-a.json", "session-a.jsonl", "session-b.json", "parent/child.jsonl"];
  for (const name of [...chats, "../logs.json"]) writeText(join(home, "tmp/app/chats", name), "");
  const found = (await discoverAll("gemini", home)).map(({ path }) => path.split("/chats/")[1]);
  expect(found.sort()).toEqual(chats.slice(1).sort());

  const opencode = new ScriptedAgent({ kind: "opencode", home, cwd: "/app" }).turn("One", "First");
  opencode.close();
  const data = dirname(opencode.logPath);
  for (const id of [opencode.sessionId, "ses_old"]) writeText(join(data, `storage/session/global/${id}.json`), "{}");
  const names = (await discoverAll("opencode", data)).map(({ path }) => basename(path));
  expect(names.sort()).toEqual(["opencode.db", "ses_old.json"]);
});
