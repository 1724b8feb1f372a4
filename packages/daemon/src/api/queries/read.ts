import type { ConversationView, Range } from "@shepherd/archive/archive";
import { type TextOptions, toMessage } from "@shepherd/archive/present/message";
import { parseRef } from "@shepherd/archive/present/refs";
import { ShepherdError } from "@shepherd/base/errors";
import type { CheckedRequest, Message, ResponseOf } from "@shepherd/protocol";
import { creditedAgent } from "../../agents/credit.ts";
import { detailedAgentView } from "../../agents/view.ts";
import type { AgentRecord } from "../../store/records.ts";
import type { ApiContext } from "../context.ts";
import { resolveTarget } from "../targets.ts";
import { upToDate } from "./agents.ts";

/** Stored messages can be huge, so few are held at a time, and a page ends early once it has this much text. */
const ENTRIES_AT_ONCE = 25;
const MAX_PAGE_CHARS = 32 * 2 ** 20;

function readPage(log: ConversationView, range: Range, options: TextOptions) {
  const isBackward = range.from === "newest";
  const rest = { ...range };
  const page: { seq: number; message: Message }[] = [];
  let chars = 0;
  while (page.length < range.limit && chars < MAX_PAGE_CHARS) {
    const entries = log.entries({ ...rest, limit: Math.min(range.limit - page.length, ENTRIES_AT_ONCE) });
    if (entries.length === 0) break;
    for (const entry of isBackward ? entries.reverse() : entries) {
      if (chars >= MAX_PAGE_CHARS) break;
      const message = toMessage(entry, log.id, options);
      page.push({ seq: entry.seq, message });
      chars += message.text.length;
      rest[isBackward ? "below" : "above"] = entry.seq;
    }
  }
  if (isBackward) page.reverse();
  const { notices } = range;
  const below = page[0]?.seq ?? (range.above ?? 0) + 1;
  const above = page.at(-1)?.seq ?? (range.below ?? below) - 1;
  return {
    messages: page.map((item) => item.message),
    more: {
      before: log.entries({ below, from: "newest", limit: 1, notices }).length > 0,
      after: log.entries({ above, from: "oldest", limit: 1, notices }).length > 0,
    },
  };
}

/** The agent that is credited with a ref's message. Undefined when the text is no ref of a conversation that was held. */
async function agentOfRef({ directory, store, archive }: ApiContext, text: string): Promise<AgentRecord | undefined> {
  const ref = parseRef(text);
  const [span] = ref ? store.spans.ofConversation(ref.key) : [];
  if (!ref || !span) return undefined;
  await archive.read(span.location);
  return directory.record(creditedAgent(directory.credits(ref.key), ref.seq) ?? span.agentId);
}

/** The conversation and the place that a ref names, which may be in a conversation that the agent has left. */
async function placeOf({ directory }: ApiContext, { summary }: AgentRecord, text: string) {
  const ref = parseRef(text);
  const span = ref && directory.spanOf(summary.id, ref.key);
  const log = span && (await directory.read(span));
  if (ref && log?.entry(ref.seq)) return { log, seq: ref.seq };
  if (log?.error) throw new ShepherdError("log_unreadable", log.error);
  const advice = "Take one from `shepherd agent read` or `shepherd search`.";
  throw new ShepherdError("ref_not_found", `"${text}" is not the ref of one of this agent's messages. ${advice}`);
}

export async function read(
  context: ApiContext,
  request: CheckedRequest<"agent/read">,
): Promise<ResponseOf<"agent/read">> {
  const { target, scope, limit } = request;
  const byRef = await agentOfRef(context, target);
  const found = byRef ?? (await resolveTarget(context, target, scope, { orEnded: true }));
  const { record, log: present } = await upToDate(context, found);
  const [at, before, after] = await Promise.all(
    [byRef && target, request.before, request.after].map((ref) => (ref ? placeOf(context, record, ref) : undefined)),
  );
  const log = (before ?? after ?? at)?.log ?? present;
  if (before && after && before.log.id !== after.log.id) {
    throw new ShepherdError("invalid_request", "`--before` and `--after` name messages of different conversations.");
  }
  if (log?.error && !log.isStored) throw new ShepherdError("log_unreadable", log.error);
  const agent = detailedAgentView(record, present, context.activity.of(record.summary.id));
  if (!log) return { agent: { ...agent, messages: [] }, more: { before: false, after: false } };

  const end = before || after ? undefined : at;
  const notices = request.notices || (end !== undefined && log.entry(end.seq)?.role === "notice");
  const below = end ? end.seq + 1 : before?.seq;
  const from = after && !before ? "oldest" : "newest";
  const { messages, more } = readPage(log, { above: after?.seq, below, from, limit, notices }, request);
  return { agent: { ...agent, messages }, more };
}
