import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { systemClock } from "@shepherd/base/clock";
import { checkProperty } from "@shepherd/simulator/testing";
import * as fc from "fast-check";
import pino from "pino";
import { expect, onTestFinished, test } from "vitest";
import { DIALECTS, install } from "../../agents/test/dialects/index.ts";
import { readOnce } from "../../agents/test/support/follow.ts";
import { scratch } from "../../agents/test/support/scratch.ts";
import { FollowedConversation } from "../src/ingest/followed-conversation.ts";
import { IndexStore } from "../src/store/index-store.ts";
import { openDatabase } from "../src/store/open-database.ts";

const room = Buffer.alloc(2 ** 19);

test.each(DIALECTS)("in SQLite, pieces and restarts equal one reading: $kind: $name", async (fixture) => {
  const home = scratch();
  const location = install(fixture, home);
  const content = readFileSync(location.path);
  const once = (await readOnce(location)).result;
  const database = openDatabase(home, "index", pino({ enabled: false }));
  onTestFinished(() => void database.$client.close());
  const store = new IndexStore(database);
  let runs = 0;

  const property = fc.asyncProperty(fc.array(fc.nat(content.length), { maxLength: 12 }), async (cuts) => {
    const key = `run ${runs++}`;
    const reopen = () => new FollowedConversation({ store, clock: systemClock }, key, location);
    writeFileSync(location.path, "");
    let written = 0;
    for (const cut of [...cuts.toSorted((a, b) => a - b), content.length]) {
      appendFileSync(location.path, content.subarray(written, cut));
      written = cut;
      while ((await reopen().readBatch(room, true)) !== null);
    }
    const log = reopen();
    const entries = log
      .entries({ from: "oldest", limit: 500, notices: true })
      .map(({ whole: _, omittedChars: __, ...entry }) => entry);
    expect({ entries, finalEndings: log.endings(0, -1), summary: log.summary }).toEqual(once);
    expect(log.messageCount).toBe(entries.filter(({ role }) => role !== "notice").length);
    expect(log.latest("assistant")?.seq).toBe(entries.findLast(({ role }) => role === "assistant")?.seq);
  });
  await checkProperty(property, 4);
});
