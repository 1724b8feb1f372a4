import type { Entry } from "@shepherd/agents";
import { toMessage } from "@shepherd/archive/present/message";
import type { AgentSummary, Message } from "@shepherd/protocol";
import type { SeqRange } from "../../agents/credit.ts";
import type { Directory } from "../../agents/directory.ts";
import { summaryView } from "../../agents/view.ts";
import type { Span } from "../../store/state-schema.ts";

const PAGE = 50;

export interface WatchedMessage {
  entry: Entry;
  isLast: boolean;
  event: Message & { type: "message"; agent: AgentSummary };
}

/** Reads some of a span's messages a page at a time, so that a range of any length takes little memory. */
export async function* messagesOf(directory: Directory, span: Span, range: SeqRange): AsyncGenerator<WatchedMessage> {
  for (let above: number | undefined = range.after; above !== undefined; ) {
    const log = await directory.read(span);
    const record = directory.record(span.agentId);
    if (!record) return;
    const agent = summaryView(record.summary);
    // One more than a page is read, to learn whether another page follows.
    const entries = log.entries({ above, below: range.through + 1, from: "oldest", limit: PAGE + 1, notices: false });
    for (const entry of entries.slice(0, PAGE)) {
      yield { entry, isLast: entry === entries.at(-1), event: { type: "message", ...toMessage(entry, log.id), agent } };
    }
    above = entries.length > PAGE ? entries[PAGE - 1]?.seq : undefined;
  }
}
