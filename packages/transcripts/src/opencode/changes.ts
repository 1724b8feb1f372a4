import { crc32 } from "node:zlib";
import { fit } from "../reduce/fields.ts";
import { Message, Part, type Session } from "./records.ts";
import { isShown } from "./reduce.ts";
import type { MessageKey, Store } from "./store.ts";

export interface StoredMessage {
  key: MessageKey;
  /** Undefined where the row is damaged. */
  message: Message | undefined;
  parts: Part[];
  damaged: number;
  superseded: boolean;
}

/** What a session holds beyond the messages that are already settled. */
export interface Changes {
  session: Session;
  /** Set when the message last read has been deleted: the last one that remains, if any does. */
  survivor?: MessageKey | null;
  messages: StoredMessage[];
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
const HIDDEN_PARTS = new Set(["step-start", "step-finish", "reasoning", "patch", "snapshot"]);

/** About `maxBytes` of changes from message `from` on, or null if the session is as it was at `stamp`. */
export function readChanges(
  store: Store,
  from: MessageKey | null,
  stamp: number | null,
  maxBytes: number,
): Changes | null {
  const session = store.session();
  if (!session || (stamp !== null && stamp === stampOf(store, session, from))) return null;

  const keys = store.keysFrom(from, PAGE);
  const changes: Changes = { session, messages: [], more: false, undoTo: null, bytes: 0, stamp: null };
  if (from && keys[0]?.id !== from.id) changes.survivor = store.keyBefore(from) ?? null;

  let blocked = false;
  for (const key of keys) {
    // The first message may be one that was read before, so a batch takes at least two.
    changes.more = changes.bytes >= maxBytes && changes.messages.length >= 2;
    if (changes.more) break;
    const stored = readStored(store, key, changes);
    changes.messages.push(stored);
    if (stored.message?.role !== "assistant" || stored.message.time?.completed) continue;
    // A prompt that is queued behind a running reply is shown once it is delivered, as with every other agent.
    const later = store.keysFrom(key, LOOKAHEAD).slice(1);
    stored.superseded = later.some(({ id }) => store.message(id).data?.role === "assistant");
    blocked = !stored.superseded;
    if (blocked) break;
  }
  changes.more ||= !blocked && keys.length === PAGE;
  if (changes.more) return changes;
  changes.undoTo = undoTarget(store, session);
  changes.stamp = stampOf(store, session, changes.messages.at(-1)?.key ?? changes.survivor ?? null);
  return changes;
}

function stampOf(store: Store, session: Session, from: MessageKey | null): number {
  return crc32(JSON.stringify([session, store.keysFrom(from, LOOKAHEAD), from && store.stamp(from.id)]));
}

function readStored(store: Store, key: MessageKey, tally: { bytes: number }): StoredMessage {
  const row = store.message(key.id);
  const message = fit(Message, row.data);
  const stored: StoredMessage = { key, message, parts: [], damaged: message ? 0 : 1, superseded: false };
  tally.bytes += row.bytes;
  const rows = store.parts(key.id);
  // Even an empty answer has parts that mark its steps, so one with none is not all stored yet.
  if (rows.length === 0 && message?.finish === "stop" && !message.error) delete message.time?.completed;
  for (const { id, data, bytes } of rows) {
    tally.bytes += bytes;
    if (typeof data?.type === "string" && HIDDEN_PARTS.has(data.type)) continue;
    const part = fit(Part, data);
    if (part) stored.parts.push(Object.assign(part, { id }));
    else stored.damaged++;
  }
  return stored;
}

function undoTarget(store: Store, { revert }: Session): string[] | null {
  if (!revert) return null;
  const key = store.keyOf(revert.messageID);
  // The next prompt is deleting the undone messages, and has yet to clear the marker.
  if (!key) return [];
  const { partID } = revert;
  const parts = partID ? readStored(store, key, { bytes: 0 }).parts : [];
  const kept = parts.findLast((part) => isShown(part) && part.id < (partID ?? ""));
  const before = store.keyBefore(key)?.id ?? "";
  return kept ? [kept.id, key.id, before] : [before];
}
