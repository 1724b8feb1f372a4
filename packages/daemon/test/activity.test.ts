import { appendFileSync, mkdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { ScriptedAgent, until } from "@shepherd/simulator";
import { expect, test } from "vitest";
import { daemonWorld } from "./daemon-world.ts";

const ALL = { scope: { all: true } };
const MINUTE = 60_000;
const FORMATS = ["claude", "codex", "gemini", "opencode", "opencode-2", "pi"];

/** Each file as `name +added -removed agents`, with `!` for a conflict. */
async function filesOf(daemon, request = {}) {
  const { files } = await daemon.ask("files", { ...ALL, ...request });
  return files.map(({ path, added, removed, agents, conflict }) => {
    const names = agents.map(({ name }) => name).sort();
    return `${path.split("/").at(-1)} +${added} -${removed} ${names}${conflict ? " !" : ""}`.trim();
  });
}

const conflictsOf = async (daemon, { pane }) =>
  (await daemon.row(pane)).history.conflicts.map(({ path, agents }) => `${path.split("/").at(-1)}: ${agents[0].name}`);

/** A clock that starts some minutes ago, and moves a millisecond at each reading. */
function clockFrom(minutesAgo) {
  const clock = { time: Date.now() - minutesAgo * MINUTE, now: () => clock.time++ };
  return clock;
}

/** Gives a function that logs further steps of a Claude Code subagent. */
function claudeSubagent(parent, home, agentId) {
  const script = new ScriptedAgent({ kind: "claude", home: join(home, "scratch"), cwd: parent.cwd });
  const path = join(parent.logPath.replace(/\.jsonl$/, ""), "subagents", `agent-${agentId}.jsonl`);
  mkdirSync(dirname(path), { recursive: true });
  let copied = 0;
  return (steps) => {
    steps(script);
    const text = readFileSync(script.logPath, "utf8")
      .replaceAll(script.sessionId, parent.sessionId)
      .replaceAll('"isSidechain":false', `"isSidechain":true,"agentId":"${agentId}"`);
    appendFileSync(path, text.slice(copied));
    copied = text.length;
  };
}

test("every kind's edits and plan are shown, and a fork's copies count once", async () => {
  const daemon = await daemonWorld();
  for (const kind of FORMATS) {
    const history = (agent) => {
      agent.prompt("Go").edit(`${kind}.ts`, "old", "new\nmore");
      if (kind !== "pi") agent.plan(["Read", "Write", "Test"], 1);
      agent.answer("Done");
    };
    const agent = await daemon.add({ kind, name: kind, history, now: clockFrom(5).now });
    await until(async () => (await filesOf(daemon, { target: kind })).length > 0);
    const { history: shown } = (await daemon.ask("agent/get", { ...ALL, target: kind })).agent;
    expect(
      shown.plan.map(({ status }) => status),
      kind,
    ).toEqual(kind === "pi" ? [] : ["completed", "in_progress", "pending"]);

    // Gemini CLI cannot fork.
    (kind === "gemini" ? agent : agent.fork()).prompt("Again").edit(`${kind}.ts`, "more", "most").answer("Done again");
    await until(async () => (await daemon.texts(kind)).includes("Done again"), { what: kind });
    expect(await filesOf(daemon, { target: kind })).toEqual([`${kind}.ts +3 -2 ${kind}`]);
    expect(await filesOf(daemon, { history: true, path: `/${kind}.TS` })).toEqual([`${kind}.ts +3 -2 ${kind}`]);
  }
  const { files, more } = await daemon.ask("files", { ...ALL, limit: 1 });
  expect(more).toBe(true);
  const { messages } = (await daemon.ask("agent/read", { target: files[0].ref })).agent;
  expect(messages.at(-1)).toMatchObject({ role: "tool_result", toolName: "edit" });
});

test("two live agents conflict within 30 minutes of each other, and both hear of it unasked", async () => {
  const daemon = await daemonWorld();
  const early = clockFrom(45);
  const history = (agent) => {
    agent.prompt("Go").edit("old.ts", "a", "b");
    early.time += 20 * MINUTE;
    agent.edit("shared.ts", "a", "b").answer("Done");
  };
  const alice = await daemon.add({ kind: "claude", name: "alice", cwd: "app", history, now: early.now });
  const bob = await daemon.add({ kind: "codex", name: "bob", cwd: "app" });
  const { events } = daemon.open("watch", { ...ALL, snapshot: true });
  await until(() => events.length > 0);
  bob.prompt("Go").edit("old.ts", "b", "c").edit("shared.ts", "b", "c").answer("Done");

  await until(() => events.some(({ agent }) => agent?.name === "alice" && agent.history?.conflicts.length > 0));
  expect(await conflictsOf(daemon, alice)).toEqual(["shared.ts: bob"]);
  expect(await conflictsOf(daemon, bob)).toEqual(["shared.ts: alice"]);
  expect((await filesOf(daemon)).sort()).toEqual(["old.ts +2 -2 alice,bob", "shared.ts +2 -2 alice,bob !"]);
  expect(await filesOf(daemon, { target: "alice", since: new Date(Date.now() - 30 * MINUTE).toISOString() })).toEqual([
    "shared.ts +1 -1 alice !",
  ]);
  const { stdout } = await daemon.world.shepherd(["agent", "list", "--all"]);
  expect(stdout).toContain("conflict: shared.ts is also edited by bob");

  await daemon.close(bob.pane);
  expect(await conflictsOf(daemon, alice)).toEqual([]);
  expect(await filesOf(daemon, { path: "shared" })).toEqual(["shared.ts +2 -2 alice,bob"]);
});

test("a list drops a conflict once an agent has worked on for an hour, and `files` keeps it", async () => {
  const daemon = await daemonWorld();
  const [one, two] = [clockFrom(100), clockFrom(95)];
  const history = (agent) => agent.prompt("Go").edit("shared.ts", "a", "b").answer("Done");
  const alice = await daemon.add({ kind: "pi", name: "alice", cwd: "app", history, now: one.now });
  const bob = await daemon.add({ kind: "pi", name: "bob", cwd: "app", history, now: two.now });
  await until(async () => (await conflictsOf(daemon, alice)).length === 1);
  two.time = Date.now();
  bob.turn("Something else", "Done with that");
  await until(async () => (await conflictsOf(daemon, alice)).length === 0);
  expect(await filesOf(daemon)).toEqual(["shared.ts +2 -2 alice,bob !"]);
});

test("a subagent is shown with its task and latest activity, and its edits are its parent's", async () => {
  const daemon = await daemonWorld();
  const lead = await daemon.add({ kind: "claude", name: "lead", cwd: "app" });
  const other = await daemon.add({ kind: "pi", name: "other", cwd: "app" });
  other.prompt("Go").edit("a.ts", "a", "b").answer("Done");
  const backgroundOf = async () => (await daemon.row(lead.pane)).history.background;

  lead.prompt("Delegate").use({ name: "Agent", input: { description: "Tidy up", prompt: "Tidy a.ts, with care" } });
  const subagent = claudeSubagent(lead, daemon.world.home, "a1b2c3d4");
  subagent((steps) => steps.prompt("Tidy a.ts, with care").edit("a.ts", "b", "c\nd").toolCall("npm test"));
  const [running] = await until(async () => (await backgroundOf()).length > 0 && backgroundOf());
  expect(running).toMatchObject({ kind: "subagent", description: "Tidy up", activity: "Bash: npm test" });
  expect(await filesOf(daemon, { target: "lead" })).toEqual(["a.ts +2 -1 lead !"]);
  expect(await filesOf(daemon, { target: running.conversationId })).toEqual(["a.ts +2 -1 lead !"]);
  expect(await conflictsOf(daemon, other)).toEqual(["a.ts: lead"]);
  await daemon.stop();
  await daemon.start();
  await until(async () => (await conflictsOf(daemon, other)).length === 1);
  const [{ ref }] = (await daemon.ask("files", { ...ALL, target: "lead" })).files;
  await expect(daemon.ask("agent/read", { target: ref })).rejects.toThrow(`history read ${ref}`);
  expect((await daemon.ask("history/read", { id: ref })).conversation.messages.at(-1).toolName).toBe("Edit");

  subagent((steps) => steps.toolResult("ok").edit("b.ts", "a", "b").answer("Tidied"));
  lead.toolResult("Tidied\nagentId: a1b2c3d4 (for resuming)\n<usage>total_tokens: 9</usage>").answer("All tidy");
  expect(await filesOf(daemon, { target: "lead", path: "b.ts" })).toEqual(["b.ts +1 -1 lead"]);
  expect(await backgroundOf()).toEqual([]);
  expect(await daemon.texts("lead")).toEqual(["Delegate", "Tidied\n(subagent a1b2c3d4)", "All tidy"]);
});

test("a digest has each turn of the period, ended agents too, and those that need the person first", async () => {
  const daemon = await daemonWorld();
  const clock = clockFrom(10 * 60);
  const old = (agent) => agent.prompt("Old").edit("old.ts", "a", "b").answer("Old answer");
  await daemon.add({ kind: "pi", name: "quiet", history: old, now: clockFrom(10 * 60).now });
  const busy = await daemon.add({ kind: "claude", name: "busy", history: old, now: clock.now });
  clock.time = Date.now();
  busy.prompt("One").edit("new.ts", "a", "b").steer("And this").answer("First");
  busy.prompt("Two").interrupt().prompt("Use sk-ant-api03-abcdefghijklmnopqrstuvwxyz0123456789").toolCall("sleep 9");
  const gone = await daemon.add({ kind: "codex", name: "gone" });
  gone.turn("Review", "Fine").prompt("More").toolCall("ls");
  await until(async () => (await daemon.texts("gone")).includes("More"));
  await daemon.close(gone.pane);
  (await daemon.add({ kind: "codex", name: "broken" })).prompt("Try").apiError("Quota exceeded");
  (await daemon.add({ kind: "claude", name: "asking" })).prompt("Ship").requestApproval("git push");
  await until(async () => (await daemon.list()).filter(({ state }) => /blocked|failed/.test(state)).length === 2);

  const { agents } = await daemon.ask("digest", ALL);
  const told = agents.map(({ agent, turns }) => [
    agent.name,
    ...turns.map((t) => `${t.prompt} | ${t.outcome} | ${t.text}`),
  ]);
  expect(told).toEqual([
    ["asking", "Ship | blocked | Bash: git push"],
    ["broken", "Try | failed | Quota exceeded"],
    [
      "busy",
      "One\nAnd this | completed | First",
      "Two | interrupted | null",
      expect.stringMatching(/^Use .* working /),
    ],
    ["gone", "Review | completed | Fine", "More | exited | null"],
  ]);
  expect(JSON.stringify(agents)).not.toContain("abcdefghijklmnop");
  // Of its five replies, the two from ten hours ago do not count.
  expect(agents[2]).toMatchObject({ files: [{ path: join(busy.cwd, "new.ts") }], usage: { outputTokens: 3 * 40 } });
  const longer = await daemon.ask("digest", { ...ALL, since: new Date(0).toISOString() });
  expect(longer.agents.map(({ agent }) => agent.name)).toContain("quiet");
});

test("an agent that resumes another's conversation is credited with its own part alone", async () => {
  const daemon = await daemonWorld();
  // Pi's replies have no ids, so two of one size in the same millisecond would pass for one.
  let time = 0;
  const now = () => {
    time = Math.max(time + 1, Date.now());
    return time;
  };
  const alice = await daemon.add({ kind: "pi", name: "alice", cwd: "app", now });
  alice.prompt("First").edit("a.ts", "a", "b").answer("Alice's");
  await until(async () => (await daemon.texts("alice")).includes("Alice's"));
  const aliceId = await daemon.close(alice.pane);
  alice.autoStatus = false;
  const pane = daemon.world.herdr.addAgent({ kind: "pi", name: "bob", cwd: alice.cwd, session: alice.agentSession });
  await until(async () => (await daemon.row(pane))?.history.messageCount === 3);
  alice.prompt("Second").edit("a.ts", "b", "c\nd").answer("Bob's");

  expect(await filesOf(daemon, { target: "bob" })).toEqual(["a.ts +2 -1 bob"]);
  expect(await filesOf(daemon, { target: aliceId })).toEqual(["a.ts +1 -1 alice"]);
  expect(await filesOf(daemon)).toEqual(["a.ts +3 -2 alice,bob"]);
  const { agents } = await daemon.ask("digest", ALL);
  expect(
    agents.map(({ agent, turns, usage }) => [agent.name, turns.map(({ text }) => text), usage.outputTokens]),
  ).toEqual([
    ["bob", ["Bob's"], 80],
    ["alice", ["Alice's"], 80],
  ]);
});
