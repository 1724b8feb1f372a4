import type { Entry, Ledger } from "../../model.ts";

export interface Branch {
  /** The last entry of the live branch. */
  tip: number;
  /** The id of the latest record, in a log whose records name their parents. */
  head: string | null;
  notes: number;
  /** Notes searched in vain so far. */
  wasted: number;
}

/** A miss searches every note, so a log full of broken links gets this many passes over them and no more. */
const MAX_WASTED_PASSES = 100;

export function noBranch(): Branch {
  return { tip: 0, head: null, notes: 0, wasted: 0 };
}

export function remember(branch: Branch, ledger: Ledger, id: string, value: number): void {
  branch.notes++;
  ledger.remember(id, value);
}

/** A search that is likely to miss may use only half of the passes, so that it never keeps a rewind from being found. */
export function recall(branch: Branch, ledger: Ledger, id: string, mayMiss = false): number | undefined {
  if (branch.wasted > (mayMiss ? MAX_WASTED_PASSES / 2 : MAX_WASTED_PASSES) * branch.notes) return undefined;
  const value = ledger.recall(id);
  if (value === undefined) branch.wasted += branch.notes;
  return value;
}

/** Makes `tip` and its ancestors the live branch. */
export function moveTo(branch: Branch, ledger: Ledger, tip: number): void {
  if (tip === branch.tip) return;
  const hidden: number[] = [];
  let fork = tip;
  for (let entry = ledger.get(fork); entry && !entry.live; entry = ledger.get(fork)) {
    hidden.push(fork);
    fork = entry.previous;
  }
  ledger.hideAfter(fork);
  for (const seq of hidden.reverse()) ledger.show(seq);
  branch.tip = tip;
}

/** The entries of the live branch after `seq`, newest first. */
export function* entriesAfter(branch: Branch, ledger: Ledger, seq: number): Generator<Entry> {
  for (let next = branch.tip; next > seq; ) {
    const entry = ledger.get(next);
    if (!entry) return;
    yield entry;
    next = entry.previous;
  }
}
