import { type JsonObject, textOf } from "../shared/reduce/fields.ts";
import * as records from "./records.ts";
import { showEarlyResults } from "./results.ts";
import { readUsage } from "./spending.ts";
import type { Claude } from "./state.ts";
import { delegatedBy } from "./subagents.ts";

const QUESTIONS = new Set(["AskUserQuestion", "ExitPlanMode"]);
const FINAL_STOPS = new Set(["end_turn", "stop_sequence", "refusal"]);

export function readReply(claude: Claude, record: JsonObject): void {
  const parsed = claude.parse(records.Assistant, record);
  if (!parsed) return;
  const { own, state } = claude;
  const { id, model, content, usage, stop_reason: stop } = parsed.message;
  if (model === "<synthetic>" && !parsed.isApiErrorMessage) return;
  const askedIn = parsed.requestSessionId ?? own.sessionId;
  state.inherited = askedIn !== own.sessionId || record.forkedFrom !== undefined;
  if (askedIn !== own.sessionId && !own.subagent) claude.setParent("fork", askedIn);

  if (own.command !== null) claude.makePrompt(own.command);
  own.command = null;
  own.lastInput = null;
  showEarlyResults(claude, ({ replyId, at }) => replyId !== id && at < state.at);
  if (parsed.isApiErrorMessage) {
    claude.resume();
    claude.fail(textOf(content));
    return;
  }
  claude.setFact("model", model);
  if (usage) readUsage(claude, usage, id);

  const continues = own.reply !== null && own.reply.id === id;
  const reply = (continues && own.reply) || { id: id ?? "", hasText: false, hasCalls: false };
  own.reply = reply;
  const ended = continues ? state.turn.ending : null;
  // Whatever came between two blocks of one reply began no turn.
  if (continues) state.turn.hasPendingInput = false;

  const spoke = claude.say(textOf(content)) > 0;
  reply.hasText ||= spoke;
  for (const block of typeof content === "string" ? [] : content) {
    if (block?.type !== "tool_use") continue;
    reply.hasCalls = true;
    const { input } = block;
    const name = block.name ?? "unknown";
    claude.call(block.id ?? "", name, input, { asks: QUESTIONS.has(name), delegates: delegatedBy(name, input) });
    showEarlyResults(claude, ({ callId }) => callId === block.id);
  }

  // Thinking is marked `end_turn` too, before the answer has been written.
  const isFinal = reply.hasText && FINAL_STOPS.has(stop ?? "");
  // Many releases log no stop reason, and there an answer looks the same as the words before a call.
  const mayBeFinal = spoke && !stop && !parsed.isAbortedMidStream;
  if (reply.hasCalls || !(isFinal || mayBeFinal)) return;
  // The blocks of the final reply are one ending, so the count is wound back for `complete` to give the same serial again.
  if (ended) state.turn.endings = ended.serial - 1;
  claude.complete(isFinal);
}
