import { checkProperty } from "@shepherd/simulator/testing";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { textOf } from "../src/shared/reduce/fields.ts";
import { LongLine } from "../src/shared/reduce/long-line.ts";

const MIB = 2 ** 20;
const wholeOf = (line, text, form) => [...line.resolve(text, form).whole].join("");

test("a long string comes back whole, wherever its characters and escapes fall at the cuts", async () => {
  const pieces = fc.constantFrom("a", "é", "設", "🐑", "\\\\", '\\"', "\\n", "\\u0001", "\\ud83d\\udc11", "\\\\ud83d");
  const property = fc.property(fc.array(pieces, { minLength: 1, maxLength: 7 }), fc.nat(12), (unit, shift) => {
    const escaped = "x".repeat(shift) + unit.join("").repeat((2.2 * MIB) / Buffer.byteLength(unit.join("")));
    const json = `{"text":"${escaped}","id":1}`;
    const line = new LongLine(Buffer.from(json));
    const [short, exact] = [JSON.parse(line.json), JSON.parse(json)];
    // A failed `toBe` would print megabytes.
    expect(wholeOf(line, short.text, "plain") === exact.text).toBe(true);
    expect(wholeOf(line, JSON.stringify(short), "json") === JSON.stringify(exact)).toBe(true);
  });
  await checkProperty(property, 10);
});

test("little is parsed of a line with many strings of a megabyte, and each comes back whole", () => {
  const pictures = Array.from({ length: 40 }, (_, index) => `${index}${"x".repeat(MIB)}`);
  const line = new LongLine(Buffer.from(JSON.stringify({ pictures })));
  expect(line.json.length).toBeLessThan(15 * MIB);
  expect(wholeOf(line, JSON.parse(line.json).pictures[39], "plain") === pictures[39]).toBe(true);
});

test("little is parsed of a very long list, and it comes back whole: as JSON, and as the text of its blocks", () => {
  const blocks = Array.from({ length: 120_001 }, (_, index) => ({ type: "text", text: `é "],{\\ ${index}` }));
  blocks[60_000].text = "x".repeat(3 * MIB);
  const record = { content: blocks, rows: [[], Array.from({ length: 100_000 }, (_, index) => [index, null])], id: 1 };
  const line = new LongLine(Buffer.from(JSON.stringify(record)));
  expect(line.json.length).toBeLessThan(MIB);
  const short = JSON.parse(line.json);
  expect(wholeOf(line, JSON.stringify(short), "json") === JSON.stringify(record)).toBe(true);
  expect(wholeOf(line, textOf(short.content), "plain") === textOf(blocks)).toBe(true);
});
