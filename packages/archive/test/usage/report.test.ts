import { checkProperty } from "@shepherd/simulator/testing";
import * as fc from "fast-check";
import { expect, test, vi } from "vitest";
import { MINUTE, NOON, UsageIndex } from "./support.ts";

const subagentOf = (sessionId) => ({ parent: { sessionId, relation: "subagent" } });
const USAGE = { totalTokens: 1, contextTokens: 10, contextWindow: null, costUsd: null };

test("a day ends at the midnight of the zone that is asked for, in winter and in summer", async () => {
  using index = new UsageIndex();
  const times = ["2027-01-02T18:14:59.999Z", "2027-01-02T18:15:00Z", "2027-01-02T18:30:00Z", "2027-07-02T02:30:00Z"];
  index.write(
    "a",
    times.map((time) => ({ key: time, at: Date.parse(time) })),
  );
  const days = (timeZone) => index.costs({ by: "day", timeZone });
  expect(await days("Asia/Kathmandu")).toEqual({ "2027-01-02": 1, "2027-01-03": 2, "2027-07-02": 1 });
  expect(await days("+05:30")).toEqual({ "2027-01-02": 2, "2027-01-03": 1, "2027-07-02": 1 });
  expect(await days("America/St_Johns")).toEqual({ "2027-01-02": 3, "2027-07-02": 1 });
  expect(await days("America/Halifax")).toEqual({ "2027-01-02": 3, "2027-07-01": 1 });
  await expect(days("Mars/Olympus")).rejects.toThrow('"Mars/Olympus" is not a time zone');
});

test("a logged cost wins, a logged 0 is no cost, and an unknown model is named and never costs 0", async () => {
  using index = new UsageIndex();
  index.write("a", [{ key: "1", costUsd: 7 }]);
  index.write("b", [
    { key: "2", costUsd: 0 },
    { key: "3", model: "novel" },
  ]);
  index.write("c", [
    { key: "4", model: "novel", costUsd: 0 },
    { key: "5", model: null },
  ]);
  expect(await index.usage.report({ by: "conversation" })).toMatchObject({
    rows: [
      { key: "a", costUsd: 7, costSource: "log", unpricedTokens: 0 },
      { key: "b", costUsd: 1, costSource: "estimate", unpricedTokens: 110 },
      { key: "c", costUsd: null, costSource: null, unpricedTokens: 220 },
    ],
    total: { totalTokens: 550, costUsd: 8, costSource: "estimate" },
    unpricedModels: ["novel", "unknown"],
  });
});

test.each([
  ["original", "copy"],
  ["copy", "original"],
])(
  "a reply counts in its original log when the %s is read before the %s, and in the copy once that has gone",
  async (...order) => {
    for (const inherited of [true, false]) {
      using index = new UsageIndex();
      const logs = {
        original: [{ key: "1" }],
        copy: [
          { key: "1", inherited },
          { key: "2", at: NOON + 1, outputTokens: 200 },
        ],
      };
      for (const id of order) index.write(id, logs[id], { usage: USAGE });
      expect(await index.costs({ by: "conversation" })).toEqual({ original: 1, copy: 2 });
      expect(index.usage.of("copy").costUsd).toBe(3);
      expect(index.usage.during([{ id: "copy" }]).costUsd).toBe(2);
      index.forget("original");
      expect(await index.costs({ by: "conversation" })).toEqual({ copy: 3 });
    }
  },
);

test("subagents count with the conversation and the folder that started them, whichever is read first", async () => {
  using index = new UsageIndex();
  index.write("grandchild", [{ key: "1" }], { ...subagentOf("child"), cwd: "/elsewhere" });
  index.write("child", [{ key: "2" }], subagentOf("parent"));
  expect(await index.costs({ by: "conversation" })).toEqual({ child: 2 });
  index.write("parent", [{ key: "3" }]);
  index.write("other", [{ key: "4" }], { cwd: "/apple", kind: "rival" });
  expect(await index.costs({ by: "conversation" })).toEqual({ parent: 3, other: 1 });
  expect(await index.costs({ by: "folder", folder: "/app" })).toEqual({ "/app": 3 });
  expect(await index.costs({ by: "agent", folder: "/" })).toEqual({ test: 3, rival: 1 });
  expect(await index.costs({ by: "model", kind: "rival" })).toEqual({ known: 1 });
  expect(index.usage.during([{ id: "parent" }, { id: "child" }]).costUsd).toBe(3);
});

test("a subagent's reply that its parent's log relays counts once, and never as the parent's own", async () => {
  using index = new UsageIndex();
  index.write("parent", [{ key: "1" }, { key: "2", relayed: true }], { usage: USAGE });
  expect(await index.costs({ by: "conversation" })).toEqual({ parent: 2 });
  index.write("child", [{ key: "2", outputTokens: 300 }], subagentOf("parent"));
  expect(await index.costs({ by: "conversation" })).toEqual({ parent: 4 });
  expect(index.usage.of("parent").costUsd).toBe(1);
});

test("logs with one session id are one row, under the latest one's id", async () => {
  using index = new UsageIndex();
  index.write("current", [{ key: "1" }, { key: "3", at: NOON + 2 }], { sessionId: "thread" });
  index.write("superseded", [{ key: "1" }, { key: "2", at: NOON + 1 }], { sessionId: "thread" });
  expect(await index.costs({ by: "conversation" })).toEqual({ current: 3 });
});

test("logs that name each other as parents still count once", async () => {
  using index = new UsageIndex();
  index.write("a", [{ key: "1" }], subagentOf("b"));
  index.write("b", [{ key: "2" }], subagentOf("a"));
  expect((await index.usage.report({ by: "conversation" })).total.costUsd).toBe(2);
  expect(index.usage.during([{ id: "a" }]).costUsd).toBe(2);
});

test("a cost that is stated for a whole conversation covers its subagents, and later replies are estimated", async () => {
  using index = new UsageIndex();
  const facts = { usage: USAGE, statedCost: { usd: 9, at: NOON + MINUTE } };
  index.write("parent", [{ key: "1" }, { key: "2", at: NOON + MINUTE, outputTokens: 300 }], facts);
  expect(index.usage.of("parent")).toMatchObject({ costUsd: 9, costSource: "log", contextWindow: 5000 });
  expect((await index.usage.report({ by: "day" })).total).toMatchObject({ costUsd: 9, costSource: "log" });
  index.write("child", [{ key: "3" }], subagentOf("parent"));
  expect(await index.costs({ by: "conversation" })).toEqual({ parent: 9 });
  expect(await index.costs({ by: "conversation", from: NOON + 1 })).toEqual({ parent: 6 });
  index.write("parent", [{ key: "4", at: NOON + 2 * MINUTE }], facts);
  expect(await index.costs({ by: "conversation" })).toEqual({ parent: 10 });
  expect(index.usage.of("parent")).toMatchObject({ costUsd: 10, costSource: "estimate" });
});

test("a report reads only the conversations that have changed since the one before, and no reply", async () => {
  using index = new UsageIndex();
  for (let number = 0; number < 20; number++) index.write(`c${number}`, [{ key: `${number}` }]);
  await index.usage.report({ by: "day" });
  index.write("c3", [{ key: "new" }]);
  const [totals, parts] = ["totals", "partsOf"].map((name) => vi.spyOn(index.store.tables.replies, name));
  expect((await index.usage.report({ by: "model" })).total.costUsd).toBe(21);
  expect([totals.mock.calls.length, parts.mock.calls.length]).toEqual([1, 0]);
});

test("after any writes, revisions and erasures, a report equals a sum over the distinct replies", async () => {
  const id = fc.constantFrom("a", "b", "c");
  const reply = fc.record({ number: fc.nat(11), after: fc.nat(5), outputTokens: fc.integer({ min: 1, max: 3 }) });
  const step = fc.oneof(
    { weight: 4, arbitrary: fc.record({ id, replies: fc.array(reply, { maxLength: 6 }) }) },
    { weight: 1, arbitrary: fc.record({ id, deleted: fc.nat(5) }) },
    { weight: 1, arbitrary: fc.record({ id }) },
  );
  const time = fc.nat(48).map((minutes) => NOON + minutes * MINUTE);
  const recordOf = ({ number, ...rest }) => ({
    key: `${number}`,
    at: NOON + number * 4 * MINUTE,
    inputTokens: 999 + (number % 3),
    ...rest,
  });

  await checkProperty(
    fc.asyncProperty(fc.array(fc.tuple(step, time, time), { maxLength: 12 }), async (steps) => {
      using index = new UsageIndex();
      const logs = { a: new Map(), b: new Map(), c: new Map() };
      for (const [{ id, replies, deleted }, from, to] of steps) {
        const log = logs[id];
        if (replies) {
          // A reply that is told again only ever grows.
          const grown = replies.map(recordOf).map((told) => {
            const outputTokens = Math.max(told.outputTokens, log.get(told.key)?.outputTokens ?? 0);
            return log.set(told.key, { ...told, outputTokens }).get(told.key);
          });
          index.write(id, grown);
        } else if (deleted === undefined) {
          log.clear();
          index.forget(id);
        } else {
          for (const { key, after } of log.values()) if (after === deleted) log.delete(key);
          index.store.tables.replies.delete(index.store.catalog.find(id)?.number ?? 0, deleted, deleted);
        }
        const inside = Object.values(logs).flatMap((each) =>
          [...each.values()].filter(({ at }) => at >= from && at < to),
        );
        const fullest = new Map(
          inside.sort((one, other) => one.outputTokens - other.outputTokens).map((each) => [each.key, each]),
        );
        const cents = fullest
          .values()
          .reduce((sum, each) => sum + each.outputTokens * (each.inputTokens > 1000 ? 3 : 1), 0);
        const { total } = await index.usage.report({ by: from % 7 ? "day" : "model", from, to, timeZone: "+11:45" });
        expect(total.costUsd).toBe(cents / 100 || null);
      }
    }),
    40,
  );
});
