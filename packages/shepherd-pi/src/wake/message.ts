import type { ContextEvent } from "@mariozechner/pi-coding-agent";
import { pluralize } from "../../../base/src/quantities.ts";
import { clip } from "../../../base/src/text.ts";
import { type Facts, untrustedBlock, untrustedLine } from "../../../base/src/untrusted.ts";

export const WAKE_TYPE = "shepherd-updates";
const TEXT_BUDGET = 32_000;
const BLOCKED_ADVICE =
  "A blocked agent waits for a person to answer in its pane. Do not answer or approve for them: " +
  "tell the user which agent it is and what it asks.";

export type PiMessage = ContextEvent["messages"][number];

/** What a card shows of an update. It is stored in session files. */
export interface CardEntry {
  /** Entries with the same subject are about one agent. */
  subject: string;
  label: string;
  state: string;
  text: string | null;
}

export interface Update extends CardEntry {
  /** The source never uses this id for another update. */
  id: string;
  /** These are sent to the model, and not shown on the card. */
  facts: Facts;
}

export interface WakeDetails {
  version: 1;
  id: string;
  entries: CardEntry[];
}

export function updateCount(count: number): string {
  return pluralize(count, "agent update");
}

/** The greatest length to which texts can be cut for all to fit the budget; short ones leave their share to the rest. */
function lengthLimit(lengths: number[], budget: number): number {
  let left = budget;
  for (const [index, length] of lengths.toSorted((a, b) => a - b).entries()) {
    const share = Math.floor(left / (lengths.length - index));
    if (length > share) return Math.max(share, 1);
    left -= length;
  }
  return budget;
}

/** `hints` are our own sentences on how to learn more. */
export function wakeMessage(id: string, updates: Update[], hints: string[]) {
  const lengths = updates.map(({ text }) => text?.length ?? 0);
  const limit = lengthLimit(lengths, TEXT_BUDGET);
  const lines: string[] = [];
  const entries: CardEntry[] = [];
  for (const { subject, label, state, text: whole, facts } of updates) {
    const text = whole && clip(whole, limit);
    const cut = text === whole ? undefined : `to ${limit} of ${whole?.length} characters`;
    lines.push(untrustedLine({ agent: label, outcome: state, ...facts, text, cut }));
    entries.push({ subject, label, state, text });
  }
  const content = [
    `Shepherd has ${updateCount(updates.length)}. This is automatic, not from the user.`,
    untrustedBlock(lines),
    "Go on with the user's existing request if this helps with it. Do not widen it or start other work. " +
      "If nothing is left to do, tell the user briefly what happened.",
    ...(updates.some(({ state }) => state === "blocked") ? [BLOCKED_ADVICE] : []),
    ...hints,
  ].join("\n");
  const details: WakeDetails = { version: 1, id, entries };
  return { customType: WAKE_TYPE, content, display: true, details };
}

export function wakeOf(message: PiMessage): WakeDetails | undefined {
  const isWake = message.role === "custom" && message.customType === WAKE_TYPE;
  return isWake ? (message.details as WakeDetails | undefined) : undefined;
}

export function wakeIdsIn(messages: PiMessage[]): string[] {
  return messages.flatMap((message) => wakeOf(message)?.id ?? []);
}
