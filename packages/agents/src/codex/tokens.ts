import { fieldsOf, type JsonObject } from "../shared/reduce/fields.ts";
import { addTokens, count } from "../shared/reduce/usage.ts";
import * as records from "./records.ts";
import type { Codex } from "./state.ts";

/** Codex logs a running total, which starts again from nothing when some releases resume a thread. */
export function readTokens({ state, own }: Codex, event: JsonObject): void {
  const { info } = fieldsOf(records.TokenCount, event);
  if (!info) return;
  const { total_token_usage: total, last_token_usage: last } = info;
  const cacheRead = count(total.cached_input_tokens);
  const cacheWrite = count(total.cache_write_input_tokens);
  const tokens = {
    input: count(total.input_tokens) - cacheRead - cacheWrite,
    output: total.output_tokens,
    cacheRead,
    cacheWrite,
  };

  const sum = count(total.input_tokens) + count(total.output_tokens);
  const before = own.total?.sum ?? 0;
  const isFirstReply = sum !== before && sum === count(last?.input_tokens) + count(last?.output_tokens);
  const hasRestarted = sum < before || isFirstReply;
  state.usage = addTokens(state.usage, tokens, hasRestarted ? undefined : own.total?.tokens);
  state.usage.contextTokens = count(last?.total_tokens) || null;
  state.usage.contextWindow = count(info.model_context_window) || null;
  own.total = { sum, tokens };
}
