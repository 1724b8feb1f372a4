import { setTimeout as sleep } from "node:timers/promises";
import { KINDS, until } from "@shepherd/simulator";
import { describe, expect, test } from "vitest";
import { daemonWorld, outcomesUpTo } from "./daemon-world.ts";

describe.each(KINDS)("%s", (kind) => {
  test("gives one outcome a turn, with that turn's own words, however early Herdr is", async () => {
    const daemon = await daemonWorld();
    const agent = await daemon.add({ kind, history: (past) => past.turn("Old task", "Old answer") });

    agent.turn("Quicker than any poll", "First");
    await outcomesUpTo(daemon, "First");

    agent.autoStatus = false;
    agent.prompt("Herdr will be early").tool("ls", "a b", { say: "Looking." }).steer("Also this");
    await daemon.show(agent.pane, "working");
    await daemon.show(agent.pane, "idle");
    await daemon.show(agent.pane, "working");
    await daemon.show(agent.pane, "done");
    agent.answer("Second");
    await outcomesUpTo(daemon, "Second");
    await daemon.show(agent.pane, "idle");

    agent.prompt("Herdr will lose track");
    await daemon.show(agent.pane, "working");
    agent.apiError("Overloaded", { retried: true }).answer("Third");
    await daemon.show(agent.pane, "unknown");

    expect(await outcomesUpTo(daemon, "Third")).toEqual(["completed: First", "completed: Second", "completed: Third"]);
    const last = (await daemon.outcomes()).at(-1);
    const { agent: read } = await daemon.ask("agent/read", { target: last.ref, limit: 1, full: true });
    expect(read.messages).toMatchObject([{ role: "assistant", text: "Third" }]);
    expect(read.lastOutcome).toMatchObject({ id: last.id, confirmed: true });
  });

  test("tells blocked, interrupted, failed and exited apart, and says nothing of a fork's past", async () => {
    const daemon = await daemonWorld();
    const agent = await daemon.add({ kind });
    const count = (n) => until(async () => (await daemon.outcomes()).length >= n);

    agent.prompt("Clean up").requestApproval("rm -rf build");
    await count(1);
    expect((await daemon.row(agent.pane)).history).toMatchObject({
      turn: "waiting",
      activity: expect.stringContaining("rm -rf build"),
    });
    agent.toolResult("").answer("Cleaned");
    await count(2);
    agent.prompt("Go on").interrupt("Half an ans");
    await count(3);
    agent.prompt("Again").apiError("Bad request");
    await count(4);
    // Nothing names Gemini's new session, so it is found only once the agent is seen to work in it.
    agent.fork().prompt("In the fork");
    await until(async () => (await daemon.row(agent.pane)).history.sessionId === agent.sessionId);
    agent.tool("ls", "a", { say: "Last words" });
    agent.pane.close();
    await count(5);

    expect(await daemon.outcomes()).toMatchObject([
      { outcome: "blocked", text: expect.stringContaining("rm -rf build") },
      { outcome: "completed", text: "Cleaned" },
      { outcome: "interrupted" },
      { outcome: "failed", text: expect.stringContaining("Bad request") },
      { outcome: "exited", text: "Last words", agent: { endedAt: expect.any(String) } },
    ]);
  });

  test("gives the turns that ended while the daemon was down, once", async () => {
    const daemon = await daemonWorld();
    const agent = await daemon.add({ kind });
    agent.turn("One", "Before");
    await outcomesUpTo(daemon, "Before");
    const { id } = await daemon.row(agent.pane);

    await daemon.killDaemon();
    agent.turn("Two", "During").turn("Three", "During too");
    await daemon.world.json(["daemon", "start"]);

    const expected = ["completed: Before", "completed: During", "completed: During too"];
    expect(await outcomesUpTo(daemon, "During too")).toEqual(expected);
    expect((await daemon.row(agent.pane)).id).toBe(id);
  });
});

test("an explicit end counts though Herdr sticks at working, and an open turn at rest stalls once", async () => {
  const daemon = await daemonWorld({ config: { timing: { quietEndMs: 200, stallMs: 300 } } });
  const agent = await daemon.add({ kind: "claude" });
  agent.autoStatus = false;
  await daemon.show(agent.pane, "working");
  agent.turn("Go", "Done");
  await outcomesUpTo(daemon, "Done");

  agent.prompt("Next").toolCall("sleep 1000");
  await daemon.show(agent.pane, "idle");
  await until(async () => (await daemon.outcomes()).length === 2);
  agent.toolResult("").answer("Late");
  expect(await outcomesUpTo(daemon, "Late")).toEqual([
    "completed: Done",
    "stalled: Bash: sleep 1000",
    "completed: Late",
  ]);
});

describe.each(["0.7.0", "0.8", "0.9"])("Herdr %s", (version) => {
  test("with no log, a transition alone gives an unconfirmed outcome, also one that no list showed", async () => {
    const daemon = await daemonWorld({ version });
    const { herdr } = daemon.world;
    const pane = herdr.addAgent({ kind: "amp" });
    const subscribed = () => herdr.requests.some((request) => JSON.stringify(request).includes("agent_status_changed"));
    await until(async () => (await daemon.row(pane)) && subscribed());

    pane.setStatus("working");
    pane.setStatus("done");
    await until(async () => (await daemon.outcomes()).length > 0);
    await daemon.show(pane, "idle");
    await daemon.show(pane, "working");
    pane.exit();

    await until(async () => (await daemon.outcomes()).length > 1);
    expect(await daemon.outcomes()).toMatchObject([
      { outcome: "completed", confirmed: false, text: null, ref: null },
      { outcome: "exited", confirmed: false, text: null },
    ]);
  });

  test("replayed, dropped and lost events neither add nor hide an outcome", async () => {
    const daemon = await daemonWorld({ version });
    const { herdr } = daemon.world;
    const agent = await daemon.add({ kind: "codex" });
    agent.turn("One", "First");
    await outcomesUpTo(daemon, "First");

    herdr.dropConnections();
    agent.turn("Between two subscriptions", "Second");
    await outcomesUpTo(daemon, "Second");
    for (let burst = 0; burst < 300; burst++) herdr.addPane().close();
    herdr.fault = "drop-events";
    agent.turn("Unannounced", "Third");

    expect(await outcomesUpTo(daemon, "Third")).toEqual(["completed: First", "completed: Second", "completed: Third"]);
  });
});

test("a wait takes the next outcome of a working agent, and the latest of one at rest", async () => {
  const daemon = await daemonWorld();
  const agent = await daemon.add({ kind: "pi", name: "worker" });
  const mark = async (after) =>
    (await daemon.ask("agent/mark", { scope: { all: true }, targets: ["worker"], after })).marks;
  const wait = async (marks) => (await daemon.ask("agent/wait", { marks })).outcomes[0];

  agent.turn("One", "First");
  const first = await wait(await mark());
  expect(first.text).toBe("First");
  expect((await wait(await mark())).id).toBe(first.id);

  agent.prompt("Two");
  const marks = await mark();
  agent.answer("Second");
  const second = await wait(marks);
  expect(second.text).toBe("Second");

  const hopeless = wait(await mark(second.id));
  agent.pane.release();
  await expect(hopeless).rejects.toMatchObject({ code: "agent_ended" });
});

test("a Gemini whose work Herdr does not show yet is not done while its title shows work", async () => {
  const daemon = await daemonWorld();
  const agent = await daemon.add({ kind: "gemini" });
  agent.autoStatus = false;
  agent.pane.setTitle("✦  Working… (app)");
  await daemon.show(agent.pane, "unknown");
  agent.turn("Go", "Done");
  await until(async () => (await daemon.row(agent.pane)).history.turn === "finished");
  await sleep(1300);
  expect(await daemon.outcomes()).toEqual([]);
  agent.pane.setTitle("◇  Ready (app)");
  expect(await outcomesUpTo(daemon, "Done")).toEqual(["completed: Done"]);
});
