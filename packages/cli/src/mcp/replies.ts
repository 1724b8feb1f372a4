// What a model is given: the fields that it can act on, within a fixed size.

import { describeConflicts, planProgress } from "@shepherd/base/activity";
import { replyOf } from "@shepherd/base/agent-state";
import { limitWarnings } from "@shepherd/base/limits";
import { clip, firstChars } from "@shepherd/base/text";
import { topicOf } from "@shepherd/base/topic";
import type { Agent, AgentSummary, Conversation, Hit, Message } from "@shepherd/protocol/records";
import type { ResponseOf } from "@shepherd/protocol/routes";
import type { WaitResult } from "../commands/wait.ts";

export const MAX_REPLY_BYTES = 40_000;
const ITEM_BYTES = MAX_REPLY_BYTES - 4000;
const LIST_EXCERPT = 200;

/** JSON without its nulls, which would cost tokens and say nothing. */
export const serialize = (value: unknown) => JSON.stringify(value, (_key, field) => field ?? undefined);
const sizeOf = (value: unknown) => Buffer.byteLength(serialize(value));

export function leading<Item>(items: Item[]): Item[] {
  let bytes = 0;
  const tooMany = items.findIndex((item) => {
    bytes += sizeOf(item) + 1;
    return bytes > ITEM_BYTES;
  });
  return tooMany < 0 ? items : items.slice(0, tooMany);
}

export function bounded<Item>(key: string, items: Item[], advice: string) {
  const kept = leading(items);
  const left = items.length - kept.length;
  return { [key]: kept, note: left > 0 ? `${left} more left out for size. ${advice}` : null };
}

/** A reply names the hosts that it lacks, so that a model does not take it for whole. */
export function unreachableOf(reply: object): { unreachable?: unknown } {
  return "unreachable" in reply && Object(reply.unreachable).length > 0 ? { unreachable: reply.unreachable } : {};
}

export function identity({ id, host, name, agent, paneId, herdrSessionName, endedAt }: AgentSummary) {
  return { id, host, name, agent, paneId, herdrSessionName, endedAt };
}

function overview(agent: Agent) {
  const { state, agentStatus, history } = agent;
  const { turn, activity, failure, messageCount, indexing, error, binding } = history;
  const noHistory = binding.by === "none" ? binding.reason : null;
  const nearLimit = (!agent.endedAt && limitWarnings(history, Date.now()).join("; ")) || null;
  const reading = { turn, activity, failure, nearLimit, messageCount, indexing, error, noHistory };
  const plan = planProgress(history.plan);
  const progress = plan?.step && `${plan.count} ${plan.step}`;
  const conflict = describeConflicts(history.conflicts, agent.cwd);
  return { ...identity(agent), state, agentStatus, ...reading, progress, conflict };
}

function message({ compact, ...fields }: Message) {
  return { ...fields, isError: compact?.isError || null };
}

export function listReply({ agents, more, unresponsive, ...rest }: ResponseOf<"agent/list">) {
  const rows = agents.map((agent) => {
    const { lastUserMessage: asked, lastAssistantMessage: answered } = agent.history;
    return {
      ...overview(agent),
      lastUser: asked && clip(asked.text, LIST_EXCERPT),
      lastAssistant: answered && clip(answered.text, LIST_EXCERPT),
      answersEarlierPrompt: answered && !replyOf(agent.history) ? true : null,
      lastOutcomeId: agent.lastOutcome?.id,
    };
  });
  return {
    ...bounded("agents", rows, "Narrow the scope with `session` or `workspace`."),
    more: more || null,
    unresponsive,
    ...unreachableOf(rest),
  };
}

/** The start of a list, with the texts that `shorten` gives. Null if it is empty. */
function firstFew<Item>(items: Item[], most: number, shorten: (item: Item) => Partial<Item>): Item[] | null {
  return items.length > 0 ? items.slice(0, most).map((item) => ({ ...item, ...shorten(item) })) : null;
}

export function getReply({ agent }: ResponseOf<"agent/get">) {
  const { title, model, usage, lastUserMessage, lastAssistantMessage, lastToolResult } = agent.history;
  const limits = agent.history.limits.length > 0 ? agent.history.limits : null;
  const latest = { lastUserMessage, lastAssistantMessage, lastToolResult: lastToolResult && message(lastToolResult) };
  return {
    agent: {
      ...overview(agent),
      cwd: agent.cwd,
      conversationId: agent.history.conversationId,
      title,
      model,
      usage,
      limits,
      plan: firstFew(agent.history.plan, 30, ({ text }) => ({ text: clip(text, LIST_EXCERPT / 2) })),
      background: firstFew(agent.history.background, 10, ({ description, activity }) => ({
        description: clip(description, LIST_EXCERPT),
        activity: activity && clip(activity, LIST_EXCERPT),
      })),
      conflicts: firstFew(agent.history.conflicts, 10, ({ path }) => ({ path: clip(path, LIST_EXCERPT) })),
      lastOutcome: agent.lastOutcome,
      ...latest,
    },
  };
}

/** As much of a record's text as fits, from `offset` on. */
export function excerpt<Whole extends { text: string }>(whole: Whole, offset: number) {
  let text = whole.text.slice(offset, offset + ITEM_BYTES);
  while (text && sizeOf({ ...whole, text }) > ITEM_BYTES) text = text.slice(0, Math.floor(text.length * 0.9));
  const cut = offset + text.length < whole.text.length;
  if (cut) text = firstChars(text, text.length);
  return { ...whole, text, totalChars: whole.text.length, nextOffset: cut ? offset + text.length : null };
}

/** A part of a message that is too large for one reply. The offset runs through a tool's arguments, and then its result. */
function partOf({ arguments: args, input, ...fields }: ReturnType<typeof message>, offset: number) {
  const head = typeof args === "string" ? args : "";
  const part = excerpt({ ...fields, input: input && clip(input, LIST_EXCERPT), text: head + fields.text }, offset);
  const border = Math.max(head.length - offset, 0);
  return { ...part, arguments: part.text.slice(0, border) || null, text: part.text.slice(border) };
}

export interface Paging {
  after?: string;
  offset?: number;
}

/** Keeps the end of the page that was asked for, and says how to reach the rest. */
export function pageReply(all: Message[], more: { before: boolean; after: boolean }, paging: Paging) {
  const page = all.map(message);
  const nearestFirst = paging.after ? page : page.toReversed();
  const whole = paging.offset ? [] : leading(nearestFirst);
  const kept = whole.length > 0 ? whole : nearestFirst.slice(0, 1).map((one) => partOf(one, paging.offset ?? 0));
  const messages = paging.after ? kept : kept.toReversed();
  const [first, last] = [messages[0], messages.at(-1)];
  return {
    messages,
    before: more.before || first?.ref !== page[0]?.ref ? first?.ref : null,
    after: more.after || last?.ref !== page.at(-1)?.ref ? last?.ref : null,
  };
}

export function readReply({ agent, more }: ResponseOf<"agent/read">, paging: Paging) {
  return { agent: overview(agent), ...pageReply(agent.messages, more, paging) };
}

export function conversationOverview(conversation: Conversation) {
  const { id, host, agent, cwd, updatedAt, messageCount, parentId, relation, agentId } = conversation;
  const title = clip(topicOf(conversation), LIST_EXCERPT);
  return { id, host, agent, cwd, title, updatedAt, messageCount, parentId, relation, agentId };
}

export function searchReply({ hits, indexing, ...rest }: ResponseOf<"search">, isOfHistory = false) {
  const rows = hits.map(({ agent, conversation, highlights: _, ...hit }: Hit) => ({
    agent: agent && identity(agent),
    conversation: conversation && conversationOverview(conversation),
    ...hit,
  }));
  const hint =
    hits.length === 0 && !isOfHistory ? "`history: true` searches every conversation on this machine." : null;
  return { ...bounded("hits", rows, "Narrow the query."), indexing: indexing || null, hint, ...unreachableOf(rest) };
}

export function usageReply({ rows, omitted, indexing, ...rest }: ResponseOf<"usage">) {
  return {
    ...bounded("rows", rows, "Lower the limit."),
    ...rest,
    omitted: omitted || null,
    indexing: indexing || null,
  };
}

export function waitReply({ outcomes, unfinished, ...rest }: WaitResult) {
  const rows = outcomes.map((outcome) => ({ ...outcome, agent: identity(outcome.agent) }));
  const timedOut = unfinished.length > 0;
  return {
    ...bounded("outcomes", rows, "Call again for the other targets."),
    ...unreachableOf(rest),
    timedOut: timedOut || null,
    // With no outcome at all, the list of pending targets would only repeat the request.
    waitingFor: timedOut && outcomes.length > 0 ? unfinished : null,
  };
}
