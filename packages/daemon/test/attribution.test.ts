import { until } from "@shepherd/simulator";
import { expect, test } from "vitest";
import { daemonWorld, outcomesUpTo } from "./daemon-world.ts";

const sourcesOf = async (daemon) => (await daemon.outcomes()).map(({ agent, text }) => [agent.paneId, text]);

test.each(["claude", "codex"])("a fresh %s that resumes another's session takes no outcome of it", async (kind) => {
  const daemon = await daemonWorld();
  const second = await daemon.add({ kind, cwd: "app" });
  const first = await daemon.add({ kind, cwd: "app" });
  const watch = daemon.open("watch", { scope: { all: true } });
  await until(() => watch.events.length > 0);
  first.turn("One", "First's");
  await outcomesUpTo(daemon, "First's");
  const [{ at, agent }] = await daemon.outcomes();
  first.pane.close();
  // Anything more recent may be a turn that ended before its binding was found.
  await until(() => Date.now() > Date.parse(at) + 5100);

  second.pane.setSession(first.agentSession);
  await until(async () => (await daemon.row(second.pane)).history.lastAssistantMessage);
  first.autoStatus = false;
  first.turn("Two", "Second's");

  await until(() => watch.events.some(({ type, text }) => type === "outcome" && text === "Second's"));
  expect(await sourcesOf(daemon)).toEqual([
    [agent.paneId, "First's"],
    [second.pane.id, "Second's"],
  ]);
  const messages = watch.events.filter(({ type }) => type === "message");
  expect(messages.map(({ text }) => text)).toEqual(["One", "First's", "Two", "Second's"]);
});

test("a turn in a session that two panes have open is the outcome of the one at work", async () => {
  const daemon = await daemonWorld();
  const worker = await daemon.add({ kind: "claude", history: (past) => past.turn("Old", "Past") });
  const processes = [{ pid: 4_999_999, name: "claude", argv: ["claude", "--resume", worker.sessionId] }];
  const bystander = daemon.world.herdr.addAgent({ kind: "claude", cwd: worker.cwd, processes });
  await until(async () => (await daemon.row(bystander))?.history.lastAssistantMessage);

  for (const answer of ["First", "Second"]) {
    await daemon.show(worker.pane, "working");
    worker.turn("Go", answer);
    await outcomesUpTo(daemon, answer);
  }
  expect(await sourcesOf(daemon)).toEqual([
    [worker.pane.id, "First"],
    [worker.pane.id, "Second"],
  ]);
});

test("an agent that is started again between two looks has a new id and no history", async () => {
  const daemon = await daemonWorld();
  const first = await daemon.add({ kind: "claude", history: (past) => past.turn("Secret", "First agent") });
  const { id } = await daemon.row(first.pane);
  first.pane.release();
  first.pane.startAgent({ kind: "claude" });
  await until(async () => ![id, undefined].includes((await daemon.row(first.pane))?.id));
  expect((await daemon.row(first.pane)).history).toMatchObject({ lastAssistantMessage: null, messageCount: 0 });
});
