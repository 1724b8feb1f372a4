import { checkProperty } from "@shepherd/simulator/testing";
import Sqlite from "better-sqlite3";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { EditedPaths } from "../src/store/edited-paths.ts";

const STEP = fc.tuple(
  fc.constantFrom("edit", "edit", "erase", "find"),
  fc.nat(3),
  fc.constantFrom("/Ä.ts", "/b.ts", "/c.md"),
);

test("a search of paths follows every edit and erasure", async () => {
  const property = fc.property(fc.array(STEP, { maxLength: 30 }), (steps) => {
    const sqlite = new Sqlite(":memory:").exec("create table file_edits (after_id, path, at)");
    const paths = new EditedPaths({ $client: sqlite });
    let edits = [];
    for (const [at, [action, conversation, path]] of [...steps, ["find"]].entries()) {
      if (action === "edit") {
        edits.unshift({ conversation, path });
        sqlite.prepare("insert into file_edits values (?, ?, ?)").run(conversation * 100 + at + 1, path, at);
      } else if (action === "erase") {
        edits = edits.filter((edit) => edit.conversation !== conversation);
        sqlite.prepare("delete from file_edits where cast(after_id / 100 as int) = ?").run(conversation);
      } else {
        const latest = [...new Set(edits.map((edit) => edit.path))];
        expect(paths.find(0, "", 2)).toEqual(latest.slice(0, 2));
        expect(paths.find(0, ".TS", 9)).toEqual(latest.filter((each) => each.endsWith(".ts")));
        expect(paths.find(0, "ä", 9)).toEqual(latest.filter((each) => each === "/Ä.ts"));
      }
    }
    sqlite.close();
  });
  await checkProperty(property);
});
