import { Binding } from "@shepherd/protocol";
import { readFromRepository } from "@shepherd/simulator/testing";
import { expect, test } from "vitest";

test("the manual explains every code of a binding, and no other", () => {
  const [, section] = readFromRepository("docs/binding.md").match(/^## Codes$(.*?)^## /ms);
  const documented = section.matchAll(/^\| `(\w+)` \| (?!`by`)/gm).map(([, code]) => code);
  expect([...documented].sort()).toEqual(Binding.shape.code.options.toSorted());
});
