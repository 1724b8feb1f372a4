import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { ScriptedAgent, until, type World } from "@shepherd/simulator";
import { testWorld } from "@shepherd/simulator/testing";
import { expect, test } from "vitest";
import { errorReply } from "../src/mcp/errors.ts";
import { listReply, MAX_REPLY_BYTES, serialize } from "../src/mcp/replies.ts";
import { sampleAgent } from "./samples.ts";
import { settled, team } from "./support.ts";

async function connect(world: World, env = world.env, ...flags: string[]) {
  const client = new Client({ name: "test", version: "1.0.0" });
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [world.cli, "mcp", ...flags], env }),
  );
  world.defer(() => client.close());
  const call = async (name: string, input = {}) => {
    const { content } = await client.callTool({ name, arguments: input });
    expect(Buffer.byteLength(content[0].text)).toBeLessThanOrEqual(MAX_REPLY_BYTES);
    return JSON.parse(content[0].text);
  };
  return { client, call };
}

test("a few small, read-only tools answer in the pane's scope", async () => {
  const { world, lead, reviewer, lastId } = await team();
  const { client, call } = await connect(world, world.envOf(lead));
  const { tools } = await client.listTools();
  expect(tools.map(({ name }) => name)).toEqual([
    "list",
    "get",
    "read",
    "search",
    "history_list",
    "history_read",
    "history_resume",
    "export",
    "usage",
    "files",
    "digest",
    "wait",
  ]);
  expect(tools.every(({ annotations }) => annotations?.readOnlyHint)).toBe(true);
  expect(JSON.stringify(tools).length).toBeLessThan(11_000);

  expect((await call("list")).agents.map(({ name }) => name)).toEqual(["lead", "reviewer", "tester"]);
  expect(await call("usage", { by: "agent", since: "1h", agent: "claude" })).toMatchObject({
    rows: [{ key: "claude", outputTokens: 80, costSource: "estimate" }],
  });
  expect((await call("get", { target: "codex" })).agent.lastToolResult.text).toContain("src/retry.ts");
  const hit = await until(async () => (await call("search", { query: "parseconfig", since: "1h" })).hits[0]);
  const page = await call("read", { target: hit.ref, limit: 1 });
  expect(page).toMatchObject({ before: hit.ref, messages: [{ text: "There is a race condition in parseConfig." }] });

  const wait = { targets: ["reviewer"], after: lastId };
  expect(await call("wait", { ...wait, timeoutSeconds: 0 })).toEqual({ outcomes: [], timedOut: true });
  const waiting = call("wait", wait);
  reviewer.turn("Again", "Clean now.");
  expect((await waiting).outcomes).toMatchObject([{ outcome: "completed", text: "Clean now." }]);

  expect((await call("get", { target: "nobody" })).error.code).toBe("agent_not_found");
  expect((await client.callTool({ name: "read", arguments: { target: "reviewer", limit: 0 } })).isError).toBe(true);
});

test("history is listed, searched, read, exported in pieces and resumed, with no scope", async () => {
  const world = await testWorld();
  const past = new ScriptedAgent({ kind: "codex", home: world.home, cwd: world.folder("old") });
  past.turn("Why?", `The walrus. ${"あ".repeat(20_000)}`).close();
  const { call } = await connect(world);
  expect((await call("search", { query: "walrus", all: true })).hint).toContain("history");
  const { conversations } = await call("history_list", { folder: past.cwd, since: "1h" });
  expect(conversations).toMatchObject([{ agent: "codex", title: "Why?" }]);
  const { id } = conversations[0];
  const [hit] = (await call("search", { query: "walrus", history: true })).hits;
  expect(hit.conversation.id).toBe(id);
  expect((await call("history_read", { id, before: hit.ref })).messages).toMatchObject([{ text: "Why?" }]);
  expect((await call("history_resume", { id })).line).toBe(`cd ${past.cwd} && codex resume ${past.sessionId}`);

  const first = await call("export", { target: id });
  const rest = await call("export", { target: id, offset: first.nextOffset });
  expect(first.markdown + rest.markdown).toBe((await world.ask("export", { target: id })).markdown);
  expect((await call("history_read", { id: "nothing" })).error.message).toContain("`history_list` tool");
});

test.each([
  ["`--before` and `--after` name two conversations.", "`before` and `after` name two conversations."],
  ["It was forgotten with `shepherd history forget`.", "It was forgotten with `shepherd history forget`."],
  ["It is not running. Run `shepherd daemon start`.", "It is not running. Tell the user if it keeps failing."],
])("an error keeps its cause: %s", (message, shown) => {
  expect(errorReply(new Error(message)).error.message).toBe(shown);
});

test("a wait that times out gives the outcomes that came, and no error recommends a command", async () => {
  const { world, lead, reviewer, tester } = await team();
  const { call } = await connect(world, world.envOf(lead));
  reviewer.prompt("Once more");
  expect(await call("wait", { targets: ["reviewer", "tester"], timeoutSeconds: 0 })).toMatchObject({
    outcomes: [{ outcome: "completed", agent: { name: "tester" } }],
    timedOut: true,
    waitingFor: ["reviewer"],
  });
  expect((await call("list")).agents[1]).toMatchObject({ state: "working", answersEarlierPrompt: true });

  world.addAgent({ kind: "codex" });
  await settled(world);
  const { id, lastOutcome } = (await call("get", { target: "tester" })).agent;
  tester.pane.close();
  const errors = [
    await call("wait", { targets: ["testr"] }),
    await call("wait", { targets: ["codex"] }),
    await call("wait", { targets: [id], after: lastOutcome.id }),
    await call("read", { target: "reviewer", before: "nonsense" }),
  ].map(({ error }) => error);
  expect(errors).toMatchObject([
    { code: "agent_not_found", message: expect.stringMatching(/"testr".*`list` tool/) },
    { code: "ambiguous_target", message: expect.stringMatching(/fits 2 agents:\n.*reviewer.*\n.*\sGive a pane id/) },
    { code: "agent_ended", message: expect.stringMatching(`${id}.*\`read\` tool`) },
    { code: "ref_not_found" },
  ]);
  expect(JSON.stringify(errors)).not.toMatch(/shepherd |--/);
});

test("without the pane's variables, the call, Codex's thread or a flag gives the scope", async () => {
  const { world, reviewer } = await team();
  const { client, call } = await connect(world);
  const fromThread = (threadId: string) => client.callTool({ name: "list", arguments: {}, _meta: { threadId } });
  expect((await fromThread(reviewer.sessionId)).content[0].text).toContain("tester");
  expect((await fromThread("no-agent-has-this-thread")).isError).toBe(true);
  expect((await call("list")).error.message).toContain("`all: true`");
  expect((await call("list", { workspace: "w1" })).agents).toHaveLength(3);
  await world.json(["daemon", "stop"]);
  expect((await call("get", { target: "tester", all: true })).agent.name).toBe("tester");
  expect((await (await connect(world, world.env, "--all")).call("list")).agents).toHaveLength(3);
});

test("replies are bounded, and what was left out can be reached", async () => {
  const { world, lead, reviewer } = await team();
  const { call } = await connect(world, world.envOf(lead));
  const huge = Array.from({ length: 6000 }, (_, line) => `${line} 行目 "🙂"`).join("\n");
  for (let turn = 0; turn < 30; turn++) reviewer.turn(`question ${turn}`, `${turn} ${"長い".repeat(700)}`);

  const paged = [];
  for (let page = { before: undefined }; page.before || paged.length === 0; ) {
    page = await call("read", { target: "reviewer", limit: 100, before: page.before });
    paged.unshift(...page.messages);
  }
  expect(paged.map(({ role }) => role)).toEqual(reviewer.written.map(({ role }) => role));

  reviewer.turn("All of it", huge);
  let [part] = (await call("read", { target: "reviewer", full: true })).messages;
  let text = part.text;
  while (part.nextOffset) {
    [part] = (await call("read", { target: part.ref, full: true, offset: part.nextOffset })).messages;
    text += part.text;
  }
  expect(text).toBe(huge);

  reviewer
    .prompt("Save it")
    .use({ name: "save", input: { query: huge } })
    .toolResult(huge);
  const saved = { arguments: "", text: "" };
  for (part = { ref: "reviewer", nextOffset: 0 }; part.nextOffset !== undefined; ) {
    [part] = (await call("read", { target: part.ref, full: true, limit: 1, offset: part.nextOffset })).messages;
    saved.arguments += part.arguments ?? "";
    saved.text += part.text;
  }
  expect(saved).toEqual({ arguments: `query: ${huge}`, text: huge });

  reviewer.turn("And the password?", `${"word ".repeat(7000)}DB_PASS=hunter`);
  const [uncut] = (await call("read", { target: "reviewer", full: true, limit: 1 })).messages;
  expect(uncut.text).toBe(`${"word ".repeat(7000)}DB_PASS=[masked]`);

  const crowd = serialize(listReply({ agents: Array.from({ length: 500 }, () => sampleAgent()) }));
  expect(crowd.length).toBeLessThanOrEqual(MAX_REPLY_BYTES);
  expect(JSON.parse(crowd).note).toMatch(/^\d+ more left out/);
});

test("the server ends when its client goes", async () => {
  const world = await testWorld();
  expect(await world.shepherd(["mcp"])).toEqual({ code: 0, stdout: "", stderr: "" });
});

test("files, the digest, a plan and a conflict reach a model", async () => {
  const { world, lead, reviewer } = await team();
  const { call } = await connect(world, world.envOf(lead));
  lead.prompt("Fix it").edit("/app/a.ts", "a", "b").answer("Fixed");
  reviewer.prompt("Tidy").plan(["Edit", "Test"], 1).edit("/app/a.ts", "b", "c");
  expect((await call("files", { path: "a.ts" })).files).toMatchObject([
    { path: "/app/a.ts", added: 2, conflict: true },
  ]);
  expect((await call("get", { target: "reviewer" })).agent).toMatchObject({
    progress: "1/2 Test",
    conflict: "/app/a.ts is also edited by lead",
    plan: [{ status: "completed" }, { status: "in_progress" }],
  });
  const entry = (await call("digest", { since: "1h" })).agents.find(({ agent }) => agent.name === "lead");
  expect(entry.turns.at(-1)).toMatchObject({ prompt: "Fix it", outcome: "completed", text: "Fixed" });
});
