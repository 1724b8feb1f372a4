import { hasEnded, needsAttention, type Run } from "../records/run.ts";
import { type WaitStatus, waitStatus } from "../rules/wait-status.ts";
import { ensureSupervised } from "../runs/supervisors.ts";
import { readRun } from "../store/runs.ts";
import type { Context } from "./context.ts";
import { findRun, listRuns } from "./find.ts";
import { type WaitLimits, watchUntil } from "./watch.ts";

export interface WaitOptions extends WaitLimits {
  /** Return as soon as one has ended, with only those that ended the wait. */
  any?: boolean | undefined;
  /** Keep waiting while one is blocked or stalled. */
  finished?: boolean | undefined;
}

/** Work that can be waited for together with runs, such as a flow. */
export type Awaitable = Pick<Run, "parent" | "state">;

/** The named runs or, with no name, the caller's own that are at work or whose results it has not had. */
export function runsToAwait(context: Context, names: string[]): Run[] {
  if (names.length > 0) return [...new Set(names)].map((name) => findRun(context, name));
  // Runs are read before notices, because a run's notice is posted before its record ends.
  const own = listRuns(context, { history: true }).filter((run) => run.parent.key === context.self.key && !run.flow);
  const unread = new Set(context.mailbox.unread().map(({ about }) => about));
  return own.filter((run) => !hasEnded(run) || unread.has(run.id));
}

/** Records that the caller has seen the runs in these states, so that it is not told of them again. */
export function markDelivered({ mailbox }: Context, runs: Run[]): void {
  mailbox.acknowledge(({ about, at, kind }) =>
    runs.some((run) => run.id === about && (hasEnded(run) || (kind !== "result" && at <= run.updatedAt))),
  );
}

/** Waits until all have ended or one needs attention. Call `markDelivered` once the results have been passed on. */
export async function waitForRuns<Other extends Awaitable>(
  context: Context,
  awaited: Run[],
  options: WaitOptions = {},
  readOthers: () => Other[] = () => [],
): Promise<{ status: WaitStatus; runs: Run[]; others: Other[] }> {
  let runs = awaited;
  let others = readOthers();
  const look = () => {
    runs = runs.map((run) => (hasEnded(run) ? run : readRun(run)));
    others = readOthers();
    return waitStatus([...runs, ...others], options);
  };
  for (const run of runs) ensureSupervised(context, run);
  const groups = [...runs, ...others].map(({ parent }) => parent.group);
  const status = await watchUntil(context, groups, look, options);
  if (!status || !options.any) return { status: status ?? "timed_out", runs, others };
  const endedTheWait = status === "blocked" ? needsAttention : hasEnded;
  return { status, runs: runs.filter(endedTheWait), others: others.filter(endedTheWait) };
}
