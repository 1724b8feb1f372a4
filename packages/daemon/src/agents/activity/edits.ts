// The rules by which edits are counted, and by which they conflict.
import type { StoredEdit } from "@shepherd/archive/store/work-queries";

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
 * Each edit once. A fork's copy keeps the call's id, its time or both, and is not always marked as a copy. Ids alone
 * prove nothing, since some providers number their calls from 0. Of two that are unmarked, the first is the original.
 */
export function withoutCopies(edits: Edit[]): Edit[] {
  const seen = new Set<string>();
  return edits
    .toSorted((one, other) => one.inherited - other.inherited)
    .filter(({ path, callId, at, added, removed, inherited }) => {
      const [exact, ...alike] = [`${at} ${callId}`, `id ${callId}`, `at ${at} ${added} ${removed}`];
      const keys = [exact, ...alike].map((key) => `${key}\n${path}`);
      const isCopy = keys.slice(0, inherited ? undefined : 1).some((key) => seen.has(key));
      if (!isCopy) for (const key of keys) seen.add(key);
      return !isCopy;
    });
}

/** One clash for each file and pair of agents. What an agent only inherited was not its doing. */
export function clashesAmong(edits: Edit[]): Clash[] {
  const latestByPath = new Map<string, Map<string, number>>();
  const clashes = new Map<string, Clash>();
  for (const { path, agentId, at, inherited } of withoutCopies(edits).sort((one, other) => one.at - other.at)) {
    if (inherited || !agentId) continue;
    const latest = latestByPath.get(path) ?? new Map<string, number>();
    for (const [otherId, otherAt] of latest) {
      const agentIds: Clash["agentIds"] = otherId < agentId ? [otherId, agentId] : [agentId, otherId];
      if (otherId !== agentId && at - otherAt <= CONFLICT_MS)
        clashes.set(`${agentIds} ${path}`, { path, agentIds, at });
    }
    latestByPath.set(path, latest.set(agentId, at));
  }
  return [...clashes.values()];
}
