// Takes a session's changes into the conversation: new and changed messages, deleted ones, and an undo.
import type { Changes } from "./changes.ts";
import { readMessage } from "./reduce.ts";
import { readMessageV2, updateShells } from "./reduce-v2.ts";
import type { OpenCode } from "./state.ts";
import type { StoredMessage } from "./stored-message.ts";

/** The title of a session that has not been given one. */
export const PLACEHOLDER_TITLE = /^(?:New|Child) session - \d{4}-/;

/** Returns how many messages were new, or null if what was read before cannot be continued. */
export function applyChanges(oc: OpenCode, changes: Changes): number | null {
  const { session, lastRemaining, messages, unfinished, cutOffAt, undoTo } = changes;
  const { own, state } = oc;
  oc.longLines = [...unfinished, ...messages].flatMap(({ longLines }) => longLines);
  oc.setFact("sessionId", session.id);
  oc.setFact("version", session.version);
  oc.setFact("cwd", session.directory ?? session.location?.directory);
  oc.setParent("subagent", session.parentID);
  if (!PLACEHOLDER_TITLE.test(session.title ?? "")) oc.setFact("title", session.title);
  own.createdAt = session.time?.created ?? 0;

  const marker = JSON.stringify(session.revert ?? null);
  if (lastRemaining !== undefined) {
    const place = lastRemaining ? oc.recall(lastRemaining.id) : 0;
    if (place === undefined) return null;
    // An undo that cut inside the last remaining message has removed its later parts too.
    const cutInside = lastRemaining && own.undo?.marker.includes(lastRemaining.id);
    oc.moveTo(cutInside ? Math.min(place, state.branch.tip) : place);
    own.current = lastRemaining && { ...lastRemaining, entries: [], ended: true };
    own.undo = null;
  } else if (own.undo && (own.undo.marker !== marker || messages.length > 1)) {
    oc.moveTo(own.undo.tip);
    own.undo = null;
  }

  updateShells(oc, unfinished);
  const added = messages.filter((stored) => takeMessage(oc, stored)).length;
  if (cutOffAt.values().some(Boolean)) dropDeadSubagents(oc, cutOffAt);
  if (undoTo && !own.undo) undo(oc, marker, undoTo);
  return added;
}

/** Returns whether the message is new. */
function takeMessage(oc: OpenCode, stored: StoredMessage): boolean {
  const { own } = oc;
  const { key, v1, v2 } = stored;
  const before = own.current;
  const current = before?.id === key.id ? before : { ...key, entries: [], ended: false };
  if (current !== before) {
    if (before) oc.remember(before.id);
    own.current = current;
    for (let left = stored.damaged; left > 0; left--) oc.skip("damaged");
  }
  const createdAt = (v1 ?? v2)?.time?.created ?? (v1 && key.order);
  oc.time(createdAt);
  if (createdAt) oc.state.inherited = createdAt < own.createdAt;
  if (v1) readMessage(oc, current, v1, stored);
  if (v2) readMessageV2(oc, current, v2, stored);
  return current !== before;
}

/** A shared server takes up its subagents as it starts. One that is still cut off at a later prompt died with its server. */
function dropDeadSubagents(oc: OpenCode, cutOffAt: Changes["cutOffAt"]): void {
  const [prompt] = oc.latestPrompts();
  oc.endTasks(({ id }) => (cutOffAt.get(id) ?? Number.POSITIVE_INFINITY) < (prompt?.at ?? 0));
}

/** The undone messages stay stored until the next prompt, so a redo can bring them back. */
function undo(oc: OpenCode, marker: string, candidates: string[]): void {
  for (const id of candidates) {
    const place = id === "" ? 0 : oc.recall(id);
    if (place === undefined) continue;
    oc.own.undo = { marker, tip: oc.state.branch.tip };
    oc.moveTo(place);
    return;
  }
}
