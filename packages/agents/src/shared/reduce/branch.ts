import type { Entry, MessageStore } from "../../model.ts";

export interface Branch {
  /** The last entry of the live branch. */
  tip: number;
  /** The id of the latest record, in a log whose records name their parents. */
  head: string | null;
  /** How many record ids the store has been given. */
  remembered: number;
  /** How many ids have been passed over in searches that found nothing. */
  searchedInVain: number;
}

/** A miss searches every id, so a log full of broken links would take quadratic time without a limit on misses. */
const MAX_MISSED_PASSES = 100;

export function noBranch(): Branch {
  return { tip: 0, head: null, remembered: 0, searchedInVain: 0 };
}

export function remember(branch: Branch, store: MessageStore, id: string, value: number): void {
  branch.head = id;
  branch.remembered++;
  store.remember(id, value);
}

/** A search that is likely to miss may use only half of the limit, so that it never keeps a rewind from being found. */
export function recall(branch: Branch, store: MessageStore, id: string, mayMiss = false): number | undefined {
  const passes = mayMiss ? MAX_MISSED_PASSES / 2 : MAX_MISSED_PASSES;
  if (branch.searchedInVain > passes * branch.remembered) return undefined;
  const value = store.recall(id);
  if (value === undefined) branch.searchedInVain += branch.remembered;
  return value;
}

/** The entries of the live branch after `seq`, newest first. */
export function* entriesAfter(branch: Branch, store: MessageStore, seq: number): Generator<Entry> {
  for (let next = branch.tip; next > seq; ) {
    const entry = store.get(next);
    if (!entry) return;
    yield entry;
    next = entry.previous;
  }
}
