import { expect, test } from "vitest";
import { costOf, ModelOverrides, ratesFor } from "../../src/prices/model.ts";
import { ModelTable } from "../../src/prices/model-table.ts";

const pricing = (table, model, provider = "", tier = "") => table.pricingOf({ model, provider, tier });
const LISTED = new ModelTable();

test.each([
  ["claude-opus-4-5-20251101", 5, 25, 200_000],
  ["global.anthropic.claude-opus-4-5-20251101-v1:0", 5, 25, 200_000],
  ["claude-opus-4-5@20251101", 5, 25, 200_000],
  ["anthropic/claude-opus-4.5", 5, 25, 200_000],
  ["claude-opus-4-8[1m]", 5, 25, 1_000_000],
  ["gpt-5.4-mini", 0.75, 4.5, 400_000],
  ["models/gemini-2.5-flash", 0.3, 2.5, 1_048_576],
  // These are retired.
  ["claude-sonnet-4-20250514", 3, 15, 200_000],
  ["claude-sonnet-4-5-20250929", 3, 15, 200_000],
  ["claude-3-5-haiku-20241022", 0.8, 4, 200_000],
  ["gpt-5-codex", 1.25, 10, 400_000],
])("%s has its maker's prices and window", (model, input, output, window) => {
  expect(pricing(LISTED, model)).toMatchObject({ prices: { input, output }, factor: 1 });
  expect(LISTED.windowOf("", model, 1000)).toBe(window);
});

test.each(["", "opus", "claude-opus-99", "gpt-5.4-unheard-of", "constructor", "__proto__"])(
  "the model %j is unknown, and takes nothing from one with a like name",
  (model) => {
    expect(pricing(LISTED, model)).toBeUndefined();
    expect(LISTED.windowOf("", model, 1000)).toBeNull();
  },
);

test("a model that runs locally has no listed price", () => {
  expect(pricing(LISTED, "openai/gpt-oss-120b", "openrouter")).toBeDefined();
  expect(pricing(LISTED, "openai/gpt-oss-120b", "lmstudio")).toBeUndefined();
});

test("a context beyond the usual window has the next larger one, or none", () => {
  expect(LISTED.windowOf("anthropic", "claude-sonnet-4-5", 300_000)).toBe(1_000_000);
  expect(LISTED.windowOf("anthropic", "claude-haiku-4-5", 3_000_000)).toBeNull();
});

test("a mode has the prices that are listed for it, or else a multiple of the standard ones", () => {
  const table = new ModelTable({ own: { cost: { input: 1, output: 2 } } });
  expect(pricing(table, "gpt-5.5", "openai", "fast")).toMatchObject({ prices: { input: 12.5 }, factor: 1 });
  expect(pricing(table, "own", "", "fast")).toMatchObject({ prices: { input: 1 }, factor: 2 });
  expect(pricing(table, "own", "", "flex").factor).toBe(0.5);
});

test("the config corrects what it names, in any spelling or for one provider, and leaves the rest", () => {
  const table = new ModelTable({
    "claude-opus-4.5": { cost: { input: 1, output: 2 } },
    "claude-haiku-4-5": { contextWindow: 50_000 },
    "proxy/gpt-5.5": { cost: { input: 0, output: 0 } },
  });
  expect(pricing(table, "claude-opus-4-5-20251101").prices.input).toBe(1);
  expect(table.windowOf("", "claude-opus-4-5-20251101", 1)).toBe(200_000);
  expect(pricing(table, "claude-haiku-4-5").prices.input).toBe(1);
  expect(table.windowOf("", "claude-haiku-4-5", 1)).toBe(50_000);
  expect(pricing(table, "gpt-5.5", "proxy").prices.input).toBe(0);
  expect(pricing(table, "gpt-5.5", "openai").prices.input).toBe(5);
});

test("a misspelt or negative rate is refused", () => {
  expect(ModelOverrides.safeParse({ m: { cost: { input: 1, output: 1, cachRead: 1 } } }).success).toBe(false);
  expect(ModelOverrides.safeParse({ m: { cost: { input: -1, output: 1 } } }).success).toBe(false);
});

test("each kind of token has its own rate, and a long prompt its tier's", () => {
  const tokens = {
    inputTokens: 1e6,
    outputTokens: 1e5,
    cacheReadTokens: 2e6,
    cacheWriteTokens: 3e6,
    cacheWrite1hTokens: 1e6,
  };
  expect(costOf(tokens, pricing(LISTED, "claude-opus-4-5").prices)).toBe(5 + 2.5 + 1 + 12.5 + 10);
  const { prices } = pricing(LISTED, "gpt-5.5");
  expect([272_000, 272_001].map((size) => ratesFor(prices, size).output)).toEqual([30, 45]);
});
