import { appendFileSync } from "node:fs";
import { checkProperty } from "@shepherd/simulator/testing";
import * as fc from "fast-check";
import { expect, test, vi } from "vitest";
import { answer, asClaude, attached, call, log, result, system, typed } from "./dialects/claude-records.ts";
import { install } from "./dialects/index.ts";
import { readOnce } from "./support/follow.ts";
import { jsonLines, scratch } from "./support/scratch.ts";

const turn = (n) => [
  typed(`Q${n}`),
  attached({ type: "environment" }),
  call(`m${n}`, `t${n}`, "Bash", { command: "make" }),
  result(`t${n}`, `R${n}`),
  answer(`A${n}`),
  system("turn_duration"),
];
const conversation = (turns) => log(...Array.from({ length: turns }, (_, n) => turn(n)).flat());
const reading = ({ lines, endings, summary }) => ({ lines, endings, usage: summary.usage, at: summary.ending.at });

test("any run of records that is written again, at any point, changes nothing", async () => {
  const records = conversation(40);
  const folder = scratch();
  const read = async (written) => reading(await readOnce(install(asClaude({ records: written }), folder)));
  const once = await read(records);
  const place = fc.nat(records.length);
  const property = fc.asyncProperty(fc.tuple(place, place, place), async (places) => {
    const [from, to, at] = places.toSorted((a, b) => a - b);
    expect(await read(records.toSpliced(at, 0, ...records.slice(from, to)))).toEqual(once);
  });
  await checkProperty(property, 200);
});

test("a run of copies costs a few searches, however long it is", async () => {
  const records = conversation(500);
  const follower = await readOnce(install(asClaude({ records: records.slice(0, -6) }), scratch()));
  const recall = vi.spyOn(follower.store, "recall");
  appendFileSync(follower.location.path, jsonLines(records));
  await follower.catchUp(5000, true);
  expect(follower.endings).toHaveLength(500);
  expect(recall.mock.calls.length).toBeLessThan(16);
});
