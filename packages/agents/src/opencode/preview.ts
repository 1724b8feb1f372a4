import { MemoryStore } from "../memory-store.ts";
import { ConversationBuilder } from "../shared/reduce/builder.ts";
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
  const changes = readChanges(source, session, { ...START, from }, Number.POSITIVE_INFINITY);
  if (!changes) return null;
  const store = new MemoryStore();
  const oc = new ConversationBuilder(freshOpenCodeState(closingTool), store, from !== null);
  applyChanges(oc, changes);
  const summary = summarise(oc.state);
  return { entries: store.entries, summary: from ? { ...summary, usage: null } : summary };
}

/** Null where the end is the whole session. */
function startOfEnd(source: SessionSource, session: Session): MessageKey | null {
  let [messages, bytes, prompts] = [0, 0, 0];
  for (let key = source.keyBefore(END); key; key = source.keyBefore(key)) {
    const stored = readStored(source, session, key);
    bytes += stored.bytes;
    if (roleOf(stored) === "user") prompts++;
    if (prompts === 2 || ++messages === MAX_MESSAGES || bytes >= MAX_BYTES) return key;
  }
  return null;
}
