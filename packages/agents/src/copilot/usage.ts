// Copilot's tokens. Recent releases log those of each request, and earlier ones only totals as they exit.
import { fieldsOf, type JsonObject } from "../shared/reduce/fields.ts";
import { count, splitEvenly, type Tokens } from "../shared/reduce/usage.ts";
import * as records from "./records.ts";
import type { Copilot, ModelTotal } from "./state.ts";

const MAX_MODELS = 16;

function tokensOf(spent: records.Tokens) {
  const [cacheRead, cacheWrite] = [count(spent.cacheReadTokens), count(spent.cacheWriteTokens)];
  const input = count(count(spent.inputTokens) - cacheRead - cacheWrite);
  // Its `cost` counts premium requests, not dollars.
  return { input, output: count(spent.outputTokens), cacheRead, cacheWrite };
}

export function readUsage(
  copilot: Copilot,
  data: JsonObject,
  id: string | null | undefined,
  isSubagent: boolean,
): void {
  const { usage, compactionTokensUsed, postCompactionTokens } = fieldsOf(records.Spending, data);
  if (usage) copilot.own.totals = null;
  // Where requests are not logged, the totals include a compaction's.
  const spent = usage ?? (copilot.own.totals ? undefined : compactionTokensUsed);
  if (!spent) return;
  const context = isSubagent ? copilot.state.usage?.contextTokens : postCompactionTokens;
  copilot.addUsage({ ...tokensOf(spent), context }, { id, model: spent.model });
  const { usage: total } = copilot.state;
  if (total && spent.maxPromptTokens && !isSubagent) total.contextWindow = count(spent.maxPromptTokens);
}

export function readTotals(copilot: Copilot, data: JsonObject, id: string | null | undefined): void {
  const { own, state } = copilot;
  if (!own.totals) return;
  const { modelMetrics, currentTokens } = fieldsOf(records.Shutdown, data);
  const totals = Object.entries(modelMetrics ?? {})
    .filter(([, { usage }]) => usage?.inputTokens)
    .slice(0, MAX_MODELS)
    .map(([model, { requests, usage }]) => ({ model, requests: count(requests?.count), ...tokensOf(usage ?? {}) }));
  // After a resume some releases go on from the last totals, and others start again. The number of requests tells which.
  const goesOn = requestsOf(totals) >= own.replies + requestsOf(own.totals) / 2;
  for (const total of totals) {
    const { model } = total;
    const before = goesOn ? own.totals.find((other) => other.model === model) : undefined;
    const gain = (figure: Exclude<keyof ModelTotal, "model">) => total[figure] - (before?.[figure] ?? 0);
    const gained: Tokens = {
      input: gain("input"),
      output: gain("output"),
      cacheRead: gain("cacheRead"),
      cacheWrite: gain("cacheWrite"),
    };
    for (const [index, part] of splitEvenly(gained, gain("requests")).entries()) {
      copilot.addUsage(part, { id: `${id ?? state.at} ${model} ${index}`, model });
    }
  }
  copilot.setContext(currentTokens);
  own.totals = totals;
  own.replies = 0;
}

const requestsOf = (totals: ModelTotal[]) => totals.reduce((sum, { requests }) => sum + requests, 0);
