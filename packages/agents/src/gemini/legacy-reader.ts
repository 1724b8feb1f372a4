import type { Batch, LogReader, LogSummary, MessageStore } from "../model.ts";
import { ConversationBuilder } from "../shared/reduce/builder.ts";
import { Checkpoint } from "../shared/reduce/checkpoint.ts";
import { fit, isObject, type JsonObject } from "../shared/reduce/fields.ts";
import { freshState, type State, summarise } from "../shared/reduce/state.ts";
import { readDocument } from "../shared/tail/document.ts";
import { inspect, unreadable } from "../shared/tail/files.ts";
import { RECENT_MESSAGES, readMessage } from "./messages.ts";
import { Message } from "./records.ts";
import { readMetadata } from "./reduce.ts";
import { type Gemini, type GeminiState, startGemini } from "./state.ts";

const VERSION = "gemini-legacy 2";
/** A file that does not parse for this long is damaged, and is not merely being rewritten. */
const REWRITE_MS = 5000;

interface Saved {
  state: State<GeminiState>;
  stamp: string | null;
  /** How many messages the file held. */
  count: number;
}

/** Follows the older log: one JSON document, rewritten in place at every change. */
export class LegacyGeminiReader implements LogReader {
  readonly files: string[];
  readonly #path: string;
  readonly #checkpoint: Checkpoint<Saved>;
  /** The stamp of a state of the file that did not parse. */
  #broken: string | null = null;

  constructor(path: string, checkpoint: string | null) {
    this.files = [path];
    this.#path = path;
    this.#checkpoint = new Checkpoint(VERSION, checkpoint, () => fresh(path));
  }

  get summary(): LogSummary {
    return summarise(this.#checkpoint.saved.state);
  }

  checkpoint(): string {
    return this.#checkpoint.serialize();
  }

  close(): void {}

  async next(): Promise<Batch | null> {
    const file = inspect(this.#path);
    if (!file || file.stamp === this.#checkpoint.saved.stamp) return null;
    const document = file.stamp === this.#broken ? undefined : readDocument(file);
    const messages = document?.messages;
    if (!document || !Array.isArray(messages)) {
      this.#broken = file.stamp;
      // What was last read stays in place until the file parses again.
      if (this.#checkpoint.saved.stamp !== null || Date.now() - file.modifiedAt < REWRITE_MS) return null;
      throw unreadable(this.#path, new Error("it is not a whole JSON document"));
    }
    return { bytes: file.size, progress: null, apply: (store) => this.#apply(store, document, messages, file.stamp) };
  }

  #apply(store: MessageStore, document: JsonObject, messages: unknown[], stamp: string): void {
    const sameSession = (this.#checkpoint.saved.state.facts.sessionId ?? document.sessionId) === document.sessionId;
    if (this.#checkpoint.isOutdated || !sameSession) {
      this.#checkpoint.restart(store);
    }
    const gemini = new ConversationBuilder(this.#checkpoint.saved.state, store);
    const kept = dropRewound(gemini, messages, this.#checkpoint.saved.count);
    const { recent } = gemini.own;
    for (const record of messages.slice(Math.max(kept - RECENT_MESSAGES, 0), kept)) {
      const message = fit(Message, record);
      if (message && recent.some(({ id }) => id === message.id)) readMessage(gemini, message);
    }
    readMetadata(gemini, { ...document, startTime: kept === 0 ? document.startTime : undefined });
    for (let index = kept; index < messages.length; index++) {
      gemini.remember(placeKey(messages, index));
      // An ending that a rewrite took back leaves no trace, so endings are numbered by their message's place.
      gemini.state.turn.endings = Math.max(gemini.state.turn.endings, index);
      const message = gemini.parse(Message, messages[index]);
      if (message) readMessage(gemini, message);
      // Every message here was on the screen: this format makes no copies.
      gemini.own.copies = null;
    }
    gemini.remember(placeKey(messages, messages.length));
    this.#checkpoint.saved.count = messages.length;
    this.#checkpoint.saved.stamp = stamp;
  }
}

/** Names the place after the first `count` messages. */
function placeKey(messages: unknown[], count: number): string {
  const last = messages[count - 1];
  return `${count} ${isObject(last) && typeof last.id === "string" ? last.id.slice(0, 256) : ""}`;
}

/** A rewind removes messages from the file. Returns how many remain. */
function dropRewound(gemini: Gemini, messages: unknown[], count: number): number {
  if (count === 0 || gemini.state.branch.head === placeKey(messages, count)) return count;
  let kept = 0;
  let place = 0;
  // This is a binary search for the longest start of the file that was read before.
  for (let high = Math.min(count, messages.length); kept < high; ) {
    const middle = Math.ceil((kept + high) / 2);
    const found = gemini.recall(placeKey(messages, middle));
    if (found === undefined) high = middle - 1;
    else [kept, place] = [middle, found];
  }
  gemini.moveTo(place);
  gemini.own.recent = [];
  return kept;
}

function fresh(path: string): Saved {
  return { state: freshState(startGemini({ path })), stamp: null, count: 0 };
}
