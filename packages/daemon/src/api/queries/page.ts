// One page of a conversation's messages, for an agent or for history.
import type { Messages, Range } from "@shepherd/archive/archive";
import { type TextOptions, toMessage } from "@shepherd/archive/present/message";
import type { Message } from "@shepherd/protocol";

/** Stored messages can be huge, so few are held at a time, and a page ends early once it has this much text. */
const ENTRIES_AT_ONCE = 25;
const MAX_PAGE_CHARS = 32 * 2 ** 20;

function readRange(log: Messages, range: Range, options: TextOptions) {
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

/** Each place is a `seq`. The page ends with `at`, unless `before` or `after` is given. */
export function readPage(
  log: Messages,
  { at, before, after }: { at?: number; before?: number; after?: number },
  options: TextOptions & Pick<Range, "limit" | "notices">,
) {
  const end = before || after ? undefined : at;
  const notices = options.notices || (end !== undefined && log.entry(end)?.role === "notice");
  const from = after && !before ? "oldest" : "newest";
  return readRange(log, { above: after, below: end ? end + 1 : before, from, limit: options.limit, notices }, options);
}
