import type { Usage } from "@shepherd/protocol";

type Tokens = Pick<Usage, "inputTokens" | "outputTokens" | "cacheReadTokens" | "cacheWriteTokens">;
type Priced = Tokens & { costUsd: number; costSource: Usage["costSource"] };

export function tokensIn(tokens: Tokens): number {
  return tokens.inputTokens + tokens.outputTokens + tokens.cacheReadTokens + tokens.cacheWriteTokens;
}

/** A running sum of tokens and dollars. It has no cost until something has a price, and an estimate if any part is one. */
export class Spending {
  inputTokens = 0;
  outputTokens = 0;
  cacheReadTokens = 0;
  cacheWriteTokens = 0;
  /** The tokens that the cost leaves out. */
  unpricedTokens = 0;
  costUsd = 0;
  costSource: Usage["costSource"] = null;

  static of(parts: Iterable<Priced>): Spending {
    const spending = new Spending();
    for (const part of parts) spending.add(part);
    return spending;
  }

  /** As the API gives them. The cost is rounded, so that the noise of adding fractions does not show. */
  get figures() {
    const { inputTokens, outputTokens, cacheReadTokens, cacheWriteTokens, costSource } = this;
    const totalTokens = tokensIn(this);
    const costUsd = costSource && Math.round(this.costUsd * 1e9) / 1e9;
    return { inputTokens, outputTokens, cacheReadTokens, cacheWriteTokens, totalTokens, costUsd, costSource };
  }

  add(part: Priced & { unpricedTokens?: number }): void {
    this.inputTokens += part.inputTokens;
    this.outputTokens += part.outputTokens;
    this.cacheReadTokens += part.cacheReadTokens;
    this.cacheWriteTokens += part.cacheWriteTokens;
    this.unpricedTokens += part.unpricedTokens ?? (part.costSource ? 0 : tokensIn(part));
    if (part.costSource) this.addCost(part.costUsd, part.costSource);
  }

  addCost(usd: number, source: "log" | "estimate"): void {
    this.costUsd += usd;
    if (this.costSource !== "estimate") this.costSource = source;
  }
}
