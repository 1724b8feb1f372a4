import { fieldsOf, type JsonObject } from "../shared/reduce/fields.ts";
import { addTokens, count, type Tokens } from "../shared/reduce/usage.ts";
import * as records from "./records.ts";
import type { Codex } from "./state.ts";

/** Codex logs a running total, which starts again from nothing when some releases resume a thread. */
export function readTokens(codex: Codex, event: JsonObject): void {
  const { state, own } = codex;
  const { info } = fieldsOf(records.TokenCount, event);
  if (!info) return;
  const { total_token_usage: total, last_token_usage: last } = info;
  const tokens = tokensOf(total);

  const sum = count(total.input_tokens) + count(total.output_tokens);
  const before = own.total?.sum ?? 0;
  const isFirstReply = sum !== before && sum === count(last?.input_tokens) + count(last?.output_tokens);
  const hasRestarted = sum < before || isFirstReply;
  const earlier = hasRestarted ? undefined : own.total?.tokens;
  state.usage = addTokens(state.usage, tokens, earlier);
  state.usage.contextTokens = count(last?.total_tokens) || null;
  state.usage.contextWindow = count(info.model_context_window) || null;
  own.total = { sum, tokens };

  // The same total is logged again whenever the rate limits change.
  if (sum === before || !last) return;
  // A fork's copy has a new time, but the same turn and the same running total.
  const id = `${own.turnId ?? state.parent?.sessionId ?? state.facts.sessionId} ${sum}`;
  const reply = { id, provider: own.provider, tier: own.tier };
  const latest = tokensOf(last);
  // Now and then a reply is not logged, and only the next total includes it. It is kept apart, as a price can depend on size.
  const added = earlier ? difference(tokens, earlier) : latest;
  const unlogged = difference(added, latest);
  const isWhole = Object.values(unlogged).every((figure) => figure >= 0);
  if (isWhole) codex.storeReply(unlogged, { ...reply, id: `${id} unlogged` });
  codex.storeReply(isWhole ? latest : added, reply);
}

/** The API calls Codex's fast mode `priority`. */
export function readTier({ own }: Codex, event: JsonObject): void {
  const tier = fieldsOf(records.ThreadSettings, event).thread_settings?.service_tier;
  own.tier = tier === "priority" || tier === "fast" ? "fast" : tier === "flex" ? tier : null;
}

function difference(later: Tokens, earlier: Tokens): Record<string, number> {
  const kinds = ["input", "output", "cacheRead", "cacheWrite"] as const;
  return Object.fromEntries(kinds.map((kind) => [kind, count(later[kind]) - count(earlier[kind])]));
}

/** Codex counts cached tokens as input too. */
function tokensOf(usage: records.TokenUsage): Tokens {
  const cacheRead = count(usage.cached_input_tokens);
  const cacheWrite = count(usage.cache_write_input_tokens);
  return {
    input: count(usage.input_tokens) - cacheRead - cacheWrite,
    output: usage.output_tokens,
    cacheRead,
    cacheWrite,
  };
}
