import { readFileSync } from "node:fs";
import { join } from "node:path";
import { call } from "@shepherd/client/client";
import Sqlite from "better-sqlite3";
import { expect, test } from "vitest";
import { daemonWorld } from "../daemon-world.ts";

function faultsOf({ world }) {
  const lines = readFileSync(join(world.shepherdHome, "daemon.log"), "utf8").trimEnd().split("\n");
  return lines.map((line) => JSON.parse(line)).filter(({ err }) => err);
}

test("a fault is logged with the release, its source lines and real names, and no stored text", async () => {
  const daemon = await daemonWorld();
  const id = await daemon.close((await daemon.add({ kind: "pi" })).pane);
  const state = new Sqlite(join(daemon.world.shepherdHome, "state.db"));
  state.exec("update agents set record = 'Planted the quince'").close();
  await expect(daemon.ask("agent/get", { target: id })).rejects.toMatchObject({ code: "daemon_lost" });

  const [fault] = faultsOf(daemon);
  expect(fault).toMatchObject({ version: expect.any(String), err: { code: "SQLITE_CORRUPT" } });
  expect(JSON.stringify(fault)).not.toContain("quince");
  const frame = fault.err.frames.find((each) => each.startsWith("AgentStore.find "));
  const [, file, line] = /\((.*):(\d+)\)/.exec(frame);
  expect(file).toBe("packages/daemon/src/store/agent-store.ts");
  const source = readFileSync(join(import.meta.dirname, "../../../..", file), "utf8");
  expect(source.split("\n")[line - 1]).toContain("#find.get(");
});

test("requests that their clients abandon are no faults, and do not spoil the next", async () => {
  const daemon = await daemonWorld();
  const history = (past) => {
    for (let turn = 0; turn < 500; turn++) past.turn("Dig", "Dug");
    past.turn("Plant it", "Planted the fig");
  };
  await daemon.add({ kind: "pi", name: "worker", history });
  const { socketPath } = daemon.world;
  const request = { query: "fig", target: "worker", scope: { all: true } };
  for (const route of ["search", "export"]) {
    const abandon = (ms) => call(route, request, { socketPath, signal: AbortSignal.timeout(ms) });
    await Promise.allSettled([1, 5, 10, 20, 40].map(abandon));
  }
  expect(await daemon.hits("fig")).toEqual(["worker: Planted the fig"]);
  expect(faultsOf(daemon)).toEqual([]);
});
