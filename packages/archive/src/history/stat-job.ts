// What the two threads that look at files share.
import { type Stats, statSync } from "node:fs";

/** A file's time of change, its size and its inode. */
export const FIELDS = 3;
const CHUNK = 128;
const QUIETLY = { throwIfNoEntry: false };

export interface Job {
  id: number;
  /** Given only when they differ from the last job's. */
  paths?: string[];
  /** Its one element is the index of the first path that no thread has taken. */
  next: Int32Array;
  results: Float64Array;
}

/** Undefined if nothing is there. */
export function statOf(path: string): Stats | Error | undefined {
  try {
    return statSync(path, QUIETLY);
  } catch (error) {
    return error as Error;
  }
}

/** Takes the next few of `count` paths for this thread. Undefined once all are taken. */
export function claimChunk(next: Int32Array, count: number): { from: number; to: number } | undefined {
  const from = Atomics.add(next, 0, CHUNK);
  return from < count ? { from, to: Math.min(from + CHUNK, count) } : undefined;
}
