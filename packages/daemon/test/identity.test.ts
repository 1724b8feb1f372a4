import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { ScriptedAgent, until } from "@shepherd/simulator";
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

  const callerOf = (sessionId) => ({ socketPath: daemon.world.herdr.socketPath, paneId: first.pane.id, sessionId });
  const paneOf = async (sessionId) => (await daemon.ask("agent/self", { caller: callerOf(sessionId) })).agent?.paneId;
  const [headless, subagent] = [1, 2].map(() => {
    const thread = new ScriptedAgent({ kind: "codex", home: daemon.world.home, cwd: daemon.world.folder("other") });
    daemon.world.defer(() => thread.close());
    return thread.turn("e", "f");
  });
  const parent = `"parent_thread_id":"${second.sessionId}","thread_source":"subagent"`;
  writeFileSync(subagent.logPath, readFileSync(subagent.logPath, "utf8").replace('"thread_source":"user"', parent));
  second.prompt("Delegate").use({ name: "spawn_agent", input: { message: "Look" } });
  second.toolResult(JSON.stringify({ agent_id: subagent.sessionId }));
  expect(await paneOf(subagent.sessionId)).toBe(second.pane.id);
  // A thread that no pane holds is neither that of a pane at work nor that of one which has not begun.
  const unbound = daemon.world.herdr.addAgent({ kind: "codex", cwd: daemon.world.folder("unbound") });
  await until(() => daemon.row(unbound));
  expect(await paneOf(headless.sessionId)).toBe(first.pane.id);

  first.prompt("Run it");
  await daemon.show(unbound, "working");
  await expect(daemon.ask("inbox", { scope: { caller: callerOf(headless.sessionId) } })).rejects.toMatchObject({
    code: "scope_required",
  });
  first.answer("Done");
  expect(await paneOf(headless.sessionId)).toBe(unbound.id);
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
