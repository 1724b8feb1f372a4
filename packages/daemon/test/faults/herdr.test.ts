import { until } from "@shepherd/simulator";
import { testWorld } from "@shepherd/simulator/testing";
import { expect, test } from "vitest";
import { standIns } from "../binding/stand-ins.ts";
import { outcomesUpTo } from "../daemon-world.ts";
import { IS_LONG, Workload } from "./workload.ts";

test.each(IS_LONG ? ["0.8", "0.9"] : ["0.9"])(
  "Herdr %s hangs, talks nonsense, drops events and is handed off, and nothing is lost",
  async (version) => {
    const work = await Workload.start({ version });
    const { herdr } = work.world;
    const ids = async () => (await work.world.json(["agent", "list", "--all"])).agents.map(({ id }) => id);
    const before = await ids();

    for (const fault of ["hang", "nonsense", "drop-events"]) {
      herdr.fault = fault;
      await work.steps(20);
      if (fault !== "drop-events") await until(async () => (await work.ask("daemon/status")).sessions[0].error);
      expect(await ids(), fault).toEqual(before);
      await work.expectMessages(work.world.agents[0]);
      herdr.fault = undefined;
      await work.steps(10);
    }
    herdr.dropConnections();
    await work.steps(10);
    await Promise.all([herdr.handoff(), work.steps(20)]);
    await work.expectNothingLostOrDoubled();
    expect(await ids()).toEqual(before);
  },
);

test("when Herdr is killed, a turn that had ended completes, an open one exits, and both stay readable", async () => {
  const work = await Workload.start();
  const { herdr, agents } = work.world;
  const [finished, working] = agents;
  const listed = (await work.ask("agent/list", { scope: { all: true } })).agents;
  finished.turn("Quick", "Done just in time");
  working.prompt("Slow").toolCall("make", { say: "Last words" });
  await herdr.kill();

  await until(() => work.collect().then(() => work.delivered.size >= 2));
  await until(async () => (await work.ask("agent/get", { target: listed[0].id })).agent.endedAt);
  const outcomes = [...work.delivered.values()].map(({ outcome, text }) => `${outcome}: ${text}`);
  expect(outcomes.sort()).toEqual(["completed: Done just in time", "exited: Last words"]);
  await work.expectMessages(finished, listed[0].id);

  await herdr.restart();
  work.world.addAgent({ kind: "pi", name: "newcomer" });
  await until(async () =>
    (await work.ask("agent/list", { scope: { all: true } })).agents.some(({ name }) => name === "newcomer"),
  );
});

test("while Herdr hangs, a restarted daemon lists the agents that it knew, and one that dies has exited, once", async () => {
  const daemon = await standIns();
  const { world } = daemon;
  const [doomed, other] = [daemon.log("claude"), await daemon.add({ kind: "codex", name: "other" })];
  const pane = await daemon.start("claude", { session: doomed.agentSession });
  await daemon.show(pane.pane, "working");
  doomed.prompt("Slow").toolCall("make", { say: "Last words" });
  await pane.waitFor(({ activity }) => activity);

  world.herdr.fault = "hang";
  await world.json(["daemon", "restart"]);
  const listed = await world.json(["agent", "list"], { from: other });
  expect(listed).toMatchObject({ agents: [{ state: "idle" }, { state: "working" }], unresponsive: ["default"] });
  expect((await world.shepherd(["agent", "list", "--all"])).stdout).toContain("Herdr does not answer");
  await pane.child.stop();
  await outcomesUpTo(daemon, "Last words");

  // Herdr comes back with its old view of the pane.
  world.herdr.fault = undefined;
  await until(async () => !(await world.json(["agent", "list", "--all"])).unresponsive);
  expect(await daemon.list()).toMatchObject([{ name: "other" }]);
  pane.pane.exit();
  other.turn("Go", "Done");
  expect(await outcomesUpTo(daemon, "Done")).toEqual(["exited: Last words", "completed: Done"]);
});

test("a first daemon that finds Herdr hanging does not say that no agents run", async () => {
  const world = await testWorld();
  world.addAgent({ kind: "codex" });
  world.herdr.fault = "hang";
  for (const command of [["list"], ["get", "codex"]]) {
    const { code, stdout } = await world.shepherd(["agent", ...command, "--all", "--json"]);
    expect([code, JSON.parse(stdout).error.code]).toEqual([1, "herdr_unresponsive"]);
  }
  world.herdr.fault = undefined;
  expect((await until(() => world.json(["agent", "get", "codex", "--all"]))).agent.state).toBe("idle");
});
