import { rmSync } from "node:fs";
import { openDatabase } from "@shepherd/archive/store/open-database";
import { scratchDirectory } from "@shepherd/simulator";
import { pino } from "pino";
import { expect, onTestFinished, test } from "vitest";
import { Store } from "../src/store/store.ts";
import { agentRecord } from "./records.ts";

test("the holds and summaries that are kept in memory follow every write", () => {
  const home = scratchDirectory();
  const database = openDatabase(home, "state", pino({ enabled: false }));
  onTestFinished(() => {
    database.$client.close();
    rmSync(home, { recursive: true });
  });
  const store = new Store(database, 0);
  const expectKept = (title, holds) => {
    expect(store.agents.summary("ag_0")?.title).toBe(title);
    expect([store.spans.holdsBy("ag_0"), store.spans.holdsOn("one")]).toEqual([holds, holds]);
  };
  const hold = { agentId: "ag_0", conversationId: "one", joinedAt: 1, leftAt: null };
  const span = { ...hold, number: 1, location: { kind: "pi", path: "/log" }, messageCount: 0, own: null, end: null };

  expectKept(undefined, []);
  store.agents.save(agentRecord({ title: "Secret", endedAt: new Date(5).toISOString() }));
  for (const change of [{}, { joinedAt: 2 }, { joinedAt: 2, leftAt: 3 }]) {
    store.spans.save({ ...span, ...change });
    expectKept("Secret", [{ ...hold, ...change }]);
  }
  store.forget([span]);
  expectKept(null, []);
  store.spans.save(span);
  expectKept(null, [hold]);
  store.expire(10);
  expectKept(undefined, []);
});
