import { setTimeout as sleep } from "node:timers/promises";
import { Mailbox } from "@shepherd/launcher-core/storage";
import { type PaneAgent, until } from "@shepherd/simulator";
import { signalIfSame } from "@shepherd/system/processes/signals";
import { expect, test } from "vitest";
import { pendingRequests } from "../../launcher-core/src/store/requests.ts";
import { noticeSource } from "../src/pi/results.ts";
import { scriptedLauncher, shareDaemon } from "./support/scripted.ts";

shareDaemon();

test("a kept specialist takes its next task in the same pane, and is refused while busy unless steered", async () => {
  const { json, launches, reached } = await scriptedLauncher();
  const first = await json("run", "One", "--name", "expert", "--keep", "--wait");
  const second = await json("send", "expert", "Two", "--wait");
  expect(second.run).toMatchObject({ follows: first.run.id, pane: "open", result: { text: "Answer to: Two" } });

  await json("send", "expert", "hold on");
  await reached("expert", "working");
  expect((await json("send", "expert", "Four")).error.code).toBe("agent_busy");
  expect((await json("send", "expert", "Four", "--steer", "--wait")).run.result.text).toBe("Answer to: Four");
  expect(launches.map(({ pane }) => pane.prompts)).toEqual([["One", "Two", "hold on", "Four"]]);

  const { runs } = await json("list", "--history");
  expect(runs.map(({ state }) => state)).toEqual(["done", "done", "done"]);
  expect((await json("list")).runs).toHaveLength(1);
  expect(launches[0].pane.tokens.shepherd_parent).toBe("lead");
});

test("a kept child takes its next task though Herdr shows its last turn late", async () => {
  const { json, launches } = await scriptedLauncher();
  await json("run", "One", "--name", "expert", "--keep", "--wait");
  const [{ pane }] = launches;
  pane.setStatus("working");
  const sent = json("send", "expert", "Two", "--wait");
  await sleep(1500);
  pane.setStatus("idle");
  expect((await sent).run.result.text).toBe("Answer to: Two");
});

test("an ended child is resumed with its saved settings", async () => {
  const { json, launches, configure } = await scriptedLauncher();
  configure({ profiles: { work: { kind: "codex", model: "big", env: { CODEX_HOME: "~/.codex-work" } } } });
  await json("run", "One", "--name", "expert", "--profiles", "work", "--thinking", "high", "--wait");
  configure({});
  expect((await json("send", "expert", "Two", "--wait")).run.result.text).toBe("Answer to: Two");
  const [first, second] = launches;
  expect(second.args.slice(0, 2)).toEqual(["resume", first.agent.sessionId]);
  expect(second.args).toEqual(expect.arrayContaining(["big", 'model_reasoning_effort="high"', "--no-daemon"]));
  expect(second.pane.env.CODEX_HOME).toBe(`${second.pane.env.HOME}/.codex-work`);
});

test("a child that asks for help is not done when its turn ends, and goes on with the answer", async () => {
  const { json, as, working, reached } = await scriptedLauncher();
  expect((await json("send", "parent", "Anyone?")).error.code).toBe("no_parent");
  const child = await working("coder");
  expect((await as(child).json("send", "parent", "Which licence?")).exit).toBe(0);
  child.answer("I have asked.");
  await reached("coder", (run) => run.result);
  const asked = await json("wait", "coder");
  expect(asked).toMatchObject({ exit: 3, runs: [{ attention: { kind: "help", text: "Which licence?" } }] });
  const { run } = await json("send", "coder", "MIT", "--wait");
  expect(run).toMatchObject({ id: asked.runs[0].id, state: "done", result: { text: "Answer to: MIT" } });
  expect((await json("wait")).runs).toEqual([]);
});

test("a child with no shell asks for help in its final message", async () => {
  const { json, script } = await scriptedLauncher();
  script.reply = (agent, prompt) => agent.answer(prompt === "MIT" ? "Added MIT" : "ASK PARENT: Which licence?");
  const asked = await json("run", "Add a licence", "--name", "coder", "--wait");
  expect(asked).toMatchObject({ exit: 3, run: { attention: { kind: "help", text: "Which licence?" } } });
  expect((await json("send", "coder", "MIT", "--wait")).run.result.text).toBe("Added MIT");
});

test("a child is done only after its own children, whose results it is handed", async () => {
  const { json, working, reached, script } = await scriptedLauncher();
  const child = await working("manager");
  const grandchild = await working("worker", [], child);
  expect(grandchild.pane.env.SHEPHERD_LAUNCH_DEPTH).toBe("2");
  child.answer("I have delegated it.");
  await reached("manager", "waiting");
  script.reply = (agent, prompt) => agent.answer(prompt.includes("It is 42") ? "The worker says 42" : "No news");
  grandchild.answer("It is 42");
  expect((await json("wait")).runs).toMatchObject([{ name: "manager", result: { text: "The worker says 42" } }]);
});

test("children reach only their own group, and mains reach other mains", async () => {
  const { json, as, world, working } = await scriptedLauncher();
  const other = world.addAgent({ kind: "codex", name: "other" });
  other.pane.onPrompt = (text) => other.turn(text, "Noted");
  const [mine, , theirs] = await Promise.all([working("mine"), working("sibling"), working("theirs", [], other)]);
  const peersOf = async (caller) => (await caller.json("list", "--peers")).peers.map(({ name }) => name).sort();
  expect(await peersOf({ json })).toEqual(["other"]);
  expect(await peersOf(as(mine))).toEqual(["lead", "sibling"]);

  const refused = await Promise.all([
    as(mine).json("send", "other", "Hello"),
    as(mine).json("show", "theirs"),
    json("send", "theirs", "Hello", "--steer"),
    json("send", theirs.pane.id, "Hello", "--steer"),
    json("stop", "theirs"),
  ]);
  expect(refused.map(({ error }) => error.code)).toEqual(Array(5).fill("run_not_found"));
  expect((await as(mine).json("stop", "sibling")).error.code).toBe("not_parent");

  other.turn("Explain", `${"Long. ".repeat(1000)}End.`);
  expect((await json("show", "other")).answer.text).toHaveLength(6004);
  expect(other.pane.prompts).toEqual([]);
  expect(await json("send", "other", "I am done with the schema")).toMatchObject({ delivered: true });
  expect(other.pane.prompts).toEqual(["Message from the agent lead:\nI am done with the schema"]);
});

test("a sibling's note reaches one that is busy or still starting, once, but not one that waits for an answer", async () => {
  const { json, as, working, script, start, launches, reached } = await scriptedLauncher();
  const [writer, reader] = await Promise.all([working("writer"), working("reader")]);
  script.reply = () => {};
  script.launch = () => {};
  await json("run", "Later task", "--name", "late");
  for (const name of ["reader", "late"]) expect((await as(writer).json("send", name, "Port is 8080")).exit).toBe(0);
  const late = start(await until(() => launches[2]));
  for (const name of ["reader", "late"]) await reached(name, ({ prompts }) => prompts[1].deliveredAt);
  const note = expect.stringMatching(/^Message from the agent writer:\nPort is 8080\n\nThat is only a note/);
  expect([reader.pane.prompts, late.pane.prompts]).toEqual([
    ["hold on", note],
    ["Later task", note],
  ]);
  reader.answer("Whole result");
  expect((await json("wait", "reader")).runs).toMatchObject([{ handDriven: false, result: { text: "Whole result" } }]);

  await as(late).json("send", "parent", "Which host?");
  expect((await as(writer).json("send", "late", "Hello")).error.code).toBe("agent_blocked");
});

test("in Pi, a notice's advice names the tool, and what the child wrote stays as it is", async () => {
  const { as, working, reached, world } = await scriptedLauncher();
  const question = "Is it `shepherd-launch send asker TEXT` or shepherd-launch list --check?";
  await as(await working("asker")).json("send", "parent", question);
  const notices = new Mailbox(world.shepherdHome, (await reached("asker", "blocked")).parent).unread();
  expect(noticeSource({ notices }).pending()[0].text).toContain(
    `It asks for help; answer with the \`message\` tool, to asker:\n${question}`,
  );
});

test("a note is refused where the reply to it would become the result", async () => {
  const { json, as, working, script, reached } = await scriptedLauncher();
  const writer = as(await working("writer"));
  await json("run", "Work", "--name", "checked", "--check", "sleep 60");
  await reached("checked", "checking");
  script.launch = () => {};
  await json("run", "--name", "pair");
  for (const name of ["checked", "pair"])
    expect((await writer.json("send", name, "Port is 8080")).error?.code).toBe("agent_busy");
  await json("stop", "checked");
});

test("notes from two senders each arrive once, also across a change of supervisor", async () => {
  const { json, as, working, script, reached, supervisorOf } = await scriptedLauncher();
  const [one, two, reader] = await Promise.all([working("one"), working("two"), working("reader")]);
  script.reply = () => {};
  const note = async (from: PaneAgent) => (await as(from).json("send", "reader", "Port is 8080")).exit;
  expect(await Promise.all([note(one), note(two), note(one)])).toEqual([0, 0, 0]);
  signalIfSame(supervisorOf(await reached("reader", () => reader.pane.prompts.length > 1)), "SIGKILL");
  expect(await note(two)).toBe(0);
  await reached("reader", ({ prompts }) => prompts[4].deliveredAt);
  reader.answer("Whole result");
  expect((await json("wait", "reader")).runs).toMatchObject([{ handDriven: false, result: { text: "Whole result" } }]);
  const senders = reader.pane.prompts.slice(1).map((text) => /agent (\w+)/.exec(text)?.[1]);
  expect(senders.sort()).toEqual(["one", "one", "two", "two"]);
});

test("a note that never reached a busy child is typed again after its turn, and does not fail its run", async () => {
  const { json, as, working, configure, reached } = await scriptedLauncher();
  configure({ limits: { startup: "6s" } });
  const [writer, reader] = await Promise.all([working("writer"), working("reader")]);
  // The same as a supervisor that dies between recording a paste and making it.
  const { onPrompt } = reader.pane;
  reader.pane.onPrompt = () => {
    reader.pane.onPrompt = onPrompt;
  };
  await as(writer).json("send", "reader", "Port is 8080");
  await reached("reader", () => reader.pane.prompts.length > 1);
  reader.answer("Result without the port");
  const [run] = (await json("wait", "reader")).runs;
  expect(run).toMatchObject({ state: "done", result: { text: expect.stringContaining("Port is 8080") } });
  expect(reader.written.filter(({ role }) => role === "user")).toHaveLength(2);
});

test("a note that crosses a question for the parent is refused, and the question stands", async () => {
  const { json, as, working, reached, supervisorOf } = await scriptedLauncher();
  const [writer, reader] = await Promise.all([working("writer"), working("reader")]);
  const run = await reached("reader", "working");
  const supervisor = supervisorOf(run);
  signalIfSame(supervisor, "SIGSTOP");
  const asked = as(reader).json("send", "parent", "Which host?");
  await until(() => pendingRequests(run).length === 1);
  const noted = as(writer).json("send", "reader", "Port is 8080");
  await until(() => pendingRequests(run).length === 2);
  signalIfSame(supervisor, "SIGCONT");
  expect([(await asked).exit, (await noted).error?.code]).toEqual([0, "agent_blocked"]);
  expect((await json("wait", "reader")).runs).toMatchObject([
    { attention: { text: "Which host?" }, prompts: [{ why: "task" }] },
  ]);
});

test("a launch with no task is kept for a person, and a pane that they close is noticed", async () => {
  const { json, launches } = await scriptedLauncher();
  expect((await json("run", "--name", "pair", "--wait")).run).toMatchObject({ state: "ready", pane: "open" });
  launches[0].agent.turn("Hello", "Hello yourself");
  expect((await json("show", "pair")).answer.text).toBe("Hello yourself");
  launches[0].pane.close();
  await until(async () => (await json("list")).runs[0].pane === "closed");
});

test("a prompt that reaches the log joined to other text is not delivered, and not sent again", async () => {
  const { json, launches, world } = await scriptedLauncher();
  await json("run", "One", "--name", "kept", "--keep", "--wait");
  const [{ pane, agent }] = launches;
  pane.onPrompt = (text) => agent.turn(`half typed${text}`, "Did both");
  const { run } = await json("send", "kept", "Two", "--wait");
  expect(run).toMatchObject({ state: "failed", failure: { cause: "uncertain" }, prompts: [{ deliveredAt: null }] });
  expect(run.failure.text).toContain("joined to text");
  expect(pane.prompts).toEqual(["One", "Two"]);

  const peer = world.addAgent({ kind: "claude", name: "other" });
  peer.pane.setScreen(["─".repeat(40), "❯ half typed", "─".repeat(40), "  footer"].join("\n"));
  await until(async () => (await json("list", "--peers")).peers.length > 0);
  expect((await json("send", "other", "Hello")).error.code).toBe("agent_blocked");
  expect(peer.pane.prompts).toEqual([]);
});
