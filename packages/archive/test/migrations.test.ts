import { join } from "node:path";
import { writeText } from "@shepherd/simulator";
import { testFolder } from "@shepherd/simulator/testing";
import { expect, test } from "vitest";
import { openAndMigrate } from "../src/store/open-database.ts";

const FIRST = [
  "create table parents (id text primary key)",
  "create table children (parent text references parents (id) on delete cascade)",
  "insert into parents values ('a')",
  "insert into children values ('a')",
];
// As drizzle-kit changes a column.
const REBUILD = [
  "PRAGMA foreign_keys=OFF",
  "create table __new_parents (id text primary key not null)",
  "insert into __new_parents select id from parents",
  "drop table parents",
  "alter table __new_parents rename to parents",
  "PRAGMA foreign_keys=ON",
];

function openWith(folder, migrations) {
  const entries = migrations.map((statements, idx) => {
    writeText(join(folder, `${idx}.sql`), statements.join(";--> statement-breakpoint\n"));
    return { idx, when: idx + 1, tag: String(idx), breakpoints: true };
  });
  writeText(join(folder, "meta/_journal.json"), JSON.stringify({ entries }));
  return openAndMigrate(join(folder, "test.db"), folder).$client;
}

test("a migration that rebuilds a table keeps the rows that refer to it", () => {
  const folder = testFolder();
  openWith(folder, [FIRST]).close();
  const sqlite = openWith(folder, [FIRST, REBUILD]);
  const children = () => sqlite.prepare("select parent from children").pluck().all();
  expect(children()).toEqual(["a"]);
  sqlite.exec("delete from parents");
  expect(children()).toEqual([]);
  sqlite.close();
});
