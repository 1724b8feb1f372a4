import type { Context } from "../context.ts";
import { hasEnded, needsAttention, type Run } from "../records.ts";
import { type WaitStatus, waitStatus } from "../rules/wait-status.ts";
import { acknowledge, undelivered } from "../store/notices.ts";
import { readRun } from "../store/runs.ts";
import { type Patience, when } from "./changes.ts";
import { findRun, listRuns } from "./find.ts";

export interface WaitOptions extends Patience {
  any?: boolean | undefined;
  /** Wait on through blocks and stalls. */
  finished?: boolean | undefined;
  /** Leave the notices for a later `markDelivered`, once the caller has really passed the results on. */
  peek?: boolean | undefined;
}

/** The caller's children that are at work, or whose results it has not had. */
function outstanding(context: Context): Run[] {
  const own = listRuns(context, { history: true }).filter((run) => run.parent.key === context.self.key && !run.flow);
  const unread = new Set(undelivered(context.home, context.self).map(({ about }) => about));
  return own.filter((run) => !hasEnded(run) || unread.has(run.id));
}

/** The caller has seen `runs` as they stand here, so it need not be told again. */
export function markDelivered({ home, self }: Context, runs: Run[]): void {
  const seen = undelivered(home, self).filter(({ about, at, kind }) =>
    runs.some((run) => run.id === about && (hasEnded(run) || (kind !== "result" && at <= run.updatedAt))),
  );
  acknowledge(home, self, seen);
}

/** With `any`, only the runs that ended the wait are returned. */
export async function waitForRuns(context: Context, targets: string[], options: WaitOptions = {}) {
  const awaited =
    targets.length > 0 ? [...new Set(targets)].map((target) => findRun(context, target)) : outstanding(context);
  let runs = awaited;
  const look = () => {
    runs = runs.map((run) => (hasEnded(run) ? run : readRun(run)));
    return waitStatus(runs, options);
  };
  const verdict = await when(context, awaited, look, options);
  if (verdict && options.any) runs = runs.filter(verdict === "blocked" ? needsAttention : hasEnded);
  if (!options.peek) markDelivered(context, runs);
  const status: WaitStatus = verdict ?? "timed_out";
  return { status, runs };
}
