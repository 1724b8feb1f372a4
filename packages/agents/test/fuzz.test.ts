import { join } from "node:path";
import { Message, Usage } from "@shepherd/protocol";
import { Random } from "@shepherd/simulator";
import { rounds, seed } from "@shepherd/simulator/testing";
import { describe, expect, test } from "vitest";
import { toMessage } from "../../archive/src/present/message.ts";
import { previewLog } from "../src/index.ts";
import { GEMINI, header } from "./dialects/gemini.ts";
import { hermes, OWN_WORDS } from "./dialects/hermes.ts";
import { DIALECTS, install } from "./dialects/index.ts";
import { idOf, REPLY, STORES, text, tool, USER } from "./dialects/opencode.ts";
import { databaseV2, OPENCODE_2 } from "./dialects/opencode-2.ts";
import { Follower, readOnce } from "./support/follow.ts";
import { put, scratch } from "./support/scratch.ts";

const ROUNDS = rounds(40);
const SEED = seed();

/** Stands for nesting too deep for `JSON.stringify`. */
const DEEP = "deep nesting";
const ODD_VALUES = [
  ...[null, true, 0, -1, 0.5, 1e308, 2 ** 53, [], {}, [null], [[]], { toString: 1 }, DEEP],
  ...["", "__proto__", "constructor", "\ud800", "\0", "\x1b[2J", "+275760-09-13T00:00:00Z", "x".repeat(20_000)],
];
const nest = (json) => json.replaceAll(`"${DEEP}"`, () => "[".repeat(20_000) + "]".repeat(20_000));

function* slotsOf(value) {
  if (typeof value !== "object" || value === null) return;
  for (const key of Object.keys(value)) {
    yield [value, key];
    yield* slotsOf(value[key]);
  }
}

/** Swaps, repeats and drops records, and gives fields odd values or those of other fields. */
function mutate(original, random) {
  const records = JSON.parse(JSON.stringify(original));
  for (let changes = random.between(1, 8); changes > 0 && records.length > 0; changes--) {
    const slots = records.flatMap((record) => [...slotsOf(record)]);
    if (slots.length === 0) break;
    const [[parent, key], [other, otherKey]] = [random.pick(slots), random.pick(slots)];
    const place = () => random.between(0, records.length - 1);
    random.pick([
      () => Object.assign(parent, { [key]: structuredClone(random.pick(ODD_VALUES)) }),
      () => Object.assign(parent, { [key]: structuredClone(random.pick(ODD_VALUES)) }),
      () => Object.assign(parent, { [key]: structuredClone(other[otherKey]) }),
      () => Reflect.deleteProperty(parent, key),
      () => records.splice(place(), 0, structuredClone(random.pick(records))),
      () => records.splice(place(), 0, ...records.splice(place(), 1)),
      () => records.splice(place(), 1),
    ])();
  }
  return records;
}

function damage(content, random) {
  const bytes = Buffer.from(content);
  for (let flips = random.pick([0, 0, 1, 10]); flips > 0; flips--)
    bytes[random.between(0, bytes.length - 1)] = random.between(0, 255);
  return bytes;
}

/** Whatever was read, it is a valid reading, and the reader's state is small. */
function expectSound(log) {
  let previous = 0;
  for (const entry of log.store.entries) {
    expect(entry.previous === previous && entry.seq > previous && entry.seq < 2 ** 32).toBe(true);
    Message.parse(toMessage(entry, "key"));
    previous = entry.seq;
  }
  Usage.omit({ costSource: true }).nullable().parse(log.summary.usage);
  expect(log.reader.checkpoint().length).toBeLessThan(30_000);
}

describe("mutated logs never crash, hang or bloat a reader", () => {
  test.each(DIALECTS)("$kind: $name", async (fixture) => {
    const [home, random] = [scratch(), new Random(SEED)];
    for (let round = 0; round < ROUNDS; round++) {
      const lines = mutate(fixture.records, random).map((record) => `${nest(JSON.stringify(record))}\n`);
      const location = install(fixture, home, damage(lines.join(""), random));
      const once = await readOnce(location);
      expectSound(once);
      expect((await new Follower(location).catchUp(500, true)).result).toEqual(once.result);
      await previewLog(location);
    }
  });

  test("gemini: a whole file that keeps changing", async () => {
    const [path, random] = [join(scratch(), "session.json"), new Random(SEED)];
    const log = new Follower({ kind: "gemini", path });
    for (let round = 0; round < ROUNDS * 4; round++) {
      const messages = mutate(
        random.pick(GEMINI).records.filter(({ id }) => id),
        random,
      );
      put(path, damage(nest(JSON.stringify({ ...header, messages })), random));
      expectSound(await log.catchUp(500, true));
    }
  });

  test("opencode 2: a database whose rows keep changing", async () => {
    const [store, random] = [databaseV2(scratch()), new Random(SEED)];
    const log = new Follower(store.location);
    for (let round = 0; round < ROUNDS * 4; round++) {
      const messages = mutate(random.pick(OPENCODE_2).messages, random);
      store.write(
        random.between(1, 20),
        ...messages.map((message) => ({ ...message, type: typeof message.type === "string" ? message.type : "" })),
      );
      store.session({ revert: random.pick([undefined, { messageID: `msg_${random.between(1, 20)}` }]) });
      if (random.between(0, 3) === 0) store.run("DELETE FROM session_message WHERE seq > ?", random.between(0, 20));
      expectSound(await log.catchUp(random.pick([1, 5000]), true));
    }
    log.reader.close();
  });

  test("hermes: a database whose rows keep changing", async () => {
    const [{ database, session, add, follow }, random] = [hermes(), new Random(SEED)];
    /** SQLite keeps whatever it is given, whatever the column's type. */
    const stored = (value) => (typeof value === "number" || typeof value === "string" ? value : JSON.stringify(value));
    const rows = OWN_WORDS.map(([role, content, more = {}]) => ({
      ...more,
      role,
      content: role === "tool" && content.startsWith("{") ? JSON.parse(content) : content,
      tool_calls: JSON.parse(more.tool_calls ?? "null"),
      active: 1,
      compacted: 0,
    }));
    const summary = { role: "user", content: "[CONTEXT SUMMARY]: Less", timestamp: 1 };
    const columns = [
      "input_tokens",
      "estimated_cost_usd",
      "api_call_count",
      "rewind_count",
      "title",
      "parent_session_id",
    ];
    for (let round = 0; round < ROUNDS; round++) {
      const id = `session ${round}`;
      session(id);
      const log = follow(id);
      for (const row of mutate([...rows, summary, { ...summary, active: 0, compacted: 1 }], random)) {
        const {
          role = "",
          content,
          ...more
        } = Object.fromEntries(Object.entries(row).map(([column, value]) => [column, stored(value)]));
        add(id, role, typeof content === "string" ? nest(content) : (content ?? null), more);
        if (random.between(0, 5) > 0) continue;
        const odd = stored(random.pick(ODD_VALUES));
        database.prepare(`UPDATE OR IGNORE sessions SET ${random.pick(columns)} = ? WHERE id = ?`).run(odd, id);
        expectSound(await log.catchUp(random.pick([1, 5000]), true));
      }
      database.prepare("DELETE FROM messages WHERE id > (SELECT max(id) FROM messages) - ?").run(random.between(0, 3));
      expectSound(await log.catchUp(500, true));
      await previewLog(log.location);
    }
  });

  test.each(Object.keys(STORES))("opencode: a %s whose rows keep changing", async (layout) => {
    const [store, random] = [STORES[layout](scratch()), new Random(SEED)];
    const log = new Follower(store.location);
    const said = [text("Words", { time: { start: 1, end: 2 } }), { type: "compaction" }];
    const calls = [tool("ls", "running"), tool("make", "completed", { output: "No", metadata: { exit: 2 } })];
    const stored = new Set();
    for (let round = 0; round < ROUNDS * 4; round++) {
      const number = random.between(1, 12);
      const time = { created: number, completed: random.pick([number, undefined]) };
      const [message] = mutate([random.pick([USER, REPLY, { ...REPLY, error: { name: "APIError" } }])], random);
      store.message(idOf(number), { ...message, time });
      stored.add(idOf(number));
      for (const [index, part] of mutate([...said, ...calls], random).entries())
        store.part(idOf(number), `prt_${number}_${index}`, part);
      const other = random.pick([...stored]);
      store.session({
        revert: random.pick([undefined, { messageID: other }, { messageID: other, partID: `prt_${number}_2` }]),
      });
      if (random.between(0, 3) === 0 && stored.delete(other)) store.remove(other);
      expectSound(await log.catchUp(random.pick([1, 5000]), true));
    }
    log.reader.close();
  });
});
