import { MemoryStore } from "../memory-store.ts";
import { ConversationBuilder } from "../shared/reduce/builder.ts";
import { LONG_LINE_BYTES } from "../shared/reduce/long-line.ts";
import { summarise } from "../shared/reduce/state.ts";
import type { Preview } from "../shared/tail/preview.ts";
import { applyChanges } from "./apply.ts";
import { readChanges, START } from "./changes.ts";
import type { Session } from "./records.ts";
import type { MessageKey, SessionSource } from "./source.ts";
import { freshOpenCodeState } from "./state.ts";
import { readStored, roleOf } from "./stored-message.ts";

/** Fewer than one page of changes, so that one read reaches the end. */
const MAX_MESSAGES = 200;
const MAX_BYTES = 1024 * 1024;
const END: MessageKey = { order: Number.MAX_SAFE_INTEGER, id: "" };

/** The last two turns of a session, of which the later may have no answer yet. Closes the source. */
export async function previewSession(source: SessionSource, closingTool?: string): Promise<Preview | null> {
  try {
    if ((await source.version()) === undefined) return null;
    return (await source.snapshot(() => readEnd(source, closingTool))) ?? null;
  } finally {
    source.close();
  }
}

function readEnd(source: SessionSource, closingTool?: string): Preview | null {
  const session = source.session();
  if (!session) return null;
  const from = startOfEnd(source, session);
  if (from === END) return null;
  const changes = readChanges(source, session, { ...START, from }, Number.POSITIVE_INFINITY);
  if (!changes) return null;
  const store = new MemoryStore();
  const oc = new ConversationBuilder(freshOpenCodeState(closingTool), store, from !== null);
  applyChanges(oc, changes);
  const summary = summarise(oc.state);
  return { entries: store.entries, summary: from ? { ...summary, usage: null } : summary };
}

/** Null where the end is the whole session, and `END` where none of it can be previewed. */
function startOfEnd(source: SessionSource, session: Session): MessageKey | null {
  let [messages, bytes, prompts] = [0, 0, 0];
  for (let later = END, key = source.keyBefore(END); key; later = key, key = source.keyBefore(key)) {
    // The reader may be holding a copy of a huge message, and a preview would load two more.
    if ((source.bytesOf?.(key.id) ?? 0) > LONG_LINE_BYTES) return later;
    const stored = readStored(source, session, key);
    bytes += stored.bytes;
    if (roleOf(stored) === "user") prompts++;
    if (prompts === 2 || ++messages === MAX_MESSAGES || bytes >= MAX_BYTES) return key;
  }
  return null;
}
