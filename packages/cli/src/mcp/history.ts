// How the tools for history ask, and what they give a model.
import { waitAtMost } from "@shepherd/base/concurrency";
import type { CallName, RequestOf, ResponseOf } from "@shepherd/protocol/routes";
import { ask } from "../ask.ts";
import { historyRequest } from "../history-flags.ts";
import { resumeLine } from "../view/history.ts";
import { conversationOverview, excerpt, leading, type Paging, pageReply, unreachableOf } from "./replies.ts";

/** Clients commonly give up on a tool after 60 s, and the first backfill of a large history can take longer. */
const BACKFILL_WAIT_MS = 40_000;
/** They share the room that a reply keeps free of messages. */
const SUBAGENTS_NAMED = 20;

/** Waits for history as long as a client will, and then answers from what has been indexed. */
export async function askHistory<Name extends CallName>(
  name: Name,
  request: RequestOf<Name>,
): Promise<ResponseOf<Name>> {
  const whole = { ...historyRequest(), ...request };
  return (await waitAtMost(BACKFILL_WAIT_MS, ask(name, whole))) ?? ask(name, { ...whole, wait: false });
}

export function historyListReply({ conversations, more, indexing, ...rest }: ResponseOf<"history/list">) {
  const kept = leading(conversations.map(conversationOverview));
  const before = more || kept.length < conversations.length ? kept.at(-1)?.id : null;
  return { conversations: kept, before, indexing: indexing || null, ...unreachableOf(rest) };
}

export function historyReadReply(
  { conversation, more, subagents, indexing }: ResponseOf<"history/read">,
  paging: Paging,
) {
  return {
    conversation: conversationOverview(conversation),
    ...pageReply(conversation.messages, more, paging),
    subagentIds: subagents.length > 0 ? subagents.slice(0, SUBAGENTS_NAMED).map(({ id }) => id) : null,
    indexing: indexing || null,
  };
}

export function resumeReply(reply: ResponseOf<"history/resume">) {
  return { line: resumeLine(reply), warnings: reply.warnings.length > 0 ? reply.warnings : null };
}

export function exportReply({ markdown, indexing }: ResponseOf<"export">, offset = 0) {
  const { text, totalChars, nextOffset } = excerpt({ text: markdown }, offset);
  return { markdown: text, totalChars, nextOffset, indexing: indexing || null };
}
