import { expect, test } from "vitest";
import { Cache } from "../src/cache.ts";

test("a cache holds no more than its limit, and a deletion makes room", () => {
  const cache = new Cache(6);
  const held = () => ["a", "b", "c", "d"].filter((key) => cache.get(key) !== undefined);
  cache.set("a", [1, 2]);
  cache.set("b", null);
  expect(cache.getOrLoad("b", () => [])).toBeNull();
  cache.delete("a");
  cache.set("c", [1, 2, 3, 4]);
  expect(cache.getOrLoad("d", () => [1, 2, 3, 4, 5, 6])).toHaveLength(6);
  expect(held()).toEqual(["b", "c"]);
  cache.set("a", []);
  expect(held()).toEqual(["a"]);
});
