import { setTimeout as sleep } from "node:timers/promises";
import { Hold, Keyboard, RealHerdr, realAgent, startRealAgent, until } from "@shepherd/simulator";
import { testModel } from "@shepherd/simulator/testing";
import { expect, test } from "vitest";
import { daemonWorld, outcomesUpTo } from "./daemon-world.ts";

const STALL_MS = 2000;
const QUESTION = { question: "Which colour?", header: "Colour", options: [{ label: "Red", description: "Warm" }] };
const REPLIES = {
  "Run it": { text: "Running.", shell: "echo sum-$((6*7))" },
  Remove: { shell: "rm -rf build" },
  Ask: { toolCalls: [{ name: "question", input: { questions: [QUESTION] } }] },
  Fail: { error: { status: 400, message: "Scripted refusal" } },
  Delegate: {
    toolCalls: [
      { name: "subagent", input: { agent: "general", description: "Look", prompt: "Find", background: true } },
    ],
  },
};

/** A real Herdr in which real OpenCodes of either version share one home and one folder. */
async function openCodeWorld() {
  const holds = new Map();
  const model = await testModel(({ prompt, messages }) => {
    const last = prompt.split("\n").at(-1);
    const reply = messages.at(-1).role === "user" && REPLIES[last];
    return reply || { text: `Did: ${last}`, holdAfterText: holds.get(last) };
  });
  model.sideScript = ({ messages }) =>
    `On ${/Topic \w+/.exec(JSON.stringify(messages))?.[0] ?? "nothing"}, at a length that is cut`.repeat(2);
  const daemon = await daemonWorld({ config: { timing: { stallMs: STALL_MS } } });
  const { world } = daemon;
  await world.herdr.stop();
  const herdr = await RealHerdr.start({ home: world.home, env: world.env, session: "real" });
  world.defer(() => herdr.stop());
  const program = (version, env = {}) =>
    realAgent(version, { home: world.home, cwd: world.folder("app"), model, approvals: true, env });

  async function open(name, { version = "opencode-2", env = {}, args = [] } = {}) {
    const { pane_id } = await startRealAgent(herdr, { ...(await program(version, env)), args }, name);
    await until(async () => (await daemon.list()).some((agent) => agent.name === name));
    const read = async () => (await world.json(["agent", "read", name, "--all"])).agent;
    return {
      read,
      keyboard: new Keyboard(herdr, pane_id),
      // Herdr refuses a prompt until it has seen the last dialog close, which the log may show first.
      prompt: (text) => until(() => herdr.client.call("agent.prompt", { target: name, text })),
      shows: (...texts) =>
        expect.poll(async () => (await read()).messages.map(({ text }) => text), { timeout: 30_000 }).toEqual(texts),
    };
  }
  const hold = (prompt) => holds.set(prompt, new Hold()).get(prompt);
  const nextOutcome = (count) => until(async () => (await daemon.outcomes())[count]);
  return { ...daemon, program, open, hold, nextOutcome };
}

test("OpenCode 2 is listed, read and waited for, through approvals, a question, an interrupt, an error and a subagent", async () => {
  const { world, open, hold, nextOutcome, ...daemon } = await openCodeWorld();
  const pane = await open("coder");
  const listed = async () => (await world.json(["agent", "list", "--all"])).agents[0];
  expect((await listed()).history.binding.reason).toMatch(/^No history yet/);

  await pane.prompt("Run it");
  expect(await nextOutcome(0)).toMatchObject({ outcome: "blocked", text: expect.stringContaining("echo sum-") });
  expect(await listed()).toMatchObject({ state: "blocked", history: { turn: "waiting" } });
  const answer = hold("Run it");
  await pane.keyboard.answer(/Permission required/, "enter");
  await answer.reached;
  await until(async () => (await listed()).state === "working");
  const waiting = world.json(["agent", "wait", "coder", "--all"]);
  answer.release();
  expect(JSON.stringify(await waiting)).toContain("Did: Run it");
  await pane.shows("Run it", "Running.", expect.stringContaining("sum-42"), "Did: Run it");
  expect((await listed()).history).toMatchObject({ turn: "finished", model: "scripted", binding: { by: "process" } });

  await pane.prompt("Remove");
  await nextOutcome(2);
  await pane.keyboard.answer(/Permission required/, "esc");
  await nextOutcome(3);
  await pane.prompt("Ask");
  await nextOutcome(4);
  await pane.keyboard.answer(/esc dismiss/, "enter");
  await nextOutcome(5);

  const endless = hold("Go on");
  await pane.prompt("Go on");
  await endless.reached;
  await pane.keyboard.answer(/esc interrupt/, "esc", /again to interrupt/);
  await pane.keyboard.press("esc");
  await nextOutcome(6);

  await pane.prompt("Fail");
  await nextOutcome(7);
  await until(async () => (await listed()).state === "failed");
  expect((await listed()).history.failure).toBe("Scripted refusal");

  const subagent = hold("Find");
  await pane.prompt("Delegate");
  await pane.keyboard.waitFor(/Did: Delegate/);
  // Herdr shows the pane at rest for as long as the subagent runs.
  await sleep(2 * STALL_MS);
  expect(await listed()).toMatchObject({ state: "working", history: { activity: "subagent: Look" } });
  subagent.release();

  expect(await outcomesUpTo(daemon, "Did: </subagent>")).toEqual([
    "blocked: shell: echo sum-$((6*7))",
    "completed: Did: Run it",
    "blocked: shell: rm -rf build",
    expect.stringMatching(/^interrupted/),
    "blocked: Which colour? (Red)",
    "completed: Did: Ask",
    expect.stringMatching(/^interrupted/),
    "failed: Scripted refusal",
    "completed: Did: </subagent>",
  ]);
  await pane.prompt("/undo");
  await until(async () => (await pane.read()).messages.at(-1).text === "Fail");
  expect(await daemon.ask("daemon/skipped")).toEqual({
    skipped: [],
    unreadable: [],
    lost: { conversations: 0, messages: 0 },
  });
});

test("both versions run beside each other in one folder, and version 2 goes on with a session of version 1", async () => {
  const { world, program, open, ...daemon } = await openCodeWorld();
  expect((await world.own((await program("opencode")).run("Topic old")).finished).code).toBe(0);
  const one = await open("one", { version: "opencode" });
  const upgraded = await open("upgraded", { args: ["--continue"] });
  await upgraded.shows("Topic old", "Did: Topic old");
  // The shared server keeps the variables of the pane that started it, so this pane's own folder stays empty.
  const other = await open("other", { env: { XDG_DATA_HOME: world.folder("elsewhere") } });

  await Promise.all([one.prompt("Topic one"), upgraded.prompt("Topic new"), other.prompt("Topic other")]);
  await one.shows("Topic one", "Did: Topic one");
  await upgraded.shows("Topic old", "Did: Topic old", "Topic new", "Did: Topic new");
  await other.shows("Topic other", "Did: Topic other");
  await until(async () => (await daemon.outcomes()).length >= 3);
  expect((await daemon.outcomes()).map(({ agent, text }) => `${agent.name} ${text}`).sort()).toEqual([
    "one Did: Topic one",
    "other Did: Topic other",
    "upgraded Did: Topic new",
  ]);

  await other.prompt("/new");
  await other.shows();
  await other.prompt("Topic fresh");
  await other.shows("Topic fresh", "Did: Topic fresh");
});
