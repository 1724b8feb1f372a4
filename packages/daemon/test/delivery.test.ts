import { KINDS, until } from "@shepherd/simulator";
import { expect, test } from "vitest";
import { daemonWorld, outcomesUpTo } from "./daemon-world.ts";

const scope = { all: true };

test("the command that starts the daemon finds the turns that ended while it was down", async () => {
  const daemon = await daemonWorld();
  const agents = [];
  for (const kind of KINDS) agents.push(await daemon.add({ kind, history: (past) => past.turn("Old", "Past") }));
  const unread = daemon.world.herdr.addAgent({ kind: "amp" });
  await until(() => daemon.row(unread));
  await daemon.world.json(["daemon", "stop"]);

  for (const agent of agents) agent.turn("Go", agent.kind);
  unread.setStatus("working");
  unread.setStatus("idle");

  const { outcomes } = await daemon.world.json(["inbox", "--as", "script", "--all"]);
  expect(Object.fromEntries(outcomes.map(({ agent, text }) => [agent.agent, text]))).toEqual({
    ...Object.fromEntries(KINDS.map((kind) => [kind, kind])),
    amp: null,
  });
});

test("`idle` turning `done` is a turn, on a Herdr that neither counts changes nor tells of them", async () => {
  const daemon = await daemonWorld({ version: "0.7.0" });
  const { herdr } = daemon.world;
  herdr.fault = "drop-events";
  const pane = herdr.addAgent({ kind: "amp" });
  await until(() => daemon.row(pane));
  pane.setStatus("working");
  pane.setStatus("done");
  await until(async () => (await daemon.outcomes()).length > 0);
  expect(await daemon.outcomes()).toMatchObject([{ outcome: "completed", confirmed: false }]);
});

test("a wait does not take the last turn's answer when Herdr's event or the log is late", async () => {
  const daemon = await daemonWorld();
  const agent = await daemon.add({ kind: "claude", name: "worker" });
  const mark = () => daemon.ask("agent/mark", { scope, targets: ["worker"] });
  const answerOf = async (marked) => (await daemon.ask("agent/wait", await marked)).outcomes[0].text;
  agent.turn("One", "First");
  await outcomesUpTo(daemon, "First");
  agent.autoStatus = false;

  daemon.world.herdr.fault = "drop-events";
  agent.pane.setStatus("working");
  const beforeTheEvent = await mark();
  agent.turn("Two", "Second").pane.setStatus("idle");
  expect(await answerOf(beforeTheEvent)).toBe("Second");

  agent.pane.setStatus("working");
  agent.pane.setStatus("idle");
  const beforeTheLog = mark();
  await daemon.list();
  agent.turn("Three", "Third");
  expect(await answerOf(beforeTheLog)).toBe("Third");

  // Work that never reaches the log leaves the latest outcome standing.
  await daemon.show(agent.pane, "working");
  await daemon.show(agent.pane, "idle");
  expect(await answerOf(mark())).toBe("Third");
});

test("a quick turn that the log shows before Herdr does is not taken for the start of another", async () => {
  const daemon = await daemonWorld();
  const agent = await daemon.add({ kind: "claude", name: "worker", history: (past) => past.turn("Old", "Past") });
  daemon.world.herdr.fault = "drop-events";
  for (const answer of ["First", "Second", "Third"]) {
    agent.turn("Go", answer);
    await outcomesUpTo(daemon, answer);
    const marked = await daemon.ask("agent/mark", { scope, targets: ["worker"] });
    expect((await daemon.ask("agent/wait", { ...marked, now: true })).outcomes).toMatchObject([{ text: answer }]);
  }
});

test("a watch tells each message once, through a handoff, a fork and the agent's exit", async () => {
  const daemon = await daemonWorld();
  const agent = await daemon.add({ kind: "claude", history: (past) => past.turn("Old", "Past") });
  const { events } = daemon.open("watch", { scope });
  await until(() => events.length > 0);
  agent.turn("One", "First");
  await outcomesUpTo(daemon, "First");

  await daemon.world.herdr.handoff();
  await until(() => daemon.row(agent.pane));
  agent.fork();
  await until(async () => (await daemon.row(agent.pane)).history.sessionId === agent.sessionId);
  agent.turn("Two", "Second").pane.close();

  await until(() => events.some(({ type, text }) => type === "outcome" && text === "Second"));
  const messages = events.filter(({ type }) => type === "message");
  expect(messages.map(({ text }) => text)).toEqual(["One", "First", "Two", "Second"]);
});

test("no list has an agent whose log is bound but has not been read", async () => {
  const daemon = await daemonWorld();
  for (const kind of KINDS) {
    const { pane } = daemon.world.addAgent({ kind, history: (past) => past.turn("Old", "Past") });
    let row = await daemon.row(pane);
    // There is no pause, since the first read takes only a moment.
    while (!row?.history.source) row = await daemon.row(pane);
    expect(row.history.lastAssistantMessage?.text, kind).toBe("Past");
  }
});

test("a Codex log that appears under an earlier day's date is found, and a read looks for it first", async () => {
  const daemon = await daemonWorld();
  let lag = 5 * 86_400_000;
  const patient = await daemon.add({ kind: "codex", now: () => Date.now() - lag });
  lag = 0;
  patient.turn("Days later", "Found");
  expect(await outcomesUpTo(daemon, "Found")).toEqual(["completed: Found"]);

  const prompt = await daemon.add({ kind: "codex" });
  prompt.autoStatus = false;
  prompt.turn("At once", "Read");
  const { agent } = await daemon.ask("agent/read", { scope, target: prompt.pane.id });
  expect(agent.messages.map(({ text }) => text)).toEqual(["At once", "Read"]);
});
