import { LISTING, type Listing } from "./listed.ts";
import type { Model, ModelOverrides, Prices } from "./model.ts";
import { plainName } from "./names.ts";

/** What a mode costs, as a multiple of the standard price, where it is not listed as a model of its own. */
const MODE_FACTORS = new Map([
  ["fast", 2],
  ["flex", 0.5],
]);
/** These run a model on the user's own machine, where nobody's price or window holds. */
const LOCAL_PROVIDER = /ollama|lm-?studio|llama[.-]?cpp|vllm/i;

/** A model as a log names it. What the log does not say is empty. */
export interface ModelName {
  provider: string;
  model: string;
  tier: string;
}

export interface Pricing {
  prices: Prices;
  factor: number;
}

/** Each model's prices and context window: the config's, and otherwise those that were listed at the build. */
export class ModelTable {
  readonly #overrides: ModelOverrides;
  /** By provider and name: the entries that describe a model, the most fitting first. */
  readonly #found = new Map<string, Model[]>();
  #listing: Listing | undefined;

  constructor(overrides: ModelOverrides = {}) {
    this.#overrides = overrides;
  }

  pricingOf({ provider, model, tier }: ModelName): Pricing | undefined {
    const pricesOf = (name: string) => this.#entries(provider, name).find(({ cost }) => cost)?.cost;
    const ofMode = tier ? pricesOf(`${plainName(model)}-${tier}`) : undefined;
    const prices = ofMode ?? pricesOf(model);
    return prices && { prices, factor: ofMode ? 1 : (MODE_FACTORS.get(tier) ?? 1) };
  }

  /** A context that is larger than the usual window shows that a larger one is in use, if anyone lists such a one. */
  windowOf(provider: string, model: string, contextTokens: number): number | null {
    const windows = this.#entries(provider, model).flatMap(({ contextWindow }) => contextWindow ?? []);
    return windows.find((window) => window >= contextTokens) ?? null;
  }

  #entries(provider: string, model: string): Model[] {
    const key = `${provider}/${model}`;
    const entries = this.#found.get(key) ?? [...this.#overridden(provider, model), ...this.#listed(provider, model)];
    this.#found.set(key, entries);
    return entries;
  }

  /** The config can name a model with its provider, exactly, or in any other spelling. */
  #overridden(provider: string, model: string): Model[] {
    const names = Object.keys(this.#overrides);
    const exact = [`${provider}/${model}`, model].filter((name) => names.includes(name));
    const alike = names.filter((name) => plainName(name) === plainName(model));
    const fitting = alike.filter((name) => !name.includes("/") || name.startsWith(`${provider}/`));
    return [...exact, ...fitting].flatMap((name) => this.#overrides[name] ?? []);
  }

  #listed(provider: string, model: string): Model[] {
    if (LOCAL_PROVIDER.test(provider)) return [];
    this.#listing ??= JSON.parse(LISTING) as Listing;
    const name = plainName(model);
    return Object.entries(this.#listing)
      .sort(([one], [other]) => Number(other === provider) - Number(one === provider))
      .flatMap(([, models]) => (Object.hasOwn(models, name) && models[name]) || []);
  }
}
