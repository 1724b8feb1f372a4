import {
  chmodSync,
  existsSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { basename, join } from "node:path";
import { calls } from "@shepherd/protocol";
import { FORMATS, ScriptedAgent, until, type World, writeText } from "@shepherd/simulator";
import { testWorld } from "@shepherd/simulator/testing";
import { expect, test } from "vitest";
import { resumeLine } from "../src/view/history.ts";
import { isInstalled, settled, shell } from "./support.ts";

const HOUR_MS = 3_600_000;
const KEY = `sk-ant-api03-${"aB3dE5gH7j".repeat(9)}`;

/** A conversation that was held outside Herdr. */
function past(world: World, { kind = "claude", cwd = "code/app", hoursAgo = 1, home = world.home } = {}) {
  let time = Date.now() - hoursAgo * HOUR_MS;
  const agent = new ScriptedAgent({ kind, home, cwd: world.folder(cwd), now: () => time++ });
  world.defer(() => agent.close());
  return agent;
}

async function worldWithoutHerdr() {
  const world = await testWorld();
  await world.sessions.pop()?.stop();
  return world;
}

const failure = async (world: World, ...args: string[]) =>
  JSON.parse((await world.shepherd([...args, "--json"])).stdout).error;

test("with no Herdr, every kind's conversations are listed latest first, filtered and paged", async () => {
  const world = await worldWithoutHerdr();
  const folders = ["code/app", "code/app/web", "code/app2"];
  const agents = FORMATS.map((kind, index) =>
    past(world, { kind, cwd: folders[index] ?? "other", hoursAgo: index + 1 }).turn(`Task\n${index}`, "Done."),
  );
  const reply = calls["history/list"].response.parse(await world.json(["history", "list"]));
  expect(reply).toMatchObject({ more: false, indexing: false, unreadable: 0 });
  expect(reply.conversations).toMatchObject(
    agents.map(({ kind, sessionId, cwd }, index) => {
      return { agent: kind, sessionId, cwd, firstPrompt: `Task\n${index}`, messageCount: 2, agentId: null };
    }),
  );

  const ids = reply.conversations.map(({ id }) => id);
  const listed = async (...flags: string[]) => {
    const { conversations, more } = await world.json(["history", "list", ...flags]);
    return [conversations.map(({ id }) => ids.indexOf(id)), more];
  };
  expect(await listed("--folder", "code/app/")).toEqual([[0, 1], false]);
  symlinkSync(agents[1].cwd, join(world.home, "link"));
  expect(await listed("--folder", "~/link")).toEqual([[1], false]);
  expect(await listed("--agent", agents[1].kind)).toEqual([[1], false]);
  expect(await listed("--since", "150m")).toEqual([[0, 1], false]);
  expect(await listed("--limit", "2", "--before", ids[0])).toEqual([[1, 2], true]);
  expect((await failure(world, "history", "list", "--agent", "cladue")).message).toContain("Did you mean claude?");

  past(world, { hoursAgo: 0 }).turn("Follow this plan:\n\n# A new one\nWith steps", "Yes.");
  const { stdout } = await world.shepherd(["history", "list", "--limit", "1"]);
  expect(stdout).toMatch(/\n(\w{9}) +claude .* app +2 +A new one\n\nOpen one .* add\s`--before\s\1`/s);
});

test("an ID is Shepherd's, the agent's own, a unique prefix of that, or a ref", async () => {
  const world = await worldWithoutHerdr();
  const [one, other] = [1, 2].map(() => past(world, { kind: "opencode" }).turn("First", "One.").turn("Second", KEY));
  const read = (id: string, more = {}) => world.ask("history/read", { id, ...more });
  const { conversation } = calls["history/read"].response.parse(await world.json(["history", "read", one.sessionId]));
  const { id, messages } = conversation;
  expect(messages.map(({ text }) => text.includes(KEY))).toEqual([false, false, false, false]);
  for (const name of [id, one.sessionId.slice(0, -2)]) expect((await read(name)).conversation).toEqual(conversation);
  expect(await read(messages[1].ref, { limit: 1 })).toMatchObject({
    conversation: { messages: [{ text: "One." }] },
    more: { before: true, after: true },
  });
  expect((await read(id, { after: messages[2].ref, full: true })).conversation.messages).toMatchObject([{ text: KEY }]);

  await expect(read("ses_")).rejects.toMatchObject({
    code: "ambiguous_conversation",
    message: expect.stringContaining(other.sessionId),
  });
  expect((await failure(world, "agent", "read", messages[1].ref)).message).toContain("shepherd history read");
  await expect(read("%")).rejects.toMatchObject({ code: "conversation_not_found" });
  await expect(read(`${id}-zzzzz`)).rejects.toMatchObject({ code: "ref_not_found" });
  await expect(read(other.sessionId, { before: messages[1].ref })).rejects.toMatchObject({ code: "ref_not_found" });
});

test("subagents and forks lead to their parent, and an id that two accounts have is refused", async () => {
  const world = await worldWithoutHerdr();
  const agent = past(world).turn("Explore it", "Explored.");
  const { sessionId, logPath } = agent;
  const records = readFileSync(logPath, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  writeText(
    join(logPath.replace(".jsonl", ""), "subagents/agent-a1b2c3.jsonl"),
    records.map((record) => `${JSON.stringify({ ...record, isSidechain: true, agentId: "a1b2c3" })}\n`).join(""),
  );
  const original = past(world, { kind: "pi", hoursAgo: 2 }).turn("One", "Two.");
  original.fork().turn("Three", "Four.");
  const [parent, fork, forked, ...rest] = (await world.json(["history", "list"])).conversations;
  expect([fork, rest]).toMatchObject([{ relation: "fork", parentId: forked.id }, []]);
  const { subagents } = await world.ask("history/read", { id: sessionId });
  expect(subagents).toMatchObject([{ relation: "subagent", parentId: parent.id }]);
  expect(await world.ask("history/resume", { id: subagents[0].id })).toMatchObject({
    command: ["claude", "--resume", sessionId],
    warnings: [expect.stringContaining("resumes its parent")],
  });

  const env = { CLAUDE_CONFIG_DIR: join(world.home, "work") };
  const copy = logPath.replace("/.claude/", "/work/");
  writeText(copy, readFileSync(logPath, "utf8"));
  await expect(world.ask("history/resume", { id: sessionId, env })).rejects.toMatchObject({
    code: "ambiguous_conversation",
    message: expect.stringContaining(copy),
  });
  expect((await world.ask("history/forget", { id: parent.id })).related).toHaveLength(2);
  expect((await world.ask("search", { query: "Explored", history: true })).hits).toEqual([]);

  // The usage of a log that is gone can still be forgotten.
  const counted = async () => (await world.ask("usage", { by: "conversation" })).rows.map(({ key }) => key);
  rmSync(fork.source);
  expect(await counted()).toContain(fork.id);
  await world.ask("history/forget", { id: fork.id });
  expect(await counted()).toEqual([forked.id]);
});

test("a search points to --history, which finds what no pane had and what one said before it was cleared", async () => {
  const world = await testWorld();
  past(world, { kind: "codex", cwd: "code/old" }).turn("Why?", "The walrus is to blame.");
  const live = world.addAgent({ kind: "claude", name: "writer", history: (agent) => agent.turn("Hi", "A narwhal.") });
  await settled(world);
  const { agent } = await world.ask("agent/get", { target: "writer", scope: { all: true } });

  expect((await world.shepherd(["search", "walrus"], { from: live })).stdout).toMatch(/^No matches\..*--history/s);
  expect((await failure(world, "search", "walrus")).message).toContain("--history");
  await world.shepherd(["export", "writer"], { from: live });
  await world.shepherd(["history", "resume", agent.history.conversationId]);
  const scope = { all: true };
  for (const [route, request, guess] of [
    ["export", { target: "writr" }, "Did you mean writer?"],
    ["files", { target: "writer2" }, "Did you mean writer?"],
    ["export", { target: "w1:p99" }, "shepherd agent list"],
    ["files", { target: "architect" }, "shepherd agent list"],
    ["search", { query: "walrus", history: true, agent: "codx" }, "Did you mean codex?"],
  ]) {
    await expect(world.ask(route, { scope, ...request })).rejects.toMatchObject({
      code: "agent_not_found",
      message: expect.stringContaining(guess),
    });
  }
  const offered = (await world.shepherd(["__complete", "--", "history", "read", ""])).stdout;
  // None of that has turned history on.
  expect(offered).toBe(`${agent.history.conversationId}\tclaude: Hi\n`);

  const found = async (...args: string[]) => calls.search.response.parse(await world.json(["search", ...args])).hits;
  expect(await found("WALRUS", "--history")).toMatchObject([{ agent: null, conversation: { agent: "codex" } }]);
  expect(await found("walrus", "--folder", "code/old")).toHaveLength(1);
  expect(await found("walrus", "--folder", live.cwd)).toEqual([]);
  expect(await found("walrus", "--history", "--agent", "claude")).toEqual([]);
  expect(await found("walrus", "--history", "--agent", "writer")).toEqual([]);
  expect(await found("narwhal", "--history")).toMatchObject([
    { agent: { name: "writer" }, conversation: { id: agent.history.conversationId, agentId: agent.id } },
  ]);
  expect(await found("walrus", "--all")).toEqual([]);

  live.newSession().turn("Again", "Anew.");
  await until(async () => {
    const { conversations } = await world.ask("history/list", {});
    return conversations[0].firstPrompt === "Again" && conversations[0].agentId === agent.id;
  });
  const { conversation } = await world.ask("history/read", { id: agent.history.conversationId });
  expect(conversation).toMatchObject({ agentId: null, messages: [{ text: "Hi" }, { text: "A narwhal." }] });
});

test("a filter that hundreds of conversations pass gives the same hits, however far back they lie", async () => {
  const world = await worldWithoutHerdr();
  const many = Array.from({ length: 305 }, (_, index) =>
    past(world, { cwd: "many", hoursAgo: index + 2 }).turn(`walrus ${index}`, "Yes."),
  );
  const noisy = past(world, { cwd: "noisy" });
  for (let turn = 0; turn < 10; turn++) noisy.turn("walrus", "No.");
  await world.json(["history", "list"]);
  const found = async (query: string, limit: number) => {
    const { hits } = await world.ask("search", { query, limit, folder: many[0].cwd });
    return hits.map(({ snippet }) => snippet);
  };
  expect(await found("walrus", 2)).toEqual(["walrus 0", "walrus 1"]);
  expect(await found("walrus", 6)).toEqual([0, 1, 2, 3, 4, 5].map((index) => `walrus ${index}`));
  expect(await found("walrus 304", 20)).toEqual(["walrus 304"]);
});

test("a log that cannot be read is counted, and named by the doctor", async () => {
  const world = await worldWithoutHerdr();
  past(world).turn("Hi", "Hello.");
  const broken = past(world, { kind: "opencode" }).turn("Hi", "Hello.");
  broken.close();
  writeFileSync(broken.logPath, "Not a database. ".repeat(100));
  expect((await world.shepherd(["history", "list"])).stdout).toMatch(/ claude .*1 log could not be read/s);
  expect((await world.shepherd(["doctor"])).stdout).toMatch(/history +! .*opencode\.db/);
});

test("export takes an agent or an ID, keeps a long answer whole, and masks unless --full", async () => {
  const world = await testWorld();
  const long = `${"word ".repeat(10_000)}end`;
  const history = (agent) => agent.prompt(`Use ${KEY}`).tool(`echo ${KEY}`, KEY).answer(long);
  const from = world.addAgent({ kind: "codex", name: "writer", history });
  await settled(world);
  const { markdown } = await world.json(["export", "writer"], { from });
  expect(markdown).toContain(`\n> ${long}\n`);
  expect(markdown).toContain("<summary>1 tool call: ");
  expect(markdown).not.toContain(KEY.slice(20, 40));
  expect((await world.shepherd(["export", from.sessionId])).stdout).toBe(markdown);
  const full = (await world.shepherd(["export", "writer", "--full"], { from })).stdout;
  expect(full.split(KEY)).toHaveLength(4);
  expect((await world.shepherd(["export", "writr"], { from })).stderr).toContain("Did you mean writer?");
});

test("an ended agent is listed with its ids, and forgetting leaves none of its text in Shepherd's files", async () => {
  const world = await testWorld();
  const [ended, cleared] = ["gone", "cleared"].map((name) =>
    world.addAgent({ kind: "claude", name }).turn("Find the marimba", "Hi."),
  );
  await settled(world);
  const scope = { all: true };
  const list = async (more = {}) => (await world.ask("agent/list", { scope, ...more })).agents;
  for (const agent of [ended, cleared]) agent.turn("Say it", "The xylophone is in the attic.");
  await until(async () => (await list()).every(({ lastOutcome }) => lastOutcome?.text?.includes("xylophone")));
  const ids = (await list()).map(({ history }) => history.conversationId);
  expect((await failure(world, "history", "forget", ids[0])).code).toBe("conversation_in_use");

  ended.pane.close();
  cleared.newSession().prompt("Something else");
  await until(async () => (await list({ ended: true })).length === 1 && (await list())[0].history.messageCount === 1);
  const [agent] = (await world.json(["agent", "list", "--ended", "--all"])).agents;
  expect(agent).toMatchObject({ name: "gone", state: "ended", history: { conversationId: ids[0] } });
  expect((await world.shepherd(["agent", "list", "--ended"], { from: cleared })).stdout).toContain(
    `\n${agent.id}  gone`,
  );
  expect((await world.ask("search", { query: "xylophone", history: true })).hits).toHaveLength(2);

  expect(await world.json(["history", "forget", agent.id])).toMatchObject({ forgotten: ids[0], setAside: [] });
  const ruined = join(world.shepherdHome, `index.db.ruined-${Date.now()}`);
  writeFileSync(ruined, "");
  expect((await world.shepherd(["history", "forget", ids[1]])).stderr).toContain(`${ruined}*`);
  const holders = () =>
    readdirSync(world.shepherdHome)
      .filter((name) => name.includes(".db"))
      .filter((name) => /xylophone|marimba/.test(readFileSync(join(world.shepherdHome, name), "latin1")));
  expect(holders()).toEqual([]);
  await until(async () => (await list())[0].title === "Something else");

  await world.json(["daemon", "restart"]);
  expect((await world.ask("history/list", {})).conversations).toMatchObject([{ firstPrompt: "Something else" }]);
  expect(JSON.stringify([await list(), await world.ask("agent/read", { target: agent.id })])).not.toContain(
    "xylophone",
  );
  expect((await world.ask("daemon/skipped", {})).lost.messages).toBe(0);
  expect(holders()).toEqual([]);
  expect(existsSync(ended.logPath)).toBe(true);

  await world.json(["daemon", "stop"]);
  for (const name of ["index.db", "index.db-wal"]) rmSync(join(world.shepherdHome, name), { force: true });
  expect((await world.json(["history", "list"])).conversations).toMatchObject([{ firstPrompt: "Something else" }]);
  expect(holders()).toEqual([]);
});

test("the resume line starts the agent in its folder and account, whatever this shell names", async () => {
  const world = await worldWithoutHerdr();
  const usual = past(world, { cwd: "it's $(here) `now`" }).turn("Hi", "Hello.");
  const work = past(world, { home: world.folder("my work") }).turn("Hi", "Hello.");
  const account = join(world.home, "my work/.claude");
  writeFileSync(join(world.bin, "claude"), '#!/bin/sh\necho "$PWD|$CLAUDE_CONFIG_DIR|$*"\n');
  chmodSync(join(world.bin, "claude"), 0o755);
  const resumed = async ({ sessionId }: ScriptedAgent, env = {}) =>
    (await shell(world, `eval "$(shepherd history resume ${sessionId})"`, { ...world.env, ...env }).finished).stdout;

  expect(await resumed(usual, { CLAUDE_CONFIG_DIR: account })).toBe(`${usual.cwd}||--resume ${usual.sessionId}\n`);
  expect(await resumed(work)).toBe(`${work.cwd}|${account}|--resume ${work.sessionId}\n`);
  const { cwd, command, env } = await world.json(["history", "resume", usual.sessionId]);
  expect({ cwd, command, env }).toEqual({ cwd: usual.cwd, command: ["claude", "--resume", usual.sessionId], env: {} });

  rmSync(work.cwd, { recursive: true });
  expect((await world.ask("history/resume", { id: work.sessionId })).warnings).toEqual([
    `Its folder ${work.cwd} is gone.`,
  ]);
  // Looking at this one fails with another error than that it is missing, as with a folder of another user's.
  symlinkSync(work.cwd, work.cwd);
  expect((await world.ask("history/resume", { id: work.sessionId })).warnings).toHaveLength(1);
  rmSync(work.logPath);
  expect((await failure(world, "history", "resume", work.sessionId)).code).toBe("conversation_not_found");
});

test("a conversation that Codex has archived keeps its id, and its line comes with the step before", async () => {
  const world = await worldWithoutHerdr();
  const { logPath, sessionId } = past(world, { kind: "codex" }).turn("Hi", "Hello.");
  const [{ id }] = (await world.json(["history", "list"])).conversations;
  renameSync(logPath, join(world.folder(".codex/archived_sessions"), basename(logPath)));
  expect((await world.ask("history/resume", { id })).warnings).toEqual([
    `It is archived, so run \`codex unarchive ${sessionId}\` first.`,
  ]);
});

test.each(["dash", "bash", "zsh", "fish"].filter(isInstalled))(
  "%s reads each word of a resume line whole",
  async (program) => {
    const world = await worldWithoutHerdr();
    const words = [
      "it's",
      'a "b" $c `d` !e',
      "back\\slash\\",
      "\\'; echo no",
      "two\nlines",
      "\x1b[2J\t",
      "*",
      "~",
      "=ls",
      "日本語",
      "",
    ];
    const cwd = world.folder(words.join("-"));
    const script = "console.log(JSON.stringify([process.cwd(), process.env.ACCOUNT, ...process.argv.slice(1)]))";
    const line = resumeLine({ cwd, command: [process.execPath, "-e", script, ...words], env: { ACCOUNT: cwd } });
    expect(line).not.toContain("\x1b");
    const { stdout } = await shell(world, line, { ...world.env, LANG: "C.UTF-8" }, program).finished;
    expect(JSON.parse(stdout)).toEqual([cwd, cwd, ...words]);
  },
);
