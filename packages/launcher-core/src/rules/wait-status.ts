import { hasEnded, needsAttention, type Run } from "../records/run.ts";

export type WaitStatus = "done" | "failed" | "blocked" | "timed_out";

/** How a wait for `runs` ends, or undefined while it must go on. */
export function waitStatus(runs: Pick<Run, "state">[], { any = false, finished = false } = {}): WaitStatus | undefined {
  const ended = runs.filter(hasEnded);
  if (ended.length < runs.length && !(any && ended.length > 0)) {
    return !finished && runs.some(needsAttention) ? "blocked" : undefined;
  }
  const unsuccessful = ended.filter(({ state }) => state !== "done" && state !== "ready");
  if (unsuccessful.length === 0) return "done";
  return unsuccessful.every(({ state }) => state === "timed_out") ? "timed_out" : "failed";
}
