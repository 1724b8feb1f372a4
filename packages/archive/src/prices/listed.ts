// The prices and windows that two libraries list. The build runs this file and bundles only its result.
import { getBuiltinModels, getBuiltinProviders } from "@earendil-works/pi-ai/providers/all";
import { findProvider, type MatchLogic, type ModelInfo, type ModelPrice } from "@pydantic/genai-prices";
import type { Model, Prices, Rates } from "./model.ts";
import { plainName } from "./names.ts";

/** Models by `plainName`, for each provider. Where a log's own provider lacks a model, the first that has it counts. */
export type Listing = Record<string, Record<string, Model>>;

/** Those that make models, and then the gateways that pass on their makers' prices. */
const FIRST = ["anthropic", "openai", "google", "xai", "deepseek", "moonshotai", "zai", "minimax", "mistral"];
const GATEWAYS = ["vercel-ai-gateway", "openrouter"];
/** pi-ai drops a model once it is retired, but old logs still name it. genai-prices keeps it, and is slower to add one. */
const WITH_RETIRED_MODELS = ["anthropic", "openai", "google"];

type Named = [name: string, model: Model];

/** pi-ai writes 0 for a rate that does not apply, and for a model that only a subscription offers. */
function currentModels(provider: ReturnType<typeof getBuiltinProviders>[number]): Named[] {
  const rates = ({ input, output, cacheRead, cacheWrite }: Rates): Rates => ({
    input,
    output,
    cacheRead: cacheRead || undefined,
    cacheWrite: cacheWrite || undefined,
  });
  return getBuiltinModels(provider)
    .toSorted((one, other) => one.id.length - other.id.length)
    .map(({ id, cost, contextWindow }) => {
      const tiers = cost.tiers?.map((tier) => ({ ...rates(tier), inputTokensAbove: tier.inputTokensAbove }));
      return [id, { cost: cost.input > 0 ? { ...rates(cost), tiers } : undefined, contextWindow }];
    });
}

function exactNames(match: MatchLogic): string[] {
  if ("or" in match) return match.or.flatMap(exactNames);
  return "equals" in match ? [match.equals] : [];
}

/** genai-prices gives each rate tiers of its own, and all of them begin at the same sizes. */
function toPrices(listed: ModelPrice): Prices | undefined {
  const rate = (name: string, above: number) => {
    const price = listed[`${name}_mtok`];
    return typeof price === "object"
      ? (price.tiers.findLast(({ start }) => start <= above)?.price ?? price.base)
      : price;
  };
  const rates = (above: number): Rates => ({
    input: rate("input", above) ?? 0,
    output: rate("output", above) ?? 0,
    cacheRead: rate("cache_read", above),
    cacheWrite: rate("cache_write", above),
  });
  const { input_mtok: input } = listed;
  const tiers = typeof input === "object" ? input.tiers : undefined;
  if (!input) return undefined;
  return { ...rates(0), tiers: tiers?.map(({ start }) => ({ ...rates(start), inputTokensAbove: start })) };
}

function retiredModels(provider: string): Named[] {
  const models = WITH_RETIRED_MODELS.includes(provider) ? findProvider({ providerId: provider })?.models : undefined;
  return (models ?? []).flatMap(({ id, match, prices, context_window: contextWindow }: ModelInfo) => {
    const latest = Array.isArray(prices) ? prices.at(-1)?.prices : prices;
    const model = { cost: latest && toPrices(latest), contextWindow };
    return [id, ...exactNames(match)].map((name): Named => [name, model]);
  });
}

function list(): Listing {
  const rank = (provider: string) => [...FIRST, ...GATEWAYS, provider].indexOf(provider);
  const providers = getBuiltinProviders().toSorted((one, other) => rank(one) - rank(other));
  return Object.fromEntries(
    providers.map((provider) => {
      const models = [...currentModels(provider), ...retiredModels(provider)];
      // Of two with the same plain name, the first counts.
      return [provider, Object.fromEntries(models.reverse().map(([name, model]) => [plainName(name), model]))];
    }),
  );
}

/** A `Listing` as JSON, which is parsed only when a model is first looked up. */
export const LISTING: string = JSON.stringify(list());
