// What search knows of one message. These functions are pure, so any thread can run them.
import { excerpt } from "@shepherd/base/excerpt";
import { collapseSpace } from "@shepherd/base/text";
import type { Role } from "@shepherd/protocol";
import { compactToolResult } from "../present/compact.ts";
import type { SearchableMessage } from "../store/index-reader.ts";
import { fold } from "./fold.ts";

/**
 * Raise this when `entryOf` can give other text than before, as after a change to the mask, or when a text gets another
 * signature. The index is then rebuilt.
 */
export const TEXT_VERSION = 3;

/** More than a model takes in one message. */
const MOST_CHARS = 1_000_000;

/** A message's place in the order of hits. */
export interface Moment {
  /** Epoch milliseconds. */
  at: number;
  seq: number;
}

/** The message that an entry was made of. */
export interface EntrySource extends Moment {
  conversation: number;
  role: Role;
}

export interface SearchEntry extends EntrySource {
  /** The searchable text, folded. */
  text: string;
}

export function newestFirst(a: Moment, b: Moment): number {
  return b.at - a.at || b.seq - a.seq;
}

export function newestOf<Item extends Moment>(items: Item[]): Item {
  return items.reduce((a, b) => (newestFirst(a, b) <= 0 ? a : b));
}

/** What can be found of a message, masked and on one line. For a tool that is its input and its compact result. */
export function searchableText(message: SearchableMessage): string {
  if (message.role === "notice") return "";
  if (message.role !== "tool_result") return collapseSpace(excerpt(message.text, MOST_CHARS));
  return collapseSpace(
    `${excerpt(message.wholeInput ?? "", MOST_CHARS)} ${compactToolResult(message.text, message).text}`,
  );
}

export function entryOf(conversation: number, message: SearchableMessage): SearchEntry {
  const { seq, role, at } = message;
  return { conversation, seq, role, at, text: fold(searchableText(message)) };
}
