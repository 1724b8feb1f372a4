import { stripVTControlCharacters } from "node:util";
import { expect, test } from "vitest";
import { tableOf } from "../src/cli/output.ts";

test("columns line up in terminal cells, whatever the script, and an empty one is left out", () => {
  const rows = [
    { step: "設計を読む", role: "explorer" },
    { step: "review", role: "judge" },
  ];
  const { lines } = tableOf(rows, { step: ({ step }) => step, note: () => null, role: ({ role }) => role });
  expect(lines.map(stripVTControlCharacters)).toEqual([
    "step        role",
    "設計を読む  explorer",
    "review      judge",
  ]);
});
