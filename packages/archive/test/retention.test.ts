import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fill } from "@shepherd/simulator";
import Sqlite from "better-sqlite3";
import { expect, test } from "vitest";
import { DAY_MS, linesOf, locationOf, Machine } from "./support/machine.ts";

/** Short text is stored uncompressed, so a trace of it can be seen in the file. */
const secretTurn = (agent, n) =>
  agent.prompt(`hush-prompt ${n}`).tool(`hush-command ${n}`, `hush-output ${n}`).answer(`hush-answer ${n}`);

test("an expired conversation leaves no trace of its text, the file shrinks, and the others stay whole", async () => {
  const machine = new Machine();
  const [expiring, kept] = [machine.addAgent("claude"), machine.addAgent("codex")];
  // Rows that are written in turns share pages, which is where SQLite leaves stale copies.
  for (let n = 0; n < 30; n++) {
    await machine.read(secretTurn(expiring, n).title("hush-title"));
    await machine.read(kept.turn(`Question ${n}`, `Answer ${n}`));
  }
  fill(expiring, { bytes: 2e6 });
  await machine.read(expiring);
  const lines = linesOf(await machine.read(kept));
  const find = () => machine.archive.search.find({ query: "hush-answer", limit: 50 });
  expect(await find()).toHaveLength(30);
  await machine.stop();
  const searchBytes = machine.bytesOf("search.db").length;
  const before = machine.bytesOf("index.db");
  expect(before.includes("hush-")).toBe(true);

  machine.archive.pin([{ location: locationOf(kept), messageCount: 60 }]);
  await machine.archive.expire(machine.time + DAY_MS);
  const after = machine.bytesOf("index.db");
  expect(after.includes("hush-")).toBe(false);
  expect(after.length).toBeLessThan(before.length / 2);
  expect(machine.bytesOf("search.db").length).toBeLessThan(searchBytes);
  expect(await find()).toEqual([]);
  expect(machine.archive.view(locationOf(expiring)).isStored).toBe(false);
  expect(linesOf(await machine.read(kept.turn("More", "Yes")))).toEqual([...lines, "user: More", "assistant: Yes"]);
});

test("with no pins, as after a lost state.db, only what has long been out of use expires", async () => {
  const machine = new Machine();
  const [old, live, recent] = ["pi", "pi", "pi"].map((kind) => machine.addAgent(kind).turn("One", "First"));
  await machine.read(old);
  await machine.archive.follow(locationOf(live), () => {}).catchUp();
  machine.time += 40 * DAY_MS;
  await machine.read(recent);
  await machine.archive.expire(machine.time - 30 * DAY_MS);
  const isStored = (agent) => machine.archive.view(locationOf(agent)).isStored;
  expect([old, live, recent].map(isStored)).toEqual([false, true, true]);
});

test("an erasure that a stop cuts short is finished by the next daemon", async () => {
  const machine = new Machine();
  await machine.read(secretTurn(machine.addAgent("pi"), 1));
  const expiring = machine.archive.expire(machine.time + DAY_MS);
  await new Promise(setImmediate);
  await Promise.all([machine.stop(), expiring]);
  expect(machine.bytesOf("index.db").includes("hush-")).toBe(true);
  await machine.archive.expire(0);
  expect(machine.bytesOf("index.db").includes("hush-")).toBe(false);
  const database = new Sqlite(join(machine.home, "index.db"), { readonly: true });
  const tables = database.prepare("select name from sqlite_schema where type = 'table'").pluck().all();
  const filled = tables.filter((table) => database.prepare(`select 1 from ${table}`).get());
  database.close();
  expect(filled.sort()).toEqual([
    "__drizzle_migrations",
    "changes",
    "conversations",
    "meta",
    "replies",
    "roots",
    "sqlite_sequence",
    "usage_totals",
  ]);
});

test("databases that were set aside expire too", async () => {
  const machine = new Machine();
  const paths = ["index.db.ruined-1000", "index.db.ruined-1000-wal", "state.db.ruined-3000"].map((name) =>
    join(machine.home, name),
  );
  for (const path of paths) writeFileSync(path, "text");
  await machine.archive.expire(2000);
  expect(paths.map(existsSync)).toEqual([false, false, true]);
});
