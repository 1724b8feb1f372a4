// What a Claude Code log says of tokens, cost and the context window.
import * as z from "zod";
import {
  fieldsOf,
  fit,
  isObject,
  type JsonObject,
  lenient,
  maybeFlag,
  maybeId,
  maybeNumber,
} from "../shared/reduce/fields.ts";
import { contextOf, count } from "../shared/reduce/usage.ts";
import * as records from "./records.ts";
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

function tokensOf(usage: records.Usage) {
  return {
    input: usage.input_tokens,
    output: usage.output_tokens,
    cacheRead: usage.cache_read_input_tokens,
    cacheWrite: usage.cache_creation_input_tokens,
    cacheWrite1h: usage.cache_creation?.ephemeral_1h_input_tokens,
  };
}

const tierOf = ({ speed }: records.Usage) => (speed === "standard" ? null : speed);

export function readUsage(claude: Claude, usage: records.Usage, id: string | null | undefined): void {
  // A reply that took several passes reports their sum, but only the last one fills the context.
  const lastPass = usage.iterations?.findLast((pass) => pass && (pass.type ?? "message") === "message");
  const context = lastPass ? contextOf(tokensOf(lastPass)) : undefined;
  claude.addUsage({ ...tokensOf(usage), context }, { id, tier: tierOf(usage) });
  noteWindow(claude);
}

export function readProgress(claude: Claude, { data }: JsonObject): void {
  if (!isObject(data) || !isObject(data.message) || data.message.type !== "assistant") return;
  const told = fit(records.RelayedReply, data)?.message;
  if (!told) return;
  const { id, model, usage } = told.message;
  // Progress can be written hours late.
  const at = Math.min(Date.parse(told.timestamp ?? ""), claude.state.at);
  claude.storeReply(tokensOf(usage), { id, model, tier: tierOf(usage), relayed: true, at: at > 0 ? at : undefined });
}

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
function noteWindow({ own, state }: Claude): void {
  const { usage, facts } = state;
  if (!usage || !facts.model) return;
  const isOptIn = OPT_IN_MODEL.test(facts.model);
  if (isOptIn && count(usage.contextTokens) > SHORT_WINDOW) own.chosenModel = `${facts.model}[1m]`;
  const [chosen, suffix] = own.chosenModel?.split("[") ?? [];
  const isChosen = chosen && (chosen.includes(facts.model) || facts.model.includes(chosen));
  const isShort = isOptIn && (isChosen || EARLY_RELEASE.test(facts.version ?? ""));
  usage.contextWindow = isChosen && suffix === "1m]" ? LONG_WINDOW : isShort ? SHORT_WINDOW : null;
}
