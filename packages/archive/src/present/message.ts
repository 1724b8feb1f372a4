import type { StoredEntry } from "@shepherd/agents/model";
import { describeInput, inputAsText, MAX_DESCRIPTION_CHARS } from "@shepherd/agents/shared/reduce/tool-input";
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

type Content = Omit<Message, "ref" | "role" | "timestamp">;

/** An entry of the conversation with this id, as it is served. */
export function toMessage(entry: StoredEntry, id: string, { full = false, masked = false }: TextOptions = {}): Message {
  const content = full ? fullContent(entry, masked) : shortContent(entry);
  return { ref: refOf(id, entry.seq), role: entry.role, timestamp: new Date(entry.at).toISOString(), ...content };
}

function shortContent(entry: StoredEntry): Content {
  const { role, text, toolName, input, isError, omittedChars } = entry;
  if (role !== "tool_result") {
    return { text: excerpt(text, role === "notice" ? MAX_NOTICE_CHARS : MAX_MESSAGE_CHARS, omittedChars) };
  }
  const label = (value: string) => clip(oneLine(safeText(value)), MAX_INPUT_CHARS);
  const compact = compactToolResult(text, entry);
  return {
    text: compact.text,
    toolName: label(toolName ?? "unknown"),
    input: label(input ?? ""),
    compact: { isError, ...compact },
  };
}

function fullContent(entry: StoredEntry, masked: boolean): Content {
  const whole = entry.whole?.() ?? { text: entry.text };
  const served = (value: string) => (masked ? safeText(value) : value);
  const text = served(whole.text);
  if (entry.role !== "tool_result") return { text };
  const input = entry.input ?? "";
  const args = whole.arguments ?? undefined;
  const isCut = input.length >= MAX_DESCRIPTION_CHARS && args !== undefined;
  const compaction = { mode: "whole", originalChars: whole.text.length, returnedChars: text.length };
  return {
    text,
    toolName: oneLine(served(entry.toolName ?? "unknown")),
    input: oneLine(served(isCut ? describeInput(args, Number.POSITIVE_INFINITY) : input)),
    // The mask knows a credential by the name beside it too, so it needs the arguments as one text.
    ...(args !== undefined && { arguments: masked ? safeText(inputAsText(args)) : args }),
    compact: { isError: entry.isError, text, compaction },
  };
}
