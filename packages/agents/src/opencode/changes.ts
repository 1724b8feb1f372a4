import { crc32 } from "node:zlib";
import type { Session } from "./records.ts";
import { isShown } from "./reduce.ts";
import type { MessageKey, SessionSource } from "./source.ts";
import { isUnfinishedReply, readStored, type StoredMessage, supersedesReply } from "./stored-message.ts";

/** How far a session has been read. */
export interface Cursor {
  /** The latest message taken in, which may since have changed. */
  from: MessageKey | null;
  /** Earlier messages that may still change. */
  unfinished: MessageKey[];
  /** The sessions of the subagents that have yet to report. */
  subagents: string[];
  /** The `stamp` of the last changes taken in. */
  stamp: number | null;
}

export const START: Cursor = { from: null, unfinished: [], subagents: [], stamp: null };

/** What a session holds beyond the messages that are already settled. */
export interface Changes {
  session: Session;
  /** Set when the message last read has been deleted: the last one that remains, if any does. */
  lastRemaining?: MessageKey | null;
  messages: StoredMessage[];
  /** The cursor's unfinished messages, as they are now. */
  unfinished: StoredMessage[];
  /** When each of the cursor's subagents was cut off, if it was. */
  cutOffAt: Map<string, number | undefined>;
  more: boolean;
  /** The ids that may mark the place to which an undo goes back, best first; null with no undo. */
  undoTo: string[] | null;
  bytes: number;
  /** Tells the next look whether anything differs. Null while there is more to read. */
  stamp: number | null;
}

const PAGE = 256;
/** How many queued prompts may stand between an unfinished reply and the reply that proves it dead. */
const LOOKAHEAD = 32;

/** About `maxBytes` of changes since `cursor`, or null if there are none. */
export function readChanges(source: SessionSource, session: Session, cursor: Cursor, maxBytes: number): Changes | null {
  const { from, stamp } = cursor;
  if (stamp !== null && stamp === stampOf(source, session, cursor)) return null;

  const keys = source.keysFrom(from, PAGE);
  const unfinished = cursor.unfinished.map((key) => readStored(source, session, key));
  const cutOffAt = new Map(cursor.subagents.map((id) => [id, source.cutOffAt?.(id)]));
  const changes: Changes = {
    session,
    messages: [],
    unfinished,
    cutOffAt,
    more: false,
    undoTo: null,
    bytes: 0,
    stamp: null,
  };
  if (from && keys[0]?.id !== from.id) changes.lastRemaining = source.keyBefore(from) ?? null;

  let blocked = false;
  for (const key of keys) {
    // The first message may be one that was read before, so a batch takes at least two.
    changes.more = changes.bytes >= maxBytes && changes.messages.length >= 2;
    if (changes.more) break;
    const stored = readStored(source, session, key);
    changes.messages.push(stored);
    changes.bytes += stored.bytes;
    if (!isUnfinishedReply(stored)) continue;
    // A prompt that is queued behind a running reply is shown once it is delivered, as with every other agent.
    const later = source.keysFrom(key, LOOKAHEAD).slice(1);
    stored.superseded = later.some((other) => supersedesReply(source, other));
    blocked = !stored.superseded;
    if (blocked) break;
  }
  changes.more ||= !blocked && keys.length === PAGE;
  if (changes.more) return changes;
  changes.undoTo = undoTarget(source, session);
  const last = changes.messages.at(-1)?.key ?? changes.lastRemaining ?? null;
  changes.stamp = stampOf(source, session, { ...cursor, from: last });
  return changes;
}

function stampOf(source: SessionSource, session: Session, { from, unfinished, subagents }: Cursor): number {
  const stamps = [...unfinished, from].map((key) => key && source.stamp(key.id));
  return crc32(JSON.stringify([session, source.keysFrom(from, LOOKAHEAD), stamps, subagents]));
}

function undoTarget(source: SessionSource, session: Session): string[] | null {
  if (!session.revert) return null;
  const { messageID, partID } = session.revert;
  const key = source.keyOf(messageID);
  // The next prompt is deleting the undone messages, and has yet to clear the marker.
  if (!key) return [];
  const parts = partID && session.major === 1 ? readStored(source, session, key).parts : [];
  const kept = parts.findLast((part) => isShown(part) && part.id < (partID ?? ""));
  const before = source.keyBefore(key)?.id ?? "";
  return kept ? [kept.id, key.id, before] : [before];
}
