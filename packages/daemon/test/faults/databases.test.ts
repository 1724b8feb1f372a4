import {
  closeSync,
  openSync,
  readdirSync,
  readFileSync,
  statSync,
  truncateSync,
  writeFileSync,
  writeSync,
} from "node:fs";
import { until } from "@shepherd/simulator";
import Sqlite from "better-sqlite3";
import { expect, test } from "vitest";
import { IS_LONG, Workload } from "./workload.ts";

const PAGE = 4096;

function edit(path, change) {
  const database = new Sqlite(path);
  try {
    return change(database);
  } finally {
    database.close();
  }
}

function overwriteTable(path, table) {
  const page = edit(path, (database) =>
    database.prepare("select rootpage from sqlite_schema where name = ?").pluck().get(table),
  );
  const descriptor = openSync(path, "r+");
  writeSync(descriptor, Buffer.alloc(PAGE, 0x5a), 0, PAGE, (page - 1) * PAGE);
  closeSync(descriptor);
}

const DAMAGE = {
  "is not a database": (path) => writeFileSync(path, "rubbish".repeat(1000)),
  "is cut short": (path) => truncateSync(path, Math.floor(statSync(path).size / 2)),
  "has a corrupt page of conversations": (path) => overwriteTable(path, "conversations"),
  "has a corrupt page of messages": (path) => overwriteTable(path, "messages"),
  "has a row that is not JSON": (path) =>
    edit(path, (database) => database.exec("update conversations set counts = 'ZZ'")),
  "has lost a table": (path) => edit(path, (database) => database.exec("drop table record_ids")),
};

/** A stopped daemon, with outcomes that were announced but not acknowledged, and turns that ended since. */
async function stoppedMidway() {
  const work = await Workload.start();
  await work.steps(30);
  await work.finishTurns();
  await until(
    async () => (await work.ask("inbox", { as: "faults", scope: { all: true } })).unread >= work.outcomeCount,
  );
  await work.daemon.stop();
  await work.steps(20);
  return work;
}

const setAside = (work, name) =>
  readdirSync(work.world.shepherdHome).filter((file) => new RegExp(`^${name}.ruined-\\d+$`).test(file));

test.each(Object.keys(DAMAGE).filter((_, index) => IS_LONG || index % 2 === 1))(
  "an index that %s is set aside and rebuilt, and unread outcomes survive",
  async (damage) => {
    const work = await stoppedMidway();
    DAMAGE[damage](work.pathOf("index.db"));
    await work.startDaemon();
    await work.expectNothingLostOrDoubled();
    expect(setAside(work, "index.db")).toHaveLength(1);
    expect(setAside(work, "state.db")).toHaveLength(0);
  },
);

test("a corrupt search index is set aside and rebuilt", async () => {
  const work = await Workload.start();
  const finds = async () => (await work.ask("search", { query: "History", scope: { all: true } })).hits.length === 5;
  await until(finds);
  await work.daemon.stop();
  DAMAGE["is not a database"](work.pathOf("search.db"));
  await work.startDaemon();
  await until(finds);
  expect(setAside(work, "search.db")).toHaveLength(1);
});

test("a corrupt state is set aside; old turns are not announced again, and ids still rise", async () => {
  const work = await Workload.start();
  await work.expectNothingLostOrDoubled();
  await work.daemon.stop();
  overwriteTable(work.pathOf("state.db"), "agents");
  await work.startDaemon();
  await work.expectNothingLostOrDoubled();
  expect(setAside(work, "state.db")).toHaveLength(1);
});

test.each(["index.db", "state.db"])("%s from a newer release is refused, untouched", async (name) => {
  const work = await Workload.start();
  await work.daemon.stop();
  edit(work.pathOf(name), (database) => database.pragma("user_version = 999"));
  const before = readFileSync(work.pathOf(name));
  const { code, stdout } = await work.world.shepherd(["agent", "list", "--all", "--json"]);
  expect([code, JSON.parse(stdout).error]).toEqual([
    1,
    { code: "newer_format", message: expect.stringContaining("Upgrade") },
  ]);
  expect(readFileSync(work.pathOf(name)).equals(before)).toBe(true);
});

test("a reader that a new release has fixed reads its logs again, and announces no old outcome", async () => {
  const work = await stoppedMidway();
  edit(work.pathOf("index.db"), (database) =>
    database.exec("update conversations set checkpoint = '0' || checkpoint; update messages set text = 'misread'"),
  );
  await work.startDaemon();
  await work.expectNothingLostOrDoubled();
});

test("a restart reads no log again", async () => {
  const work = await Workload.start();
  await work.expectNothingLostOrDoubled();
  await work.daemon.stop("SIGKILL");
  await work.startDaemon();
  for (const agent of work.world.agents) await work.expectMessages(agent);
  expect((await work.ask("daemon/status")).work.bytesRead).toBe(0);
});
