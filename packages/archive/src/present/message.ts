import type { Entry } from "@shepherd/agents/model";
import { excerpt, safeText } from "@shepherd/base/excerpt";
import { clip, oneLine } from "@shepherd/base/text";
import type { Message } from "@shepherd/protocol";
import { compactToolResult } from "./compact.ts";
import { refOf } from "./refs.ts";

const MAX_MESSAGE_CHARS = 32_000;
const MAX_NOTICE_CHARS = 2000;
const MAX_INPUT_CHARS = 200;

export interface TextOptions {
  /** The exact text, uncut and unmasked. */
  full?: boolean;
  /** With `full`, credentials stay masked. */
  masked?: boolean;
}

/** An entry as it is served. */
export function toMessage(entry: Entry, key: string, { full = false, masked = false }: TextOptions = {}): Message {
  const { role, isError } = entry;
  const uncut = (value: string) => (masked ? safeText(value) : value);
  const text = full ? uncut(entry.text) : entry.text;
  const common = { ref: refOf(key, entry.seq), role, timestamp: new Date(entry.at).toISOString() };
  if (role !== "tool_result") {
    return { ...common, text: full ? text : excerpt(text, role === "notice" ? MAX_NOTICE_CHARS : MAX_MESSAGE_CHARS) };
  }
  const label = (value: string) => (full ? oneLine(uncut(value)) : clip(oneLine(safeText(value)), MAX_INPUT_CHARS));
  const compact = full
    ? { text, compaction: { mode: "whole", originalChars: entry.text.length, returnedChars: text.length } }
    : compactToolResult(text, entry);
  return {
    ...common,
    text: compact.text,
    toolName: label(entry.toolName ?? "unknown"),
    input: label(entry.input ?? ""),
    compact: { isError, ...compact },
  };
}
