import type { Message } from "@shepherd/protocol";
import { clip, oneLine } from "@shepherd/protocol/text";
import type { Entry } from "../model.ts";
import { compactToolResult } from "./compact.ts";
import { excerpt, safeText } from "./excerpt.ts";
import { refOf } from "./refs.ts";

const MAX_MESSAGE_CHARS = 32_000;
const MAX_NOTICE_CHARS = 2000;
const MAX_INPUT_CHARS = 200;

/** An entry as it is served. Only `full` gives its exact text, uncut and unmasked. */
export function toMessage(entry: Entry, key: string, { full = false }: { full?: boolean } = {}): Message {
  const { role, text, isError } = entry;
  const common = { ref: refOf(key, entry.seq), role, timestamp: new Date(entry.at).toISOString() };
  if (role !== "tool_result") {
    return { ...common, text: full ? text : excerpt(text, role === "notice" ? MAX_NOTICE_CHARS : MAX_MESSAGE_CHARS) };
  }
  const label = (value: string) => (full ? oneLine(value) : clip(oneLine(safeText(value)), MAX_INPUT_CHARS));
  const compact = full
    ? { text, compaction: { mode: "whole", originalChars: text.length, returnedChars: text.length } }
    : compactToolResult(text);
  return {
    ...common,
    text: compact.text,
    toolName: label(entry.toolName ?? "unknown"),
    input: label(entry.input ?? ""),
    compact: { isError, ...compact },
  };
}
