import type { Usage } from "@shepherd/protocol";

type Figure = number | null | undefined;

/** What one reply used, or all of them. `input` leaves out what a cache served. */
export interface Tokens {
  input?: Figure;
  output?: Figure;
  cacheRead?: Figure;
  cacheWrite?: Figure;
  cost?: Figure;
  /** The context in use after the reply, where that is not the sum of the figures above. */
  context?: Figure;
}

/** Far above any real figure, and low enough that sums stay exact. */
const MAX_COUNT = 2 ** 48;

export function count(figure: Figure): number {
  return figure && figure > 0 ? Math.min(Math.round(figure), MAX_COUNT) : 0;
}

export function contextOf({ input, output, cacheRead, cacheWrite, context }: Tokens): number {
  return count(context) || count(input) + count(output) + count(cacheRead) + count(cacheWrite);
}

/** Adds a reply's tokens, in place of those counted for it `before`. The reply's size is the context now in use. */
export function addTokens(usage: Usage | null, tokens: Tokens, before?: Tokens): Usage {
  const add = (sum: number | undefined, field: keyof Tokens) =>
    count((sum ?? 0) + count(tokens[field]) - count(before?.[field]));
  const inputTokens = add(usage?.inputTokens, "input");
  const outputTokens = add(usage?.outputTokens, "output");
  const cacheReadTokens = add(usage?.cacheReadTokens, "cacheRead");
  const cacheWriteTokens = add(usage?.cacheWriteTokens, "cacheWrite");
  const cost = usage?.costUsd ?? null;
  return {
    inputTokens,
    outputTokens,
    cacheReadTokens,
    cacheWriteTokens,
    totalTokens: inputTokens + outputTokens + cacheReadTokens + cacheWriteTokens,
    // A failed request reports zeros, and leaves the context as it was.
    contextTokens: contextOf(tokens) || (usage?.contextTokens ?? null),
    contextWindow: usage?.contextWindow ?? null,
    costUsd: tokens.cost == null ? cost : (cost ?? 0) + dollars(tokens.cost) - dollars(before?.cost),
  };
}

function dollars(figure: Figure): number {
  return Math.min(Math.max(figure ?? 0, 0), MAX_COUNT);
}
