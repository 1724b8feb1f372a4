import { MemoryLedger } from "../memory-ledger.ts";
import { Conversation } from "../shared/reduce/conversation.ts";
import { summarise } from "../shared/reduce/state.ts";
import type { Preview } from "../shared/tail/preview.ts";
import { applyChanges } from "./apply.ts";
import { readChanges, START } from "./changes.ts";
import type { Session } from "./records.ts";
import { freshOpenCodeState } from "./state.ts";
import type { MessageKey, Store } from "./store.ts";
import { readStored, roleOf } from "./stored-message.ts";

/** Fewer than one page of changes, so that one read reaches the end. */
const MAX_MESSAGES = 200;
const MAX_BYTES = 1024 * 1024;
const END: MessageKey = { order: Number.MAX_SAFE_INTEGER, id: "" };

/** The last two turns of a session, of which the later may have no answer yet. Closes the store. */
export async function previewSession(store: Store): Promise<Preview | null> {
  try {
    if ((await store.version()) === undefined) return null;
    return (await store.snapshot(() => readEnd(store))) ?? null;
  } finally {
    store.close();
  }
}

function readEnd(store: Store): Preview | null {
  const session = store.session();
  if (!session) return null;
  const from = startOfEnd(store, session);
  const changes = readChanges(store, session, { ...START, from }, Number.POSITIVE_INFINITY);
  if (!changes) return null;
  const ledger = new MemoryLedger();
  const oc = new Conversation(freshOpenCodeState(), ledger, from !== null);
  applyChanges(oc, changes);
  const summary = summarise(oc.state);
  return { entries: ledger.entries, summary: from ? { ...summary, usage: null } : summary };
}

/** Null where the end is the whole session. */
function startOfEnd(store: Store, session: Session): MessageKey | null {
  let [messages, bytes, prompts] = [0, 0, 0];
  for (let key = store.keyBefore(END); key; key = store.keyBefore(key)) {
    const stored = readStored(store, session, key);
    bytes += stored.bytes;
    if (roleOf(stored) === "user") prompts++;
    if (prompts === 2 || ++messages === MAX_MESSAGES || bytes >= MAX_BYTES) return key;
  }
  return null;
}
