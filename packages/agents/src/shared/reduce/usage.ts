import type { LoggedUsage } from "../../model.ts";

type Figure = number | null | undefined;

/** What one reply used, or all of them. `input` leaves out what a cache served. */
export interface Tokens {
  input?: Figure;
  output?: Figure;
  cacheRead?: Figure;
  cacheWrite?: Figure;
  /** The part of `cacheWrite` that was cached for an hour. */
  cacheWrite1h?: Figure;
  cost?: Figure;
  /** The context in use after the reply, where that is not the sum of the figures above. */
  context?: Figure;
}

/** What a log says of a reply, apart from its tokens. */
export interface Reply {
  /** An id that a fork's copy of the reply keeps. Without one, its time and its tokens identify it. */
  id?: string | null;
  provider?: string | null;
  /** The conversation's model, unless given. */
  model?: string | null;
  tier?: string | null;
  relayed?: boolean;
  /** The time of the record being read, unless given. */
  at?: number;
}

/** Far above any real figure, and low enough that sums stay exact. */
const MAX_COUNT = 2 ** 48;
const MAX_PARTS = 1000;

export function count(figure: Figure): number {
  return figure && figure > 0 ? Math.min(Math.round(figure), MAX_COUNT) : 0;
}

export function contextOf({ input, output, cacheRead, cacheWrite, context }: Tokens): number {
  return count(context) || count(input) + count(output) + count(cacheRead) + count(cacheWrite);
}

/** Adds a reply's tokens, in place of those counted for it `before`. The reply's size is the context now in use. */
export function addTokens(usage: LoggedUsage | null, tokens: Tokens, before?: Tokens): LoggedUsage {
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

/** A price can depend on a request's size, so a sum over several is taken as that many of equal size. */
export function splitEvenly(sum: Tokens, requests: Figure): Tokens[] {
  const parts = Math.min(Math.max(count(requests), 1), MAX_PARTS);
  return Array.from({ length: parts }, (_, at) => {
    const share = (figure: Figure) => Math.floor((count(figure) + at) / parts);
    const [input, output, cacheRead, cacheWrite] = [sum.input, sum.output, sum.cacheRead, sum.cacheWrite].map(share);
    return { input, output, cacheRead, cacheWrite, context: sum.context, cost: sum.cost && sum.cost / parts };
  });
}

/** One reply's figures, as they are stored. */
export function figuresOf(tokens: Tokens) {
  return {
    inputTokens: count(tokens.input),
    outputTokens: count(tokens.output),
    cacheReadTokens: count(tokens.cacheRead),
    cacheWriteTokens: count(tokens.cacheWrite),
    cacheWrite1hTokens: count(tokens.cacheWrite1h),
    costUsd: tokens.cost == null ? null : dollars(tokens.cost),
  };
}

function dollars(figure: Figure): number {
  return Math.min(Math.max(figure ?? 0, 0), MAX_COUNT);
}
