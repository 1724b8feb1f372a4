import { join } from "node:path";
import { inputAsText } from "@shepherd/agents/shared/reduce/tool-input";
import { fill, KINDS, until } from "@shepherd/simulator";
import { checkProperty, testWorld } from "@shepherd/simulator/testing";
import Sqlite from "better-sqlite3";
import * as fc from "fast-check";
import { expect, test } from "vitest";

async function search(world, args, from) {
  return (await world.json(["search", ...(from ? [] : ["--all"]), ...args], { from })).hits;
}

async function ask(world, query, limit) {
  return (await world.ask("search", { query, limit, scope: { all: true } })).hits;
}

const marked = ({ snippet, highlights }) => highlights.map((range) => snippet.slice(...range));

test("a message of any kind of agent is found at once and once indexed, and its ref opens", async () => {
  const world = await testWorld();
  const agents = KINDS.map((kind) => world.addAgent({ kind }).turn("Hello", "Hi."));
  await world.json(["agent", "list", "--all"]);
  for (const agent of agents) {
    agent
      .prompt("設定を確認して")
      .tool("npm test", "FAIL src/oauth.test.ts")
      .answer("I changed refactorParser for the Straße.");
  }
  const cases = [
    ["PARSER", "assistant", "Parser"],
    ["設定", "user", "設定"],
    ["auth.test", "tool_result", "auth.test"],
    ["strasse", "assistant", "Straße"],
  ];
  const check = async () => {
    for (const [query, role, written] of cases) {
      const hits = await ask(world, query);
      expect(hits.map((hit) => [hit.agent.agent, hit.role, marked(hit)]).sort()).toEqual(
        KINDS.map((kind) => [kind, role, [written]]).sort(),
      );
    }
  };
  await check();
  // A daemon that stops writes what it has indexed to `search.db`, which then answers.
  await world.json(["daemon", "restart"]);
  await check();

  const [hit] = await search(world, ["parser"]);
  const { agent } = await world.json(["agent", "read", hit.ref, "--all"]);
  expect(agent.messages.at(-1)).toMatchObject({ ref: hit.ref, text: "I changed refactorParser for the Straße." });
});

test("scope and filters narrow the hits, and ended agents and cleared conversations stay findable", async () => {
  const world = await testWorld();
  let now = Date.now() - 3 * 3_600_000;
  const writer = world
    .addAgent({ kind: "claude", name: "writer", now: () => now++ })
    .turn("fix the widget", "widget fixed");
  await world.json(["agent", "list", "--all"]);
  now = Date.now();
  const reviewer = world.addAgent({ kind: "codex", name: "reviewer" }).turn("review the widget", "fine");
  world.addAgent({ kind: "pi", workspace: "new" }).turn("a widget elsewhere", "yes");
  const snippets = async (args, from) => (await search(world, ["widget", ...args], from)).map((hit) => hit.snippet);
  await until(async () => (await snippets([])).length === 4);

  expect(await snippets([], writer)).toEqual(["review the widget", "widget fixed", "fix the widget"]);
  expect(await snippets(["--agent", "writer", "--role", "user"])).toEqual(["fix the widget"]);
  expect(await snippets(["--agent", "pi"])).toEqual(["a widget elsewhere"]);
  expect(await snippets(["--agent", "gemini"])).toEqual([]);
  expect(await snippets(["--since", "1h"], writer)).toEqual(["review the widget"]);
  expect(await snippets(["--limit", "1"], writer)).toEqual(["review the widget"]);
  const mistyped = await world.shepherd(["search", "widget", "--all", "--agent", "writter"]);
  expect(mistyped).toMatchObject({ code: 1, stderr: expect.stringContaining("Did you mean writer?") });

  reviewer.pane.close();
  writer.newSession().turn("a new widget", "ok");
  await until(async () => (await search(world, ["review the"]))[0].agent.endedAt);
  expect(await snippets(["--agent", "reviewer"], writer)).toEqual(["review the widget"]);
  await until(async () => (await snippets(["--agent", "writer"])).length === 3);
});

test("a query is plain text, and credentials are neither found nor shown", async () => {
  const world = await testWorld();
  const token = `ghp_${"Zq7".repeat(12)}`;
  const queries = ['"a" OR b*', "NEAR(x y)", "text:foo-bar", "100%_\\", "'; drop--"];
  world.addAgent({ kind: "pi" }).turn(queries.join(" | "), `Use \x1b[31m${token}\x1b[0m to log in`);
  await until(async () => (await search(world, ["log in"])).length === 1);

  for (const query of queries) expect((await ask(world, query)).map(marked)).toEqual([[query]]);
  expect(await search(world, ["a OR b"])).toEqual([]);
  expect(await search(world, ["Zq7Zq7"])).toEqual([]);
  expect(await search(world, ["log in"])).toMatchObject([{ snippet: "Use [masked] to log in" }]);
});

test("any piece of what was said finds what a plain scan of the conversations finds", async () => {
  const world = await testWorld();
  let now = Date.now() - 3_600_000;
  const history = (seed) => (agent) => fill(agent, { seed, messages: 150, terse: true });
  const agents = KINDS.map((kind, seed) =>
    world.addAgent({ kind, name: kind, now: () => now++, history: history(seed + 1) }),
  );
  const said = [];
  for (const { kind } of agents) {
    const { agent } = await world.json(["agent", "read", kind, "--all", "--limit", "500"]);
    // Search covers a tool's whole arguments, which only a full read shows, and its compact result.
    const full = await world.ask("agent/read", { target: kind, scope: { all: true }, limit: 500, full: true });
    for (const [index, { input: short = "", text, ...message }] of agent.messages.entries()) {
      const whole = full.agent.messages[index].arguments;
      const input = whole ? inputAsText(whole) : short;
      said.push({ ...message, text: `${input} ${text}`.replace(/\s+/g, " ").trim() });
    }
  }
  await ask(world, "indexed");
  await world.json(["daemon", "restart"]);

  const property = fc.asyncProperty(
    fc.constantFrom(...said),
    fc.nat(),
    fc.integer({ min: 2, max: 14 }),
    async ({ text }, at, length) => {
      const query = text
        .slice(at % text.length)
        .slice(0, length)
        .trim()
        .toUpperCase();
      fc.pre(query !== "");
      const expected = said.filter((message) => message.text.toUpperCase().includes(query));
      const times = expected
        .map(({ timestamp }) => timestamp)
        .sort()
        .reverse()
        .slice(0, 50);
      const hits = await ask(world, query, 50);
      expect(hits.map(({ timestamp }) => timestamp)).toEqual(times);
      expect(expected.map(({ ref }) => ref)).toEqual(expect.arrayContaining(hits.map(({ ref }) => ref)));
    },
  );
  await checkProperty(property, 50, { endOnFailure: true });
});

test("a daemon killed with only part of its index saved finds each message once", async () => {
  const world = await testWorld();
  const agent = world.addAgent({ kind: "claude" });
  for (let turn = 0; turn < 100; turn++) agent.turn(`needle ${turn}`, "hay ".repeat(8000));
  await until(async () => (await search(world, ["needle 99"])).length === 1);
  process.kill(await world.daemonPid(), "SIGKILL");
  const db = new Sqlite(join(world.shepherdHome, "search.db"), { readonly: true });
  expect(db.prepare("select count(*) from segments").pluck().get()).toBe(1);
  db.close();

  await until(async () => (await world.shepherd(["search", "needle", "--all"])).code === 0);
  const snippets = (await ask(world, "needle", 500)).map(({ snippet }) => snippet);
  expect(snippets).toEqual(Array.from({ length: 100 }, (_, turn) => `needle ${99 - turn}`));
});

test("a command is found by what was run, whatever it printed", async () => {
  const world = await testWorld();
  const agent = world.addAgent({ kind: "claude", name: "builder" });
  agent.prompt("Ship it").tool("git push --force-with-lease", "ok").answer("Shipped.");
  const search = async () => (await world.json(["search", "force-with-lease", "--all"])).hits;
  await until(async () => (await search()).length > 0);
  expect(await search()).toMatchObject([{ agent: { name: "builder" }, role: "tool_result" }]);
});
