import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { until } from "@shepherd/simulator";
import Sqlite from "better-sqlite3";
import { expect, onTestFinished, test } from "vitest";
import { daemonWorld, outcomesUpTo } from "./daemon-world.ts";

const scope = { all: true };

async function doctorOnIndex({ world }) {
  const { stdout } = await world.shepherd(["doctor", "--json"]);
  return JSON.parse(stdout).findings.filter(({ area }) => area === "index");
}

function corrupt({ world }, name) {
  writeFileSync(join(world.shepherdHome, name), "rubbish".repeat(1000));
}

test("a pane that has just closed is read by its id, and no hint offers its neighbour", async () => {
  const daemon = await daemonWorld();
  const { world } = daemon;
  const neighbour = await daemon.add({ kind: "pi", name: "neighbour" });
  const agent = await daemon.add({ kind: "claude", name: "reviewer" });
  const { id, paneId, terminalId } = await daemon.row(agent.pane);
  agent.turn("Review it", "Looks good").pane.close();

  expect(await daemon.texts(paneId)).toEqual(["Review it", "Looks good"]);
  await until(async () => (await daemon.list()).length === 1);
  for (const target of [paneId, terminalId]) expect(await daemon.texts(target)).toEqual(["Review it", "Looks good"]);
  expect((await world.json(["agent", "read", paneId], { from: neighbour })).agent.id).toBe(id);

  const refusalOf = (name, request) => daemon.ask(name, { scope, ...request }).catch(({ message }) => message);
  expect(await refusalOf("agent/mark", { targets: [paneId] })).toContain(`shepherd agent read ${id}`);
  expect(await refusalOf("agent/get", { target: "reviewer" })).toContain(`shepherd agent read ${id}`);
  expect(await refusalOf("agent/get", { target: "w1:p9" })).toBe(
    'No agent in this scope is called "w1:p9". See them with `shepherd agent list`.',
  );
});

test("an agent that writes its first turn and closes before its log is found keeps that turn", async () => {
  const daemon = await daemonWorld();
  // Where Pi's log will be is known beforehand, while Codex's has to be looked for.
  for (const kind of ["codex", "pi"]) {
    const agent = await daemon.add({ kind });
    const { id, history } = await daemon.row(agent.pane);
    expect(history.binding.code).toBe("log_not_written");
    agent.autoStatus = false;
    agent.turn("Plant it", kind).pane.close();
    await outcomesUpTo(daemon, kind);
    expect(await daemon.texts(id)).toEqual(["Plant it", kind]);
    expect((await daemon.ask("agent/get", { target: id })).agent.history.binding.code).toBe("herdr_report");
  }
  expect(await outcomesUpTo(daemon, "pi")).toEqual(["completed: codex", "completed: pi"]);
});

test("a rebuilt index has the ended agents whose logs remain, and doctor tells of the others", async () => {
  const daemon = await daemonWorld();
  const [kept, lost] = [await daemon.add({ kind: "pi", name: "kept" }), await daemon.add({ kind: "claude" })];
  kept.turn("Plant it", "Planted the fig");
  lost.turn("Fell it", "Felled the fig");
  await daemon.close(kept.pane);
  const lostId = await daemon.close(lost.pane);
  await daemon.stop();
  rmSync(lost.logPath);
  corrupt(daemon, "index.db");

  await daemon.start();
  await until(async () => !(await daemon.ask("search", { query: "fig", scope })).indexing);
  expect(await daemon.hits("fig")).toEqual(["kept: Planted the fig"]);
  await expect(daemon.texts(lostId)).rejects.toMatchObject({ code: "log_unreadable" });
  expect((await doctorOnIndex(daemon)).map(({ summary }) => summary)).toEqual([
    expect.stringContaining("index.db was corrupt"),
    expect.stringContaining("2 messages of 1 conversation"),
  ]);
});

test("a corrupt state.db deletes no conversation, even one whose log is gone", async () => {
  const daemon = await daemonWorld();
  const agent = await daemon.add({ kind: "pi" });
  agent.turn("Plant it", "Planted the fig");
  await daemon.close(agent.pane);
  await daemon.stop();
  rmSync(agent.logPath);
  corrupt(daemon, "state.db");
  await daemon.start();
  expect((await doctorOnIndex(daemon)).map(({ summary }) => summary)).toEqual([
    expect.stringContaining("state.db was corrupt"),
  ]);

  await daemon.stop();
  const index = new Sqlite(join(daemon.world.shepherdHome, "index.db"));
  onTestFinished(() => void index.close());
  expect(index.prepare("select text from messages").pluck().all()).toEqual(["Plant it", "Planted the fig"]);
});

test("expiry leaves an outcome's text in no file", async () => {
  const daemon = await daemonWorld({ config: { retentionDays: 1e-9 } });
  const home = daemon.world.shepherdHome;
  const filesWithIt = () =>
    readdirSync(home).filter((name) => name.includes(".db") && readFileSync(join(home, name)).includes("quince"));
  const agent = await daemon.add({ kind: "pi" });
  agent.turn("Plant it", "Planted the quince");
  await outcomesUpTo(daemon, "Planted the quince");
  await daemon.ask("inbox", { as: "test", ack: (await daemon.outcomes())[0].id });
  await daemon.close(agent.pane);
  await daemon.stop();
  expect(filesWithIt()).toContain("state.db");

  await daemon.start();
  await until(() => filesWithIt().length === 0, { what: () => `it to go from ${filesWithIt()}` });
});

test("search gives each scope its own hits among more ended agents than it names", async () => {
  const daemon = await daemonWorld();
  const { world } = daemon;
  const add = (name, options) => world.addAgent({ kind: "pi", name, ...options });
  const [first, ...rest] = Array.from({ length: 32 }, (_, index) => add(`early${index}`));
  const late = add("late", { workspace: "new" });
  await until(async () => (await daemon.list()).length === 33);
  first.turn("Go", "A fig");
  const wroteAt = Date.now();
  await until(() => Date.now() > wroteAt + 1);
  for (const agent of rest) agent.turn("Go", "A pear");
  for (let count = 0; count < 10; count++) late.turn("Go", "Another fig");
  const workspace = first.pane.workspaceId;
  for (const agent of [first, ...rest]) agent.pane.close();
  await until(async () => (await daemon.outcomes()).length === 42 && (await daemon.list()).length === 1);

  expect(await daemon.hits("fig", { limit: 1 })).toEqual(["late: Another fig"]);
  expect(await daemon.hits("fig", { limit: 1, scope: { workspace } })).toEqual(["early0: A fig"]);
  expect(await daemon.hits("fig", { limit: 5, scope: { workspace } })).toEqual(["early0: A fig"]);
  expect(await daemon.hits("pear", { limit: 100 })).toHaveLength(31);
});
