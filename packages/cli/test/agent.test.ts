import { SIDEBAR_CONFIG } from "@shepherd/herdr/sidebar";
import { calls } from "@shepherd/protocol";
import { until } from "@shepherd/simulator";
import { testWorld } from "@shepherd/simulator/testing";
import { expect, test } from "vitest";
import { settled, shell, team } from "./support.ts";

const greet = (answer: string) => (agent) => agent.turn("Hello", answer);
const texts = ({ agent }) => agent.messages.map(({ text }) => text);

/** `reviewer` is a name in both sessions, and each session has a workspace w1. */
async function twoSessions() {
  const world = await testWorld();
  const api = await world.addSession({ session: "api" });
  const reviewer = world.addAgent({ kind: "codex", name: "reviewer", history: greet("default reviewer") });
  const namedPi = world.addAgent({ kind: "claude", name: "pi", history: greet("the Claude named pi") });
  world.addAgent({ kind: "pi", name: "helper", history: greet("a real Pi") });
  const far = world.addAgent({ kind: "codex", name: "far", workspace: "new", history: greet("second workspace") });
  const other = world.addAgent({ kind: "codex", name: "reviewer", herdr: api, history: greet("api reviewer") });
  await settled(world);
  return { world, reviewer, namedPi, far, other };
}

test("the scope is the caller's workspace, unless a flag says otherwise", async () => {
  const { world, reviewer, far, other } = await twoSessions();
  const names = async (flags: string[], from?) =>
    (await world.json(["agent", "list", ...flags], { from })).agents.map(({ name }) => name).sort();

  expect(await names([], reviewer)).toEqual(["helper", "pi", "reviewer"]);
  expect(await names([], far)).toEqual(["far"]);
  expect(await names([], other)).toEqual(["reviewer"]);
  expect(await names(["--workspace", "w2"], reviewer)).toEqual(["far"]);
  expect(await names(["--workspace", "w1"], other)).toEqual(["reviewer"]);
  expect(await names(["--session", "default"], other)).toEqual(["far", "helper", "pi", "reviewer"]);
  expect(await names(["--session", "api", "--workspace", "w1"])).toEqual(["reviewer"]);
  expect(await names(["--all"], far)).toHaveLength(5);
  expect((await world.shepherd(["agent", "list", "--all"])).stdout).toMatch(/^name +agent .* session /);

  // The pane's variables still name its first workspace.
  reviewer.pane.move({ workspace: far.pane.workspaceId });
  await expect.poll(() => names([], reviewer), { timeout: 45_000 }).toEqual(["far", "reviewer"]);

  const outside = await world.shepherd(["agent", "list", "--json"]);
  expect([outside.code, JSON.parse(outside.stdout).error.code]).toEqual([2, "scope_required"]);
  for (const flag of ["--workspace", "--session", "--all"]) expect(outside.stderr).toContain(flag);
  const unknown = await world.shepherd(["agent", "list", "--session", "apo"]);
  expect([unknown.code, unknown.stderr]).toEqual([1, expect.stringContaining("api")]);
});

test("a target is an id, then a name, then a kind that is unique in scope", async () => {
  const { world, reviewer, namedPi, other } = await twoSessions();
  const answerOf = async (args: string[], from = reviewer) =>
    (await world.json(["agent", "get", ...args], { from })).agent.history.lastAssistantMessage.text;
  const { agent } = await world.json(["agent", "get", "reviewer"], { from: reviewer });

  for (const target of [agent.id, reviewer.pane.id, reviewer.pane.terminalId, "reviewer", "codex"]) {
    expect(await answerOf([target], namedPi)).toBe("default reviewer");
  }
  expect(await answerOf(["reviewer"], other)).toBe("api reviewer");
  expect(await answerOf(["reviewer", "--session", "api"])).toBe("api reviewer");
  expect(await answerOf(["pi"])).toBe("the Claude named pi");

  for (const target of ["reviewer", "codex", reviewer.pane.id]) {
    const { code, stdout, stderr } = await world.shepherd(["agent", "get", target, "--all", "--json"]);
    expect([code, JSON.parse(stdout).error.code]).toEqual([1, "ambiguous_target"]);
    for (const word of ["default", "api", "--session"]) expect(stderr).toContain(word);
  }
  const typo = await world.shepherd(["agent", "read", "reveiwer", "--json"], { from: reviewer });
  expect([typo.code, JSON.parse(typo.stdout).error.code]).toEqual([1, "agent_not_found"]);
  expect(typo.stderr).toContain("reviewer");

  reviewer.pane.close();
  await until(async () => (await world.json(["agent", "get", agent.id, "--all"])).agent.endedAt);
  expect(texts(await world.json(["agent", "read", agent.id, "--all"]))).toEqual(["Hello", "default reviewer"]);
});

test("read pages both ways through a whole conversation", async () => {
  const world = await testWorld();
  const from = world.addAgent({ kind: "claude", name: "long" });
  for (let turn = 0; turn < 14; turn++) from.turn(`question ${turn}`, `answer ${turn}`);
  await settled(world);
  const read = (...flags: string[]) => world.json(["agent", "read", "long", ...flags], { from });
  const written = from.written.map(({ text }) => text);

  const latest = await read();
  expect(texts(latest)).toEqual(written.slice(8));
  expect(latest.more).toEqual({ before: true, after: false });
  const earliest = await read("--before", latest.agent.messages[0].ref);
  expect(texts(earliest)).toEqual(written.slice(0, 8));
  const [first, , third] = earliest.agent.messages;
  expect(texts(await read("--after", first.ref, "--limit", "3"))).toEqual(written.slice(1, 4));
  expect(texts(await read("--before", first.ref))).toEqual([]);
  expect(texts(await read("--limit", "500"))).toEqual(written);
  expect(texts(await world.json(["agent", "read", third.ref], { from }))).toEqual(written.slice(0, 3));

  const human = await world.shepherd(["agent", "read", "long"], { from });
  expect(human.stdout).toContain(`--before ${latest.agent.messages[0].ref}\n`);
  const bad = await world.shepherd(["agent", "read", "long", "--before", "nonsense"], { from });
  expect([bad.code === 0, bad.stderr]).toEqual([false, expect.stringContaining("nonsense")]);
});

test("only --full is uncut and unmasked, only --notices shows notices, and no log's escape reaches the terminal", async () => {
  const { world, lead: from, reviewer } = await team();
  const key = `sk-ant-api03-${"A1b2".repeat(12)}`;
  const output = `${"a line of output\n".repeat(20_000)}the end`;
  const answer = `\x1b]0;owned\x07\x1b[2JThe key is ${key}`;
  reviewer.turn("Show it", answer).prompt("Again").tool("cat big", output).interrupt();
  const read = (...flags: string[]) => world.json(["agent", "read", "reviewer", ...flags], { from });

  const plain = await read();
  expect(JSON.stringify(plain)).not.toContain(key);
  expect(texts(plain).at(-1).length).toBeLessThanOrEqual(1600);
  expect(texts(await read("--full")).slice(-3)).toEqual([answer, "Again", output]);
  expect((await read("--notices")).agent.messages.at(-1).role).toBe("notice");

  const human = await world.shepherd(["agent", "read", "reviewer", "--full"], { from });
  expect(human.stdout).toContain(`  The key is ${key}\n`);
  expect(human.stdout).not.toContain("\x1b");

  const env = world.envOf(from);
  const closed = shell(world, "set -o pipefail; shepherd agent read reviewer --full | head -c 8", env);
  expect(await closed.finished).toEqual({ code: 0, stdout: "reviewer", stderr: "" });
});

test("JSON meets the contract; people get a table, in colour only on request", async () => {
  const { world, lead: from } = await team();
  calls["agent/list"].response.parse(await world.json(["agent", "list"], { from }));
  calls["agent/read"].response.parse(await world.json(["agent", "read", "reviewer"], { from }));
  const { agent } = calls["agent/get"].response.parse(await world.json(["agent", "get", "reviewer"], { from }));
  expect(agent.history.lastToolResult?.text).toContain("src/retry.ts");

  world.herdr.addAgent({ kind: "amp", name: "stranger" });
  const list = async (env = {}) => (await world.shepherd(["agent", "list"], { from, env })).stdout;
  await until(async () => /stranger +amp .* no history/.test(await list()));
  expect(await list()).toMatch(/\nreviewer +codex .* Review the retry logic +There is a race condition/);
  expect(await list({ COLUMNS: "60" })).toContain("\n  ‹ 認証のテストはすべて通りました ✅\n");
  expect(await list({ FORCE_COLOR: "1" })).toContain("\x1b[");
  expect(await list({ FORCE_COLOR: "1", NO_COLOR: "1" })).not.toContain("\x1b");
});

test("without Herdr, the list says so", async () => {
  const world = await testWorld();
  const from = world.herdr.addPane({});
  await world.herdr.stop();
  const inside = await world.shepherd(["agent", "list"], { from });
  expect([inside.code, inside.stderr]).toEqual([1, expect.stringMatching(/^shepherd: .*Herdr.*\n$/)]);
  const everywhere = await world.shepherd(["agent", "list", "--all"]);
  expect(everywhere.stdout).toContain("No Herdr session is running.");
});

test("the sidebar choice is remembered, and on prints the rows to add", async () => {
  const world = await testWorld();
  expect((await world.json(["sidebar"])).on).toBe(false);
  expect((await world.shepherd(["sidebar", "on"])).stdout).toContain(`\n\n${SIDEBAR_CONFIG}`);
  await world.json(["daemon", "stop"]);
  expect((await world.json(["sidebar"])).on).toBe(true);
  expect((await world.shepherd(["sidebar", "off"])).stdout).toBe("The sidebar is off.\n");
  expect((await world.shepherd(["sidebar", "maybe"])).code).toBe(2);
});

test("a search hit leads to its message", async () => {
  const { world, lead: from } = await team();
  const search = async (...args: string[]) => (await world.json(["search", ...args], { from })).hits;
  const hit = await until(async () => (await search("race", "condition", "--since", "1h"))[0]);
  expect(texts(await world.json(["agent", "read", hit.ref], { from })).at(-1)).toContain("race condition");
  expect(await search("race", "--role", "user")).toEqual([]);
  expect(await search("race", "--agent", "tester")).toEqual([]);
  const marked = await until(async () => {
    const { stdout } = await world.shepherd(["search", "認証"], { from, env: { FORCE_COLOR: "1" } });
    return stdout.includes("tester") && stdout;
  });
  expect(marked).toContain("\x1b[1m\x1b[33m認証\x1b[39m\x1b[22m");
});
