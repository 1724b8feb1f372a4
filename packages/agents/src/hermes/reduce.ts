import { parseAs } from "@shepherd/base/attempt";
import * as z from "zod";
import { listOf, maybeText, textOf } from "../shared/reduce/fields.ts";
import type { State } from "../shared/reduce/state.ts";
import { addTokens, count, splitEvenly } from "../shared/reduce/usage.ts";
import { readInput } from "./input.ts";
import type { Row } from "./source.ts";
import type { Hermes } from "./state.ts";
import type { Stop } from "./stops.ts";
import type { Message, Session } from "./tables.ts";
import { openCalls, readResult } from "./tools.ts";

/** Content with a picture is stored as JSON, behind this. */
const BLOCKS = "\0json:";
const Blocks = listOf(z.object({ type: maybeText, text: maybeText }));
/** After a reply with one of these, Hermes sends the model back to work with words that it does not store. */
const GOES_ON = new Set<unknown>(["verification_required", "verify_hook_continue", "kanban_terminal_required"]);

export function readSession(hermes: Hermes, session: Session): void {
  hermes.setFact("sessionId", session.id);
  hermes.setFact("cwd", session.cwd);
  hermes.setFact("gitBranch", session.git_branch);
  hermes.setFact("title", session.title);
  hermes.setFact("model", session.model);
  hermes.setParent(session.isSubagent ? "subagent" : "fork", session.parent_session_id);
}

/** Hermes keeps only totals, so what they have gained stands for the requests. Nothing tells how full its context is. */
export function readUsage(hermes: Hermes, session: Session): void {
  const { own, state } = hermes;
  const before = state.usage;
  const total = addTokens(null, {
    input: session.input_tokens,
    output: session.output_tokens,
    cacheRead: session.cache_read_tokens,
    cacheWrite: session.cache_write_tokens,
    // An estimate of 0 means that it knows no price.
    cost: session.actual_cost_usd ?? (session.estimated_cost_usd || null),
  });
  if (total.totalTokens <= (before?.totalTokens ?? 0)) return;
  const gained = {
    input: total.inputTokens - (before?.inputTokens ?? 0),
    output: total.outputTokens - (before?.outputTokens ?? 0),
    cacheRead: total.cacheReadTokens - (before?.cacheReadTokens ?? 0),
    cacheWrite: total.cacheWriteTokens - (before?.cacheWriteTokens ?? 0),
    cost: total.costUsd && total.costUsd - (before?.costUsd ?? 0),
  };
  const requests = count(session.api_call_count);
  for (const [index, part] of splitEvenly(gained, requests - own.requests).entries()) {
    hermes.storeReply(part, { id: `${session.id} ${total.totalTokens} ${index}`, provider: session.billing_provider });
  }
  state.usage = { ...total, contextTokens: null };
  own.requests = requests;
}

/** The stop that has ended the open turn, if one has by the time `before`. */
export function stopOfTurn({ turn, at }: State<unknown>, stops: Stop[], before = Number.POSITIVE_INFINITY) {
  return turn.open ? stops.find((stop) => stop.at >= at && stop.at <= before) : undefined;
}

export function readStop(hermes: Hermes, stops: Stop[], before?: number): void {
  const stop = stopOfTurn(hermes.state, stops, before);
  if (!stop) return;
  hermes.time(stop.at);
  if (stop.error) hermes.fail(stop.error);
  else hermes.interrupt();
}

export function readRow(hermes: Hermes, { message, compaction, isInParent }: Row, stops: Stop[]): void {
  if (!message) hermes.skip("malformed");
  if (!message || compaction === "copy") return;
  const { own, state } = hermes;
  if (compaction) own.summaryAt = message.timestamp;
  if (message.active === 0 && !message.compacted) return;
  readStop(hermes, stops, message.timestamp * 1000);
  // A row gives at most a message and a notice.
  hermes.minSeq = message.id * 2;
  hermes.time(message.timestamp * 1000);
  if (message.role === "user" && !compaction) {
    own.isPastCopies ||= !isInParent;
    state.inherited = !own.isPastCopies;
  }

  if (compaction) hermes.compacted();
  else if (message.role === "user") readInput(hermes, contentOf(message));
  else if (message.role === "assistant") readReply(hermes, message);
  else if (message.role === "tool") readResult(hermes, message, contentOf(message));
  else if (message.role !== "system" && message.role !== "session_meta") hermes.skipUnknown(message.role);
}

function contentOf({ content }: Message): string {
  return content?.startsWith(BLOCKS) ? textOf(parseAs(Blocks, content.slice(BLOCKS.length)) ?? "") : (content ?? "");
}

function readReply(hermes: Hermes, message: Message): void {
  const { finish_reason: reason } = message;
  const text = contentOf(message);
  // Hermes closes an interrupted turn with a reply of its own, or with the words so far. Neither has a reason.
  const isOwnReply = !reason && text.startsWith("Operation interrupted");
  hermes.say(isOwnReply ? "" : text);
  if (openCalls(hermes, message) > 0 || GOES_ON.has(reason)) return;
  // A branch's copies have lost their reasons, and the answer of a turn that is out of steps gets none.
  if (isOwnReply || (!reason && !hermes.state.inherited && !hermes.own.isOutOfSteps)) hermes.interrupt();
  else hermes.complete(reason === "stop");
}
