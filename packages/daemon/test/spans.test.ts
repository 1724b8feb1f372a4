import { appendFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { until } from "@shepherd/simulator";
import { expect, test } from "vitest";
import { daemonWorld, outcomesUpTo } from "./daemon-world.ts";

/** Starts Bob in a new pane, in the conversation that `alice` writes. */
function resumeAsBob({ world }, alice) {
  alice.autoStatus = false;
  const processes = [{ pid: 4_999_998, name: alice.kind, argv: alice.argv, cwd: alice.cwd }];
  const { kind, cwd, agentSession: session } = alice;
  const pane = world.herdr.addAgent({ kind, cwd, session, processes, name: "bob" });
  const turn = (prompt, answer) => {
    pane.setStatus("working");
    alice.turn(prompt, answer);
    pane.finishTurn();
  };
  return { pane, turn };
}

async function expectEachHasTheirOwn(daemon, aliceId) {
  expect(await daemon.texts(aliceId)).toEqual(["Plant it", "Planted the fig"]);
  expect((await daemon.ask("agent/get", { target: aliceId })).agent.history).toMatchObject({
    messageCount: 2,
    lastAssistantMessage: { text: "Planted the fig" },
  });
  expect(await daemon.texts("bob")).toEqual(["Plant it", "Planted the fig", "Water it", "Watered the fig"]);

  await until(async () => (await daemon.hits("fig")).length > 1);
  expect(await daemon.hits("fig")).toEqual(["bob: Watered the fig", "alice: Planted the fig"]);
  expect(await daemon.hits("fig", { agent: "alice", limit: 1 })).toEqual(["alice: Planted the fig"]);
  expect(await daemon.hits("fig", { agent: "bob" })).toEqual(["bob: Watered the fig"]);

  const outcomes = await daemon.outcomes();
  expect(outcomes.map(({ agent, text }) => `${agent.name}: ${text}`)).toEqual([
    "alice: Planted the fig",
    "bob: Watered the fig",
  ]);
  for (const { ref, agent } of outcomes)
    expect((await daemon.ask("agent/read", { target: ref })).agent.id).toBe(agent.id);
}

test.each(["claude", "opencode"])(
  "when Bob resumes an ended Alice's %s conversation, each keeps their own",
  async (kind) => {
    const daemon = await daemonWorld();
    const alice = await daemon.add({ kind, name: "alice" });
    alice.turn("Plant it", "Planted the fig");
    await outcomesUpTo(daemon, "Planted the fig");
    const aliceId = await daemon.close(alice.pane);

    const bob = resumeAsBob(daemon, alice);
    await until(() => daemon.row(bob.pane));
    bob.turn("Water it", "Watered the fig");
    await outcomesUpTo(daemon, "Watered the fig");
    await expectEachHasTheirOwn(daemon, aliceId);

    await daemon.stop();
    for (const name of ["index.db", "index.db-wal"]) rmSync(join(daemon.world.shepherdHome, name), { force: true });
    await daemon.start();
    await expectEachHasTheirOwn(daemon, aliceId);
  },
);

test("the same holds when Alice ends and Bob answers while no daemon runs", async () => {
  const daemon = await daemonWorld();
  const alice = await daemon.add({ kind: "pi", name: "alice" });
  const { id } = await daemon.row(alice.pane);
  alice.prompt("Plant it");
  await until(async () => (await daemon.row(alice.pane)).history.lastUserMessage);
  await daemon.stop();

  alice.answer("Planted the fig").pane.close();
  const answeredAt = Date.now();
  await until(() => Date.now() > answeredAt + 1);
  resumeAsBob(daemon, alice).turn("Water it", "Watered the fig");
  await daemon.start();
  await until(async () => (await daemon.ask("agent/get", { target: id })).agent.endedAt);

  expect(await daemon.texts(id)).toEqual(["Plant it", "Planted the fig"]);
  expect(await daemon.hits("fig")).toEqual(["bob: Watered the fig", "alice: Planted the fig"]);
  const hers = (await daemon.outcomes()).filter(({ agent }) => agent.id === id);
  expect(hers.map(({ text }) => text)).toEqual(["Planted the fig"]);
});

test("what is added to a conversation outside Herdr is not the ended agent's", async () => {
  const daemon = await daemonWorld();
  const alice = await daemon.add({ kind: "codex", name: "alice" });
  alice.turn("Plant it", "Planted the fig");
  const id = await daemon.close(alice.pane);
  const exported = async (target) => (await daemon.ask("export", { target, scope: { all: true } })).markdown;
  const hers = await exported(id);
  alice.autoStatus = false;
  alice.turn("Fell it", "Felled the fig");

  await daemon.stop();
  for (const name of ["index.db", "index.db-wal"]) rmSync(join(daemon.world.shepherdHome, name), { force: true });
  await daemon.start();
  expect(await daemon.texts(id)).toEqual(["Plant it", "Planted the fig"]);
  expect(await daemon.hits("fig")).toEqual(["alice: Planted the fig"]);

  const context = { timestamp: new Date().toISOString(), type: "turn_context", payload: { model: "later-model" } };
  alice.title("Later title");
  appendFileSync(alice.logPath, `${JSON.stringify(context)}\n`);
  expect(await exported(alice.sessionId)).toMatch(/^# Later title\n\n.*later-model/);
  expect(await exported(id)).toBe(hers);
});
