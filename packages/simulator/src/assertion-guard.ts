// Vitest loads this before every test file. It makes `toMatchObject` refuse an expected value that would match anything.
import { chai } from "vitest";

/**
 * `toMatchObject` compares only the own keys of each expected object, so it accepts anything in the place of an object
 * that has none. Returns the path of the first such object.
 */
function pathMatchingAnything(expected: unknown, path: string): string | undefined {
  if (expected instanceof RegExp) return path;
  if (typeof expected !== "object" || expected === null) return undefined;
  const isPlain = Object.getPrototypeOf(expected) === Object.prototype;
  if (!isPlain && !Array.isArray(expected)) return undefined;
  const entries = Object.entries(expected);
  if (isPlain && entries.length === 0) return path;
  return entries.map(([key, value]) => pathMatchingAnything(value, `${path}.${key}`)).find(Boolean);
}

const INSTALLED = Symbol.for("shepherd.assertionGuard");

// A worker runs this file again for each test file, but keeps its copy of chai.
if (Reflect.defineProperty(chai.Assertion, INSTALLED, { value: {} })) {
  chai.Assertion.overwriteMethod(
    "toMatchObject",
    (original) =>
      function (this: unknown, expected: unknown) {
        const path = pathMatchingAnything(expected, "expected");
        if (!path) return original.call(this, expected);
        throw new Error(
          `${path} is a RegExp or an empty object, which toMatchObject takes to match anything. ` +
            "Use expect.stringMatching for a pattern, and toEqual for an empty object.",
        );
      },
  );
}
