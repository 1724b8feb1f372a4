import { renameSync } from "node:fs";
import { until } from "@shepherd/simulator";
import { expect, test } from "vitest";
import { daemonWorld, outcomesUpTo } from "./daemon-world.ts";

test("an agent keeps its id through a move, a handoff and a restart, and none of them ends its turn", async () => {
  const daemon = await daemonWorld();
  const { world } = daemon;
  const agent = await daemon.add({ kind: "claude" });
  const env = world.envOf(agent.pane);
  const { id } = await daemon.row(agent.pane);
  agent.prompt("A long job");

  agent.pane.move({ workspace: "new" });
  await until(async () => (await daemon.row(agent.pane)).paneId === agent.pane.id);
  await world.herdr.handoff();
  expect((await until(() => daemon.row(agent.pane))).id).toBe(id);
  await world.json(["daemon", "restart"]);

  // The pane's variables name a pane and a workspace that Herdr has forgotten.
  expect((await world.json(["agent", "list"], { env })).agents).toMatchObject([{ id, paneId: agent.pane.id }]);
  agent.answer("Done");
  expect(await outcomesUpTo(daemon, "Done")).toEqual(["completed: Done"]);
});

test("a new server's first, empty list ends no agent, even before the old server has hung up", async () => {
  const daemon = await daemonWorld();
  const { herdr } = daemon.world;
  const empty = await daemon.world.addSession({ session: "empty" });
  const agent = await daemon.add({ kind: "claude" });
  const { id } = await daemon.row(agent.pane);
  const relist = () => daemon.ask("agent/mark", { targets: [id] });

  renameSync(herdr.socketPath, `${herdr.socketPath}.old`);
  renameSync(empty.socketPath, herdr.socketPath);
  await until(async () => (await relist()) && !(await daemon.row(agent.pane)));
  renameSync(herdr.socketPath, empty.socketPath);
  renameSync(`${herdr.socketPath}.old`, herdr.socketPath);
  await relist();
  expect((await until(() => daemon.row(agent.pane))).id).toBe(id);
});

test("sessions come and go, and an ended agent stays readable by its id", async () => {
  const daemon = await daemonWorld();
  const herdr = await daemon.world.addSession({ session: "api" });
  const agent = await daemon.add({ kind: "pi", herdr });
  const { id, herdrSessionName } = await daemon.row(agent.pane);
  expect(herdrSessionName).toBe("api");
  agent.prompt("Work").tool("ls", "a", { say: "Nearly there" });

  await herdr.kill();
  await until(async () => (await daemon.list()).length === 0);
  expect(await outcomesUpTo(daemon, "Nearly there")).toEqual(["exited: Nearly there"]);
  const { agent: ended } = await daemon.world.json(["agent", "read", id]);
  expect(ended.messages.map((message) => message.text)).toEqual(["Work", "Nearly there", "a"]);
});

test("another agent in the same terminal has a new id and none of the first one's history", async () => {
  const daemon = await daemonWorld();
  const first = await daemon.add({ kind: "claude", history: (past) => past.turn("Secret", "First agent") });
  const { id } = await daemon.row(first.pane);
  first.pane.release();
  first.pane.startAgent({ kind: "codex" });
  await until(async () => (await daemon.row(first.pane))?.agent === "codex");
  const second = await daemon.row(first.pane);
  expect(second.id).not.toBe(id);
  expect(second.history).toMatchObject({ lastAssistantMessage: null, messageCount: 0 });
});

test("after /clear the new log is shown, and refs still lead into the old one", async () => {
  const daemon = await daemonWorld();
  const agent = await daemon.add({ kind: "claude" });
  agent.turn("One", "Before");
  await outcomesUpTo(daemon, "Before");
  agent.newSession().turn("Two", "After");
  expect(await outcomesUpTo(daemon, "After")).toEqual(["completed: Before", "completed: After"]);
  const [before] = await daemon.outcomes();
  const texts = async (request) => (await daemon.ask("agent/read", request)).agent.messages.map(({ text }) => text);
  expect(await texts({ target: before.agent.id })).toEqual(["Two", "After"]);
  expect(await texts({ target: before.ref })).toEqual(["One", "Before"]);
});

test("a command that Codex runs is placed by its thread, not by the variables of the first pane", async () => {
  const daemon = await daemonWorld();
  const first = await daemon.add({ kind: "codex", history: (past) => past.turn("a", "b") });
  const second = await daemon.add({ kind: "codex", workspace: "new", history: (past) => past.turn("c", "d") });
  const env = { CODEX_THREAD_ID: second.sessionId };
  const { agents } = await daemon.world.json(["agent", "list"], { from: first, env });
  expect(agents.map((agent) => agent.paneId)).toEqual([second.pane.id]);
});

test("ended agents and their outcomes expire, but for what an inbox has not acknowledged", async () => {
  const daemon = await daemonWorld({ config: { retentionDays: 1e-9 } });
  const agent = await daemon.add({ kind: "pi" });
  const { id } = await daemon.row(agent.pane);
  agent.turn("One", "Read").turn("Two", "Unread");
  await outcomesUpTo(daemon, "Unread");
  await daemon.ask("inbox", { as: "test", ack: (await daemon.outcomes())[0].id });
  agent.pane.close();
  await until(async () => (await daemon.ask("agent/get", { target: id })).agent.endedAt);

  await daemon.world.json(["daemon", "restart"]);
  await expect(daemon.ask("agent/get", { target: id, scope: { all: true } })).rejects.toThrow(/No agent/);
  expect((await daemon.ask("inbox", { as: "new", scope: { all: true } })).outcomes).toMatchObject([{ text: "Unread" }]);
});
