import { setImmediate as nextTick } from "node:timers/promises";
import type { ConversationView } from "@shepherd/archive/archive";
import { MarkdownExport } from "@shepherd/archive/present/export";
import { toMessage } from "@shepherd/archive/present/message";
import { factsOf } from "@shepherd/archive/store/catalog";
import { ShepherdError } from "@shepherd/base/errors";
import type { CheckedRequest, Message, ResponseOf } from "@shepherd/protocol";
import type { ApiContext } from "../context.ts";
import { conversationView, resolveTargetOrId } from "../conversations.ts";

/** Live agents get their turn after this many messages. */
const ENTRIES_AT_ONCE = 25;
/** The reply is one JSON string, which the daemon and the client each hold a few times over. */
const MAX_EXPORT_CHARS = 64 * 2 ** 20;

/** Prompts and answers are always whole. Tool results and notices are cut as `agent read` cuts them, unless `full`. */
async function* messagesOf(log: ConversationView, full: boolean, signal: AbortSignal): AsyncGenerator<Message> {
  for (let above: number | undefined = 0; above !== undefined; await nextTick(undefined, { signal })) {
    const entries = log.entries({ above, from: "oldest", limit: ENTRIES_AT_ONCE, notices: true });
    for (const entry of entries) {
      const isWhole = full || entry.role === "user" || entry.role === "assistant";
      yield toMessage(entry, log.id, { full: isWhole, masked: !full });
    }
    above = entries.at(-1)?.seq;
  }
}

export async function exportMarkdown(
  context: ApiContext,
  request: CheckedRequest<"export">,
  signal: AbortSignal,
): Promise<ResponseOf<"export">> {
  const { target, full } = request;
  const { record, log, indexing } = await resolveTargetOrId(context, request, signal);
  const row = log && context.archive.conversations.get(log.id);
  if (!log || !row) {
    if (log?.error) throw new ShepherdError("log_unreadable", log.error);
    const why = record && !log ? context.directory.view(record).history.binding.reason : "Nothing has been said in it.";
    throw new ShepherdError("conversation_not_found", `"${target}" has no conversation to export. ${why}`);
  }
  // The row tells of the conversation as it is now, and someone may have gone on with it since this agent ended.
  const { summary } = log.position();
  const document = new MarkdownExport(conversationView(context, { ...row, ...(summary && factsOf(summary)) }));
  let chars = 0;
  for await (const message of messagesOf(log, full, signal)) {
    chars += document.add(message);
    if (chars <= MAX_EXPORT_CHARS) continue;
    const advice = full ? "Leave out `--full`." : `Read it in pages with \`shepherd history read ${log.id}\`.`;
    throw new ShepherdError("export_too_large", `The export would be over ${MAX_EXPORT_CHARS >> 20} MiB. ${advice}`);
  }
  return { markdown: document.finish(), indexing };
}
