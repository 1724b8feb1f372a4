import { existsSync, readdirSync, rmSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { isDaemonAway } from "@shepherd/client/client";
import { type Child, until } from "@shepherd/simulator";
import { seed } from "@shepherd/simulator/testing";
import { expect, test } from "vitest";
import { IS_LONG, Workload } from "./workload.ts";

const KILLS = Number(process.env.FAULT_KILLS ?? 12);

function forget(work, ...databases) {
  for (const name of databases)
    for (const suffix of ["-wal", "-shm", ""]) rmSync(work.pathOf(name + suffix), { force: true });
}

/** Creating a database takes a few milliseconds, which the usual polling would miss. */
async function duringCreationOf(work, daemon, name) {
  while (daemon.running && !existsSync(work.pathOf(name))) await sleep(1);
  await sleep(work.random.between(0, 12));
}

/** Each resolves at a moment of its kind, when the daemon is killed. */
const MOMENTS = {
  async migrating(work, spawn) {
    forget(work, "index.db");
    await duringCreationOf(work, spawn(), "index.db");
  },
  async catchingUp(work, spawn) {
    rmSync(work.socketPath, { force: true });
    const daemon = spawn();
    while (daemon.running && !existsSync(work.socketPath)) await sleep(1);
    await sleep(work.random.between(0, 120));
  },
  async writing(work, spawn) {
    const daemon = spawn();
    await until(() => !daemon.running || work.ask("agent/list", { scope: { all: true } }));
    await work.steps(work.random.between(1, 25));
  },
  async delivering(work, spawn) {
    await MOMENTS.writing(work, spawn);
    const collecting = work.collect().catch((error) => expect(isDaemonAway(error), error).toBe(true));
    await sleep(work.random.between(0, 4));
    return { collecting };
  },
};

async function killAt(work, moment) {
  let daemon: Child;
  const pending = await moment(work, () => {
    daemon = work.spawnDaemon();
    return daemon;
  });
  expect(daemon.running, daemon.stderr).toBe(true);
  await daemon.stop("SIGKILL");
  await pending?.collecting;
}

test(`${KILLS} kills lose and double no message and no outcome (seed ${seed()})`, async () => {
  const work = await Workload.create();
  const firstStarts = Math.ceil(KILLS / 20);
  for (let kill = 0; kill < firstStarts; kill++) {
    if (kill % 2 === 0) forget(work, "state.db", "index.db");
    await killAt(work, (_, spawn) => duringCreationOf(work, spawn(), "state.db"));
  }
  await work.startDaemon();
  await work.daemon.stop("SIGKILL");

  const { migrating, catchingUp, writing, delivering } = MOMENTS;
  const moments = [writing, catchingUp, delivering, migrating];
  for (let kill = firstStarts + 1; kill < KILLS; kill++) {
    await work.steps(work.random.between(0, 8));
    await killAt(work, moments[kill] ?? work.random.pick([...moments, writing, delivering, catchingUp]));
  }
  await work.startDaemon();
  await work.expectNothingLostOrDoubled();
  expect(readdirSync(work.world.shepherdHome).filter((name) => name.includes("ruined"))).toEqual([]);
  if (IS_LONG) {
    const messages = work.world.agents.reduce((sum, agent) => sum + agent.written.length, 0);
    console.log(`${KILLS} kills: ${messages} messages and ${work.outcomeCount} outcomes, each there once`);
  }
});
