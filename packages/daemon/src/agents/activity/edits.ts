// The rules by which edits are counted, and by which they conflict.
import type { StoredEdit } from "@shepherd/archive/store/read-cache";

export const CONFLICT_MS = 30 * 60_000;

export interface Edit extends StoredEdit {
  conversationId: string;
  /** The agent that it is credited to, if a pane had its conversation. */
  agentId: string | undefined;
}

/** Two agents that changed one file, and the time of the latest edit by one that followed the other's. */
export interface Clash {
  path: string;
  agentIds: [string, string];
  at: number;
}

/**
 * Each edit of one file once. A fork's copy keeps the call's id, its time or both, and is not always marked as a copy.
 * Ids alone prove nothing, since some providers number their calls from 0. Of two that are unmarked, the first counts.
 */
export function withoutCopies(edits: Edit[]): Edit[] {
  if (edits.length < 2) return edits;
  const mayHaveCopies =
    edits.some(({ inherited }) => inherited) || new Set(edits.map(({ callId }) => callId)).size < edits.length;
  if (!mayHaveCopies) return edits;
  const callIds = new Set<string>();
  const byTime = new Map<number, Edit[]>();
  return edits
    .toSorted((one, other) => one.inherited - other.inherited)
    .filter((edit) => {
      const { callId, at, added, removed, inherited } = edit;
      const simultaneous = byTime.get(at) ?? [];
      const isSame = (other: Edit) =>
        other.callId === callId || (inherited && other.added === added && other.removed === removed);
      if ((inherited && callIds.has(callId)) || simultaneous.some(isSame)) return false;
      callIds.add(callId);
      byTime.set(at, simultaneous);
      simultaneous.push(edit);
      return true;
    });
}

/** One clash for each pair of agents, among the edits of one file. What an agent only inherited was not its doing. */
export function clashesAmong(edits: Edit[]): Clash[] {
  if (edits.every(({ agentId }) => agentId === edits[0]?.agentId)) return [];
  const latest = new Map<string, number>();
  const clashes = new Map<string, Clash>();
  for (const { path, agentId, at, inherited } of withoutCopies(edits).toSorted((one, other) => one.at - other.at)) {
    if (inherited || !agentId) continue;
    for (const [otherId, otherAt] of latest) {
      if (otherId === agentId || at - otherAt > CONFLICT_MS) continue;
      const agentIds: Clash["agentIds"] = otherId < agentId ? [otherId, agentId] : [agentId, otherId];
      clashes.set(agentIds.join(), { path, agentIds, at });
    }
    latest.set(agentId, at);
  }
  return [...clashes.values()];
}

export function byPath(edits: Edit[]): Map<string, Edit[]> {
  return Map.groupBy(edits, ({ path }) => path);
}
