import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fill, until } from "@shepherd/simulator";
import { expect, onTestFinished, test, vi } from "vitest";
import { IndexStore } from "../src/store/index-store.ts";
import { entriesOf, linesOf, locationOf, Machine } from "./support/machine.ts";

const LINE_KINDS = ["claude", "codex", "gemini", "pi"];
const TURNS = ["One", "First", "Two", "Second", "Three", "Third"].map(
  (text, index) => `${index % 2 ? "assistant" : "user"}: ${text}`,
);

test.each(LINE_KINDS)("a %s log that is deleted and written afresh keeps its stored past", async (kind) => {
  const machine = new Machine();
  const agent = machine.addAgent(kind).turn("One", "First");
  const before = await machine.read(agent);
  const [past, position] = [entriesOf(before), before.position()];
  rmSync(agent.logPath);
  const after = await machine.read(agent.turn("Two", "Second"));
  expect(linesOf(after)).toEqual(TURNS.slice(0, 4));
  expect(entriesOf(after).slice(0, 2)).toEqual(past);
  expect(after.summary).toMatchObject({ sessionId: agent.sessionId, turn: "finished" });

  await machine.stop();
  expect(linesOf(await machine.read(agent.turn("Three", "Third")))).toEqual(TURNS);
  expect(entriesOf(machine.archive.view(locationOf(agent), position))).toEqual(past);
});

test.each(LINE_KINDS)("a %s log that is emptied and then restored doubles nothing", async (kind) => {
  const machine = new Machine();
  const agent = machine.addAgent(kind).turn("One", "First").turn("Two", "Second");
  const past = entriesOf(await machine.read(agent));
  const content = readFileSync(agent.logPath);
  for (const share of [0, 0.7, 1]) {
    writeFileSync(agent.logPath, content.subarray(0, content.length * share));
    expect(entriesOf(await machine.read(agent))).toEqual(past);
  }
  expect(linesOf(await machine.read(agent.turn("Three", "Third")))).toEqual(TURNS);
});

test("a log that tells something else from some time on is followed, and the old refs still work", async () => {
  const machine = new Machine();
  const agent = machine.addAgent("pi").turn("One", "First").turn("Two", "Second");
  const old = (await machine.read(agent)).latest("user");
  writeFileSync(agent.logPath, readFileSync(agent.logPath, "utf8").replace('"Two"', '"Another"'));
  const view = await machine.read(agent);
  expect(linesOf(view)).toEqual(TURNS.slice(0, 4).with(2, "user: Another"));
  expect(view.entry(old.seq).text).toBe("Two");
});

test("a file that now holds another session does not show the earlier one's past", async () => {
  const machine = new Machine();
  const agent = machine.addAgent("pi").turn("One", "First");
  await machine.read(agent);
  writeFileSync(agent.logPath, readFileSync(machine.addAgent("pi").turn("Two", "Second").logPath));
  expect(linesOf(await machine.read(agent))).toEqual(TURNS.slice(2, 4));
});

test("a rebuilt index reads pinned conversations again, and says what it could not", async () => {
  const machine = new Machine();
  const [whole, gone, cut] = ["claude", "codex", "pi"].map((kind) => machine.addAgent(kind).turn("One", "First"));
  const start = readFileSync(cut.logPath);
  const pins = [];
  for (const agent of [whole, gone, cut]) {
    const { location, messageCount } = await machine.read(agent.turn("Two", "Second"));
    pins.push({ location, messageCount });
  }
  await machine.stop();
  rmSync(join(machine.home, "index.db"));
  rmSync(gone.logPath);
  writeFileSync(cut.logPath, start);

  const { archive } = machine;
  archive.pin(pins);
  expect([archive.status.backlog, archive.losses]).toEqual([3, []]);
  await until(() => archive.status.backlog === 0);
  expect(linesOf(archive.view(locationOf(whole)))).toEqual(TURNS.slice(0, 4));
  expect(archive.losses).toMatchObject([
    { location: locationOf(gone), lostMessages: 4 },
    { location: locationOf(cut), lostMessages: 2 },
  ]);
  expect(pins.map(({ location }) => archive.view(location).error)).toEqual([
    null,
    expect.stringContaining(`its messages could not be read again from ${gone.logPath}`),
    expect.stringContaining("2 messages could not"),
  ]);
});

test("pinned conversations that are already stored cost no reading", async () => {
  const machine = new Machine();
  const agents = LINE_KINDS.map((kind) => machine.addAgent(kind).turn("One", "First"));
  for (const agent of agents) await machine.read(agent);
  await machine.stop();
  machine.archive.pin(agents.map((agent) => ({ location: locationOf(agent), messageCount: 2 })));
  expect(machine.archive.status).toMatchObject({ backlog: 0, watchedFiles: 0 });
});

test("a turn that could not be stored is stored later, even after its agent has gone", async () => {
  const machine = new Machine();
  const agent = machine.addAgent("claude").turn("One", "First");
  await machine.read(agent);
  const fullDisk = vi.spyOn(IndexStore.prototype, "commit").mockImplementation(() => {
    throw Object.assign(new Error("database or disk is full"), { code: "SQLITE_FULL" });
  });
  onTestFinished(() => fullDisk.mockRestore());
  const view = await machine.read(agent.turn("Two", "Second"));
  expect(view.storageError).toContain("disk is full");
  expect(linesOf(view)).toEqual(TURNS.slice(0, 2));

  fullDisk.mockRestore();
  machine.archive.sweep(() => false);
  await until(() => view.storageError === null);
  expect(linesOf(machine.archive.view(locationOf(agent)))).toEqual(TURNS.slice(0, 4));
});

test("a live log is read ahead of the backfill", async () => {
  const machine = new Machine();
  const [old, live] = [machine.addAgent("claude"), machine.addAgent("pi").turn("One", "First")];
  fill(old, { bytes: 3e6 });
  const { archive } = machine;
  archive.pin([{ location: locationOf(old), messageCount: 1 }]);
  while (archive.status.bytesRead === 0) await new Promise(setImmediate);
  expect(linesOf(await machine.read(live))).toEqual(TURNS.slice(0, 2));
  expect(archive.status.bytesRead).toBeLessThan(2.2e6);
  await until(() => archive.status.backlog === 0);
  expect(archive.view(locationOf(old)).messageCount).toBe(old.written.length);
});
