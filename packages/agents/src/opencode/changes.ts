import { crc32 } from "node:zlib";
import type { Session } from "./records.ts";
import { isShown } from "./reduce.ts";
import type { MessageKey, Store } from "./store.ts";
import { isUnfinishedReply, readStored, type StoredMessage, supersedesReply } from "./stored-message.ts";

/** How far a session has been read. */
export interface Position {
  /** The latest message taken in, which may since have changed. */
  from: MessageKey | null;
  /** Earlier messages that may still change. */
  unsettled: MessageKey[];
  /** The sessions of the subagents that have yet to report. */
  subagents: string[];
  /** The `stamp` of the last changes taken in. */
  stamp: number | null;
}

export const START: Position = { from: null, unsettled: [], subagents: [], stamp: null };

/** What a session holds beyond the messages that are already settled. */
export interface Changes {
  session: Session;
  /** Set when the message last read has been deleted: the last one that remains, if any does. */
  survivor?: MessageKey | null;
  messages: StoredMessage[];
  /** The position's unsettled messages, as they are now. */
  unsettled: StoredMessage[];
  /** When each of the position's subagents was cut off, if it was. */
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

/** About `maxBytes` of changes since `position`, or null if there are none. */
export function readChanges(store: Store, session: Session, position: Position, maxBytes: number): Changes | null {
  const { from, stamp } = position;
  if (stamp !== null && stamp === stampOf(store, session, position)) return null;

  const keys = store.keysFrom(from, PAGE);
  const unsettled = position.unsettled.map((key) => readStored(store, session, key));
  const cutOffAt = new Map(position.subagents.map((id) => [id, store.cutOffAt?.(id)]));
  const changes: Changes = {
    session,
    messages: [],
    unsettled,
    cutOffAt,
    more: false,
    undoTo: null,
    bytes: 0,
    stamp: null,
  };
  if (from && keys[0]?.id !== from.id) changes.survivor = store.keyBefore(from) ?? null;

  let blocked = false;
  for (const key of keys) {
    // The first message may be one that was read before, so a batch takes at least two.
    changes.more = changes.bytes >= maxBytes && changes.messages.length >= 2;
    if (changes.more) break;
    const stored = readStored(store, session, key);
    changes.messages.push(stored);
    changes.bytes += stored.bytes;
    if (!isUnfinishedReply(stored)) continue;
    // A prompt that is queued behind a running reply is shown once it is delivered, as with every other agent.
    const later = store.keysFrom(key, LOOKAHEAD).slice(1);
    stored.superseded = later.some((other) => supersedesReply(store, other));
    blocked = !stored.superseded;
    if (blocked) break;
  }
  changes.more ||= !blocked && keys.length === PAGE;
  if (changes.more) return changes;
  changes.undoTo = undoTarget(store, session);
  const last = changes.messages.at(-1)?.key ?? changes.survivor ?? null;
  changes.stamp = stampOf(store, session, { ...position, from: last });
  return changes;
}

function stampOf(store: Store, session: Session, { from, unsettled, subagents }: Position): number {
  const stamps = [...unsettled, from].map((key) => key && store.stamp(key.id));
  return crc32(JSON.stringify([session, store.keysFrom(from, LOOKAHEAD), stamps, subagents]));
}

function undoTarget(store: Store, session: Session): string[] | null {
  if (!session.revert) return null;
  const { messageID, partID } = session.revert;
  const key = store.keyOf(messageID);
  // The next prompt is deleting the undone messages, and has yet to clear the marker.
  if (!key) return [];
  const parts = partID && session.major === 1 ? readStored(store, session, key).parts : [];
  const kept = parts.findLast((part) => isShown(part) && part.id < (partID ?? ""));
  const before = store.keyBefore(key)?.id ?? "";
  return kept ? [kept.id, key.id, before] : [before];
}
