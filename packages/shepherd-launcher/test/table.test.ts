import { table } from "@shepherd/launcher-core/cli/output";
import { expect, test } from "vitest";

test("columns line up in terminal cells, whatever the script", () => {
  const rows = [
    ["step", "role"],
    ["設計を読む", "explorer"],
    ["review", "judge"],
  ];
  expect(table(rows).split("\n")).toEqual(["step        role", "設計を読む  explorer", "review      judge"]);
});
