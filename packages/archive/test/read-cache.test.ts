import { rmSync } from "node:fs";
import { scratchDirectory } from "@shepherd/simulator";
import { checkProperty } from "@shepherd/simulator/testing";
import * as fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { Lineage } from "../src/store/lineage.ts";
import { ReadCache } from "../src/store/read-cache.ts";
import { WorkQueries } from "../src/store/work-queries.ts";
import { IndexWriter } from "./support/index-writer.ts";

const IDS = ["a", "b", "c"];
const PATHS = ["/x.ts", "/y.ts"];

const STEP = fc.record({
  action: fc.constantFrom("edit", "edit", "edit", "link", "link", "delete", "erase"),
  id: fc.constantFrom(...IDS),
  path: fc.constantFrom(...PATHS),
  callId: fc.constantFrom("1", "2"),
  at: fc.integer({ min: 1, max: 4 }),
  inherited: fc.boolean(),
  parentSessionId: fc.constantFrom(null, ...IDS),
  parentRelation: fc.constantFrom("subagent", "subagent", "fork"),
  usage: fc.constantFrom(null, { totalTokens: 1 }),
});

function perform(writer, { action, id, path, callId, at, inherited, parentSessionId, parentRelation, usage }) {
  const { catalog, tables } = writer.store;
  if (action === "erase") return writer.erase(id);
  const row = catalog.find(id) ?? catalog.add(id, { kind: "test" });
  const links = action === "link" ? { parentSessionId, parentRelation } : {};
  catalog.save({ ...row, ...links, sessionId: id, updatedAt: at, summary: { usage } });
  const edit = { after: 1, at, callId, path, added: at, removed: 0, inherited };
  if (action === "edit") tables.activity.putEdit(row.number, edit);
  if (action === "delete") tables.activity.delete(row.number, 0, 1);
}

function answers({ database, store }, cache) {
  const [lineage, work] = [new Lineage(database, cache), new WorkQueries(database, cache)];
  const numbers = IDS.map((id) => store.catalog.find(id)?.number ?? 0);
  return {
    // These come first, so that with a new cache they are answered by the database.
    recent: numbers.map((number) => work.editsIn(number, 3)),
    inConversations: numbers.map((number) => work.editsIn(number, 0)),
    ofPaths: PATHS.map((path) => work.editsOf(path, 0)),
    families: IDS.map((id) => lineage.family(id)),
    relatives: numbers.map((number) => lineage.byNumbers([number])),
  };
}

test("cached edits and relatives are those of the database after every write", async () => {
  const home = scratchDirectory();
  const writer = new IndexWriter(home);
  onTestFinished(() => {
    writer.close();
    rmSync(home, { recursive: true });
  });
  const property = fc.property(fc.array(STEP, { maxLength: 8 }), (steps) => {
    for (const step of steps) {
      perform(writer, step);
      expect(answers(writer, writer.store.tables.cache)).toEqual(answers(writer, new ReadCache()));
    }
  });
  await checkProperty(property);
});
