import { checkProperty } from "@shepherd/simulator/testing";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { allows, intersect } from "../../src/shared/launch/rights.ts";

test("restrictions together allow exactly what each of them allows", async () => {
  const names = ["read", "Read", "bash", "Bash", "Glob", "find", "mcp__docs__search", "lookup"];
  const list = (...more: string[]) => fc.subarray([...names, ...more]);
  const restriction = fc.record({ tools: fc.option(list()), denyTools: list("mcp__*"), readOnly: fc.boolean() });
  await checkProperty(
    fc.property(fc.array(restriction, { maxLength: 4 }), fc.constantFrom(...names), (all, tool) => {
      expect(allows(intersect(all), tool)).toBe(all.every((each) => allows(each, tool)));
      expect(intersect(all).readOnly).toBe(all.some(({ readOnly }) => readOnly));
    }),
    100,
  );
});
