import { parseAs } from "@shepherd/base/attempt";
import * as z from "zod";
import type { ConversationBuilder } from "../shared/reduce/builder.ts";
import { listOf, maybeText, textOf } from "../shared/reduce/fields.ts";
import type { State } from "../shared/reduce/state.ts";
import { addTokens, count, splitEvenly } from "../shared/reduce/usage.ts";
import type { Failure } from "./errors.ts";
import type { Row } from "./source.ts";
import type { Message, Session } from "./tables.ts";
import { openCalls, readResult } from "./tools.ts";

export interface HermesState {
  /** The time of the latest summary, in seconds. */
  summaryAt: number;
  /** A prompt has come that no parent has, so what follows is the session's own. */
  isPastCopies: boolean;
  /** How many requests the tokens counted so far were for. */
  requests: number;
}

type Hermes = ConversationBuilder<HermesState>;

/** Content with a picture is stored as JSON, behind this. */
const BLOCKS = "\0json:";
const Blocks = listOf(z.object({ type: maybeText, text: maybeText }));
const INJECTED = /^\[(?:System:|SYSTEM:|IMPORTANT:|Your active task list)/;
const SKILL = /^\[IMPORTANT: The user has invoked the "([^"]+)"/;
const SKILL_REQUEST = /alongside the skill invocation: (.*?)(?:\n\n\[Runtime note:|$)/s;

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

/** The failure that has ended the open turn, if one has by the time `before`. */
export function failureOfTurn({ turn, at }: State<unknown>, failures: Failure[], before = Number.POSITIVE_INFINITY) {
  return turn.open ? failures.find((failure) => failure.at >= at && failure.at <= before) : undefined;
}

export function readFailure(hermes: Hermes, failures: Failure[], before?: number): void {
  const failure = failureOfTurn(hermes.state, failures, before);
  if (!failure) return;
  hermes.time(failure.at);
  hermes.fail(failure.message);
}

export function readRow(hermes: Hermes, { message, compaction, isInParent }: Row, failures: Failure[]): void {
  if (!message) hermes.skip("malformed");
  if (!message || compaction === "copy") return;
  const { own, state } = hermes;
  if (compaction) own.summaryAt = message.timestamp;
  if (message.active === 0 && !message.compacted) return;
  readFailure(hermes, failures, message.timestamp * 1000);
  // A row gives at most a message and a notice.
  hermes.minSeq = message.id * 2;
  hermes.time(message.timestamp * 1000);
  if (message.role === "user" && !compaction) {
    own.isPastCopies ||= !isInParent;
    state.inherited = !own.isPastCopies;
  }

  if (compaction) hermes.compacted();
  else if (message.role === "user") readPrompt(hermes, contentOf(message));
  else if (message.role === "assistant") readReply(hermes, message);
  else if (message.role === "tool") readResult(hermes, message, contentOf(message));
  else if (message.role !== "system" && message.role !== "session_meta") hermes.skipUnknown(message.role);
}

function contentOf({ content }: Message): string {
  return content?.startsWith(BLOCKS) ? textOf(parseAs(Blocks, content.slice(BLOCKS.length)) ?? "") : (content ?? "");
}

function readPrompt(hermes: Hermes, text: string): void {
  const skill = SKILL.exec(text)?.[1];
  if (skill) hermes.prompt(`/${skill} ${SKILL_REQUEST.exec(text)?.[1] ?? ""}`.trimEnd());
  else if (INJECTED.test(text)) hermes.notePendingInput();
  else hermes.prompt(text);
}

function readReply(hermes: Hermes, message: Message): void {
  const { finish_reason: reason } = message;
  const text = contentOf(message);
  // Hermes closes an interrupted turn with a reply of its own, or with the words so far. Neither has a reason.
  const isOwnReply = !reason && text.startsWith("Operation interrupted");
  hermes.say(isOwnReply ? "" : text);
  if (openCalls(hermes, message) > 0) return;
  // A branch's copies have lost their reasons.
  if (isOwnReply || (!reason && !hermes.state.inherited)) hermes.interrupt();
  else hermes.complete(reason === "stop");
}
