import { setTimeout as sleep } from "node:timers/promises";
import type { Clock } from "@shepherd/base/clock";
import type { Ingest } from "./ingest/ingest.ts";
import type { Search } from "./search/search.ts";
import type { Eraser } from "./store/eraser.ts";
import type { IndexStore } from "./store/index-store.ts";

/** Compacting makes new messages wait, so it starts in a pause of this length, if one comes soon enough. */
const PAUSE_MS = 1000;
const MAX_WAIT_MS = 30_000;

export interface RetentionParts {
  store: IndexStore;
  eraser: Eraser;
  ingest: Ingest;
  search: Search;
  clock: Clock;
  isPinned(id: string): boolean;
  /** Aborted when the archive closes. */
  signal: AbortSignal;
}

/** Erases each conversation that is neither pinned nor being read, and has not been followed since `before`. */
export async function expire(parts: RetentionParts, before: number): Promise<void> {
  const { store, eraser, ingest, search, clock, isPinned, signal } = parts;
  if (signal.aborted) return;
  store.catalog.noteFollowed(ingest.followedIds, clock.now());
  const expired = store.catalog.notFollowedSince(before).filter(({ id }) => !isPinned(id) && !ingest.find(id));
  eraser.remove(expired.map(({ number }) => number));
  await eraser.deleteRows(signal);
  if (signal.aborted || !eraser.needsCompaction) return;
  // A fault in one file must not keep the text in the other.
  try {
    await search.erase();
  } finally {
    await pauseInReading(parts);
    if (!signal.aborted) await eraser.compact();
  }
  if (!signal.aborted) eraser.noteFinished();
}

async function pauseInReading({ ingest, signal }: RetentionParts): Promise<void> {
  for (let waited = 0; waited < MAX_WAIT_MS && !signal.aborted; waited += PAUSE_MS) {
    const { bytesRead } = ingest.status;
    await sleep(PAUSE_MS, undefined, { signal }).catch(() => {});
    if (ingest.status.bytesRead === bytesRead) return;
  }
}
