import type { Usage } from "@shepherd/protocol";

type Tokens = Pick<Usage, "inputTokens" | "outputTokens" | "cacheReadTokens" | "cacheWriteTokens">;
type Priced = Tokens & { costUsd: number; costSource: Usage["costSource"] };

export function tokensIn(tokens: Tokens): number {
  return tokens.inputTokens + tokens.outputTokens + tokens.cacheReadTokens + tokens.cacheWriteTokens;
}

/** A running sum of tokens and dollars. Its cost is null until something has a price, and an estimate if any part is. */
export class Spending {
  inputTokens = 0;
  outputTokens = 0;
  cacheReadTokens = 0;
  cacheWriteTokens = 0;
  /** The tokens that the cost leaves out. */
  unpricedTokens = 0;
  costSource: Usage["costSource"] = null;
  #usd = 0;

  static of(parts: Iterable<Priced>): Spending {
    const spending = new Spending();
    for (const part of parts) spending.add(part);
    return spending;
  }

  /** Rounded, so that the noise of adding fractions does not show. */
  get costUsd(): number | null {
    return this.costSource && Math.round(this.#usd * 1e9) / 1e9;
  }

  get figures() {
    const { inputTokens, outputTokens, cacheReadTokens, cacheWriteTokens, costUsd, costSource } = this;
    const totalTokens = tokensIn(this);
    return { inputTokens, outputTokens, cacheReadTokens, cacheWriteTokens, totalTokens, costUsd, costSource };
  }

  add(part: Priced): void {
    this.inputTokens += part.inputTokens;
    this.outputTokens += part.outputTokens;
    this.cacheReadTokens += part.cacheReadTokens;
    this.cacheWriteTokens += part.cacheWriteTokens;
    if (part.costSource) this.addCost(part.costUsd, part.costSource);
    else this.unpricedTokens += tokensIn(part);
  }

  addCost(usd: number, source: "log" | "estimate"): void {
    this.#usd += usd;
    if (this.costSource !== "estimate") this.costSource = source;
  }
}
