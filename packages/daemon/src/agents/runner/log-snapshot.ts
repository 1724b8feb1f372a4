// Copies what `step` needs of a conversation out of the archive, as plain data.
import type { ConversationView, FollowedConversation } from "@shepherd/archive/archive";
import { safeHead } from "@shepherd/base/excerpt";
import { withoutMarkdown } from "@shepherd/base/markdown";
import { clip, oneLine } from "@shepherd/base/text";
import type { Span } from "../../store/state-schema.ts";
import { ownRange } from "../credit.ts";
import type { LogView, Tracker } from "../outcomes/evaluation.ts";
import type { LogSnapshot } from "../step/events.ts";

/** How far back a log that is read for the first time is searched for turns that are news. */
const RECENT_ENDINGS = 1000;
const NO_LIMIT = -1;
const TITLE_CHARS = 80;

function viewOf(log: ConversationView, followed: FollowedConversation, { settled }: Tracker): LogView | null {
  const { id: conversationId, epoch, summary } = log;
  if (!epoch || !summary?.turn) return null;
  const { ending, turn, activity } = summary;
  return {
    ...{ conversationId, epoch, ending, turn, activity, latestEntryAt: log.latestEntryAt },
    sealed: settled?.epoch === epoch ? log.endings(settled.serial, NO_LIMIT) : log.endings(0, RECENT_ENDINGS),
    background: (summary.background ?? []).map(({ kind }) => kind),
    progress: followed.progress,
    progressedAt: followed.progressedAt,
  };
}

/** Some agents give their conversations no title, and the rest only after a while. */
function titleOf({ summary, firstPrompt }: ConversationView): string | null {
  const { head } = safeHead(summary?.title ?? firstPrompt ?? "", TITLE_CHARS);
  return clip(oneLine(withoutMarkdown(head)), TITLE_CHARS) || null;
}

/** The last message that is not new to this span. */
function knownThrough(span: Span, log: ConversationView, view: LogView | null): number {
  const { own, joinedAt } = span;
  const copied = [...(view?.sealed ?? []), view?.ending].map((ending) => (ending?.inherited && ending.seq) || 0);
  const range = ownRange(span, log);
  if (range) {
    // A log that has been read afresh may repeat its past under new numbers.
    const isReread = own?.through && own.epoch !== log.epoch;
    return Math.max(range.through, isReread ? log.seqAt(own.at - 1) : 0, ...copied);
  }
  // A new conversation can begin within the millisecond in which the agent left the one before.
  const [first] = log.entries({ from: "oldest", limit: 1, notices: true });
  return Math.max(first && first.at < joinedAt ? log.seqAt(joinedAt) : 0, ...copied);
}

export interface SnapshotSource {
  followed: FollowedConversation;
  /** The same conversation, unless only a part of it is the agent's. */
  log: ConversationView;
  tracker: Tracker;
  span: Span;
  /** The conversation's other spans. */
  others: Span[];
}

export function logSnapshot({ followed, log, tracker, span, others }: SnapshotSource): LogSnapshot {
  const { isCurrent } = followed;
  const view = isCurrent ? viewOf(log, followed, tracker) : null;
  const written = others.flatMap((other) => ownRange(other, log) ?? []).filter(({ after, through }) => after < through);
  return {
    view,
    title: titleOf(log),
    isCurrent,
    isUnreadable: followed.error !== null,
    position: log.position(),
    epoch: log.epoch ?? "",
    knownThrough: isCurrent ? knownThrough(span, log, view) : 0,
    othersThrough: Math.max(0, ...written.map(({ through }) => through)),
    othersLeftAt: Math.max(0, ...others.map(({ agentId, leftAt }) => (agentId === span.agentId ? 0 : (leftAt ?? 0)))),
  };
}

/** The timestamp just before the first prompt that came after `time`, or undefined if none did. */
export function beforeNextPrompt(log: ConversationView, time: number): number | undefined {
  for (let above: number | undefined = log.seqAt(time); above !== undefined; ) {
    const page = log.entries({ above, from: "oldest", limit: 50, notices: false });
    const prompt = page.find(({ role }) => role === "user");
    if (prompt) return prompt.at - 1;
    above = page.at(-1)?.seq;
  }
  return undefined;
}
