import { type PiMessage, wakeIdOf } from "./wake/message.ts";

export const CONTEXT_TYPE = "shepherd-context";

/** The text frozen behind each prompt or wake; null where the latest got none. */
export type Pins = Map<string, string | null>;

function anchorOf(message: PiMessage): string | undefined {
  return message.role === "user" ? String(message.timestamp) : wakeIdOf(message);
}

/** Settles, once, what goes behind the prompt that is about to be answered, and forgets prompts that are gone. */
function pinNewest(messages: PiMessage[], pins: Pins, snapshot: string | undefined): Pins {
  const newest = messages.findLast((message) => message.role === "assistant" || anchorOf(message));
  const anchor = newest && anchorOf(newest);
  if (!anchor || pins.has(anchor)) return pins;
  const kept: Pins = new Map();
  let latest: string | undefined;
  for (const message of messages) {
    const earlier = anchorOf(message);
    const text = earlier && pins.get(earlier);
    if (!earlier || !text) continue;
    kept.set(earlier, text);
    latest = text;
  }
  return kept.set(anchor, snapshot && snapshot !== latest ? snapshot : null);
}

/**
 * Puts each snapshot back behind the prompt that it first followed. Every request therefore starts with the one
 * before it, which keeps the provider's cache, and nothing is written to the session file.
 */
export function withSnapshots(messages: PiMessage[], before: Pins, snapshot: string | undefined) {
  const pins = pinNewest(messages, before, snapshot);
  const unplaced = new Map(pins);
  const pinned: PiMessage[] = [];
  for (const message of messages) {
    pinned.push(message);
    const anchor = anchorOf(message);
    const content = anchor && unplaced.get(anchor);
    if (!anchor || !content) continue;
    unplaced.delete(anchor);
    pinned.push({ role: "custom", customType: CONTEXT_TYPE, content, display: false, timestamp: message.timestamp });
  }
  return { pins, messages: pinned };
}
