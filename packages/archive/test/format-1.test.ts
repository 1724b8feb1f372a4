// The fixtures are an `index.db` as the first release wrote it, and what that release read from it.
import { readFileSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { logKey } from "@shepherd/agents";
import { until, writeText } from "@shepherd/simulator";
import { testFolder } from "@shepherd/simulator/testing";
import Sqlite from "better-sqlite3";
import { expect, test } from "vitest";
import { toMessage } from "../src/present/message.ts";
import { entriesOf, locationOf, Machine } from "./support/machine.ts";

const fixture = (name) => readFileSync(join(import.meta.dirname, "fixtures", name), "utf8");
const CONVERSATIONS = JSON.parse(fixture("format-1.json"));

function upgraded(sql = "") {
  const machine = new Machine();
  new Sqlite(join(machine.home, "index.db")).exec(fixture("format-1.sql") + sql).close();
  return machine;
}

/** Reads a conversation's log again after the upgrade. An id follows the log's path, so the stored one is moved too. */
async function readAgain({ id, location: { kind, path }, log }) {
  const location = { kind, path: join(testFolder(), path), sessionId: null };
  writeText(location.path, log);
  const { archive } = upgraded(`update logs set key = '${logKey(location)}' where key = '${id}'`);
  await archive.catchUp(location);
  return archive.view(location);
}

test("conversations whose logs are gone open whole, with their ids, refs, epochs and ending serials", async () => {
  const machine = upgraded();
  for (const { location, id, epoch, messageCount, summary, entries, endings } of CONVERSATIONS) {
    const view = await machine.archive.read(location);
    expect(view).toMatchObject({ id, epoch, messageCount, error: null });
    expect(view.summary).toEqual(
      expect.objectContaining({ ...summary, ending: summary.ending && { ...summary.ending, held: false } }),
    );
    expect(entriesOf(view)).toEqual(entries);
    expect(view.endings(0, -1)).toEqual(endings.map((ending) => ({ ...ending, held: false })));
  }
  expect(machine.bytesOf("index.db.ruined")).toHaveLength(0);
});

test("usage whose logs are gone is still reported", async () => {
  const { total } = await upgraded().archive.usage.report({ by: "model" });
  expect(total.totalTokens).toBe(
    CONVERSATIONS.reduce((sum, { summary }) => sum + (summary.usage?.totalTokens ?? 0), 0),
  );
  expect(total.totalTokens).toBeGreaterThan(0);
});

test.each(CONVERSATIONS)("a $location.kind log that is read again keeps its refs", async (conversation) => {
  const view = await readAgain(conversation);
  expect(entriesOf(view)).toEqual(conversation.entries);
  expect(view.endings(0, -1)).toMatchObject(conversation.endings);
  expect(view.summary.usage).toEqual(conversation.summary.usage);
});

test("a pinned conversation gains what format 1 lacked, and its account becomes part of history", async () => {
  const { id, location: stored, log, entries } = CONVERSATIONS.find(({ location }) => location.kind === "pi");
  const location = { ...stored, path: join(testFolder(), stored.path) };
  writeText(location.path, log);
  writeText(join(dirname(location.path), "other.jsonl"), log.replace("pi-1", "pi-2"));
  const machine = upgraded(`update logs set key = '${logKey(location)}' where key = '${id}'`);
  machine.archive.pin([{ location, messageCount: 4 }]);
  await until(() => machine.archive.status.backlog === 0);
  const view = machine.archive.view(location);
  expect([view.summary.cwd, entriesOf(view)]).toEqual(["/app", entries]);
  expect(machine.query("select 1 from replies")).toHaveLength(4);
  expect(await machine.history()).toContainEqual(expect.objectContaining({ session_id: "pi-2" }));
});

test("a log that has lost its end since the upgrade takes nothing away", async () => {
  const [conversation] = CONVERSATIONS;
  const view = await readAgain({ ...conversation, log: `${conversation.log.split("\n")[0]}\n` });
  expect(entriesOf(view)).toEqual(conversation.entries);
});

test("text that the first release deleted but left in the file is erased", async () => {
  const machine = upgraded(`
    insert into logs values (99, 'k', 'e', '{}', null, null, '{}');
    insert into messages values ((99 << 32) + 1, 0, 1, 'user', 1, 0, null, null, 'left-behind');
    delete from messages where id >> 32 = 99; delete from logs where id = 99;`);
  expect(machine.bytesOf("index.db").includes("left-behind")).toBe(true);
  await machine.archive.expire(0);
  expect(machine.bytesOf("index.db").includes("left-behind")).toBe(false);
});

test("a description that a later release stored without a credential's name is masked, though its log is gone", async () => {
  const machine = new Machine();
  const agent = machine.addAgent("claude").prompt("Connect").tool("ls", "Listed");
  agent.use({ name: "connect", input: { env: { DB_PASSWORD: "hunter" } } }).toolResult("Connected");
  await machine.read(agent);
  await machine.stop();
  rmSync(agent.logPath);
  new Sqlite(join(machine.home, "index.db"))
    .exec("update messages set input = 'env=hunter' where tool_name = 'connect'")
    .exec("update conversations set checkpoint = '4 claude'")
    .close();
  const view = await machine.archive.read(locationOf(agent));
  const inputs = entriesOf(view).map((entry) => toMessage(entry, view.id).input);
  expect(inputs).toEqual([undefined, "ls", 'env=DB_PASSWORD="[masked]"']);
});
