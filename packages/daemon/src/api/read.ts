import type { ConversationView, Range } from "@shepherd/archive/archive";
import { type TextOptions, toMessage } from "@shepherd/archive/present/message";
import { ShepherdError } from "@shepherd/base/errors";
import type { CheckedRequest, Message, ResponseOf } from "@shepherd/protocol";
import { detailedAgentView } from "../views/agent-view.ts";
import type { Targets } from "./targets.ts";

/** Raw entries can be huge, so few are held at a time, and a page ends early once it has this much text. */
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

export async function read(targets: Targets, request: CheckedRequest<"agent/read">): Promise<ResponseOf<"agent/read">> {
  const { target, scope, limit } = request;
  const ownerOfRef = targets.agentOfRef(target);
  const record = ownerOfRef ?? (await targets.agent(target, scope));
  const present = await targets.log(record);
  const [at, before, after] = await Promise.all(
    [ownerOfRef && target, request.before, request.after].map((ref) => (ref ? targets.place(record, ref) : undefined)),
  );
  const log = (before ?? after ?? at)?.log ?? present;
  if (before && after && before.log.id !== after.log.id) {
    throw new ShepherdError("invalid_request", "`--before` and `--after` name messages of different conversations.");
  }
  if (log?.error && !log.isStored) throw new ShepherdError("log_unreadable", log.error);
  const agent = detailedAgentView(record, present);
  if (!log) return { agent: { ...agent, messages: [] }, more: { before: false, after: false } };

  const end = before || after ? undefined : at;
  const notices = request.notices || (end !== undefined && log.entry(end.seq)?.role === "notice");
  const below = end ? end.seq + 1 : before?.seq;
  const from = after && !before ? "oldest" : "newest";
  const { messages, more } = readPage(log, { above: after?.seq, below, from, limit, notices }, request);
  return { agent: { ...agent, messages }, more };
}
