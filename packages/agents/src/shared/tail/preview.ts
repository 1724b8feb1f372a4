import { MemoryStore } from "../../memory-store.ts";
import type { LogLocation, LogSummary, StoredEntry } from "../../model.ts";
import { ConversationBuilder } from "../reduce/builder.ts";
import { freshState, summarise } from "../reduce/state.ts";
import { readCompanions } from "./companions.ts";
import { isCompressed } from "./content.ts";
import type { FileFacts } from "./files.ts";
import { type LineFormat, lengthOf, reduceChunk, reduceLine } from "./line-format.ts";
import { findLog } from "./line-reader.ts";
import { type Chunk, firstLine, START, Tail } from "./tail.ts";

export interface Preview {
  /** The end of the live branch. */
  entries: StoredEntry[];
  /** Its ending's `serial` counts from the start of the tail, and usage is null where it would be a partial sum. */
  summary: LogSummary;
}

const WINDOWS = [128 * 1024, 1024 * 1024, 8 * 1024 * 1024];
const STEP_BYTES = 256 * 1024;

/** It holds the last answer with its prompt, and at least `messages` messages if they lie near enough to the end. */
export async function previewLines<Own>(
  format: LineFormat<Own>,
  location: LogLocation,
  messages = 0,
): Promise<Preview | null> {
  const file = findLog(format, location.path);
  if (!file || isCompressed(file.path)) return null;
  const header = (format.hasHeader && (await firstLine(file, format.overwrittenBytes))) || "";
  const origin = lengthOf((await format.history?.bases(file.path, header)) ?? []);
  const companions = readCompanions(format, file.path);

  let preview: Preview | null = null;
  for (const window of WINDOWS) {
    const start = Math.max(file.size - window, 0);
    const partial = start > 0 || origin > 0;
    const store = new MemoryStore();
    const conversation = new ConversationBuilder(freshState(format.start(location)), store, partial);
    companions?.apply(conversation);
    if (start > 0) reduceLine(format, conversation, header);
    for await (const chunk of chunksFrom(file, start)) reduceChunk(format, conversation, chunk, origin);
    format.atEnd?.(conversation);

    const entries = store.entries.map((entry) => store.withCall(entry));
    const summary = summarise(conversation.state);
    if (partial && !format.hasTotals) summary.usage = null;
    const prompt = entries.findIndex((entry) => entry.role === "user");
    const answered = prompt >= 0 && entries.findLastIndex((entry) => entry.role === "assistant") > prompt;
    // What precedes the first prompt may have begun before the window, and so lack its call or its true place.
    const kept = answered && start > 0 ? entries.slice(prompt) : entries;
    preview = kept.length > 0 || !partial ? { entries: kept, summary } : null;
    if (start === 0 || (answered && kept.filter(({ role }) => role !== "notice").length >= messages)) break;
  }
  return preview;
}

async function* chunksFrom(file: FileFacts, start: number): AsyncGenerator<Chunk> {
  const tail = new Tail();
  for (let cursor = { ...START, offset: start, skipping: start > 0 }; cursor.stampAtEnd === null; ) {
    const chunk = await tail.read(file, cursor, STEP_BYTES);
    if (chunk.rewritten) return;
    yield chunk;
    cursor = chunk.cursor;
  }
}
