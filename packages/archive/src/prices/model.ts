import * as z from "zod";

const price = z.number().nonnegative();

/** US dollars for a million tokens. A cache rate that is left out is the rate of input. */
const Rates = z.strictObject({
  input: price,
  output: price,
  cacheRead: price.optional(),
  cacheWrite: price.optional(),
  /** Twice the rate of input, if left out. */
  cacheWrite1h: price.optional(),
});
export type Rates = z.infer<typeof Rates>;

/** A tier's rates hold for the whole of a request whose prompt, cached or not, is longer than `inputTokensAbove`. */
const Tier = Rates.extend({ inputTokensAbove: z.int().positive() });
const Prices = Rates.extend({ tiers: z.array(Tier).optional() });
export type Prices = z.infer<typeof Prices>;

const Model = z.strictObject({ cost: Prices.optional(), contextWindow: z.int().positive().optional() });
export type Model = z.infer<typeof Model>;

/** The `models` of the config. What an entry leaves out stays as it is listed. */
export const ModelOverrides = z.record(z.string().min(1), Model);
export type ModelOverrides = z.infer<typeof ModelOverrides>;

export interface TokenCounts {
  inputTokens: number;
  outputTokens: number;
  cacheReadTokens: number;
  cacheWriteTokens: number;
  /** A part of `cacheWriteTokens`. */
  cacheWrite1hTokens: number;
}

export function ratesFor(prices: Prices, promptTokens: number): Rates {
  let reached: z.infer<typeof Tier> | undefined;
  for (const tier of prices.tiers ?? []) {
    const { inputTokensAbove: above } = tier;
    if (promptTokens > above && above > (reached?.inputTokensAbove ?? 0)) reached = tier;
  }
  return reached ?? prices;
}

export function costOf(tokens: TokenCounts, rates: Rates): number {
  const { input, output, cacheRead = input, cacheWrite = input, cacheWrite1h = 2 * input } = rates;
  const longWrites = Math.min(tokens.cacheWrite1hTokens, tokens.cacheWriteTokens);
  const microdollars =
    tokens.inputTokens * input +
    tokens.outputTokens * output +
    tokens.cacheReadTokens * cacheRead +
    (tokens.cacheWriteTokens - longWrites) * cacheWrite +
    longWrites * cacheWrite1h;
  return microdollars / 1e6;
}
