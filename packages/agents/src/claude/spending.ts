// What a Claude Code log says of its cost and its context window, beyond each reply's tokens.
import * as z from "zod";
import { fieldsOf, fit, type JsonObject, lenient, maybeFlag, maybeId, maybeNumber } from "../shared/reduce/fields.ts";
import { count } from "../shared/reduce/usage.ts";
import type { Claude } from "./state.ts";

const SHORT_WINDOW = 200_000;
const LONG_WINDOW = 1_000_000;
/** Claude Code gives these models the long window only on request. Later ones always have it. */
const OPT_IN_MODEL = /claude-(?:sonnet-4|opus-4-6)/;
/** The releases before 2.1.75, in which no plan had the long window by default. */
const EARLY_RELEASE = /^(?:[01]\.|2\.0\.|2\.1\.(?:[1-6]?\d|7[0-4])\b)/;

const CostState = z.object({
  totalCostUSD: maybeNumber,
  hasUnknownModelCost: maybeFlag,
  modelUsage: lenient(z.record(z.string(), z.object({ outputTokens: maybeNumber }))),
});
const ModelAttachment = z.object({ identity: z.object({ modelId: maybeId }) });

/** At its exit Claude Code logs what the session has cost, with its subagents and the requests that it does not log. */
export function readCostState({ state }: Claude, record: JsonObject): void {
  const { totalCostUSD: usd, hasUnknownModelCost: isGuess, modelUsage } = fieldsOf(CostState, record);
  if (!state.usage || !usd || usd < 0 || isGuess) return;
  // The total misses a run that crashed, or that an older release made.
  const covered = Object.values(modelUsage ?? {}).reduce((sum, { outputTokens }) => sum + count(outputTokens), 0);
  if (modelUsage && covered < state.usage.outputTokens) return;
  state.statedCost = { usd, at: state.at };
}

export function readChosenModel({ own }: Claude, attachment: unknown): void {
  own.chosenModel = fit(ModelAttachment, attachment)?.identity.modelId ?? own.chosenModel;
}

/** Replies name their model without the `[1m]` that asks for the long window. Where nothing tells, the window stays null. */
export function noteWindow({ own, state }: Claude): void {
  const { usage, facts } = state;
  if (!usage || !facts.model) return;
  const isOptIn = OPT_IN_MODEL.test(facts.model);
  if (isOptIn && count(usage.contextTokens) > SHORT_WINDOW) own.chosenModel = `${facts.model}[1m]`;
  const [chosen, suffix] = own.chosenModel?.split("[") ?? [];
  const isChosen = chosen && (chosen.includes(facts.model) || facts.model.includes(chosen));
  const isShort = isOptIn && (isChosen || EARLY_RELEASE.test(facts.version ?? ""));
  usage.contextWindow = isChosen && suffix === "1m]" ? LONG_WINDOW : isShort ? SHORT_WINDOW : null;
}
