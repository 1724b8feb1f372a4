import type { Context } from "../context.ts";
import { type Flow, isOpen } from "../flows/records.ts";
import { listFlows, readFlow } from "../flows/store.ts";
import { hasEnded, needsAttention, type Run } from "../records.ts";
import { type WaitStatus, waitStatus } from "../rules/wait-status.ts";
import { acknowledge, undelivered } from "../store/notices.ts";
import { readRun } from "../store/runs.ts";
import { type Patience, whenInGroups } from "./changes.ts";
import { findRun, listRuns } from "./find.ts";
import { revive } from "./revive.ts";

export interface WaitOptions extends Patience {
  any?: boolean | undefined;
  /** Wait on through blocks and stalls. */
  finished?: boolean | undefined;
  /** Leave the notices for a later `markDelivered`, once the caller has really passed the results on. */
  peek?: boolean | undefined;
  onChange?: ((flows: Flow[]) => void) | undefined;
}

/** The caller's children and flows that are at work, or whose results it has not had. */
function outstanding(context: Context) {
  // Records are read before notices, since a notice is posted before its record ends.
  const isOwn = ({ parent }: Run | Flow) => parent.key === context.self.key;
  const runs = listRuns(context, { history: true }).filter((run) => isOwn(run) && !run.flow);
  const flows = listFlows(context).filter(isOwn);
  const unread = new Set(undelivered(context.home, context.self).map(({ about }) => about));
  return {
    runs: runs.filter((run) => !hasEnded(run) || unread.has(run.id)),
    flows: flows.filter((flow) => isOpen(flow) || unread.has(flow.id)),
  };
}

function named(context: Context, targets: string[]) {
  const flows = targets.some((target) => target.startsWith("flow-")) ? listFlows(context) : [];
  const others = [...new Set(targets)].filter((target) => !flows.some(({ id }) => id === target));
  return { runs: others.map((name) => findRun(context, name)), flows: flows.filter(({ id }) => targets.includes(id)) };
}

/** The caller has seen these as they stand here, so it need not be told again. */
export function markDelivered({ home, self }: Context, runs: Run[], flows: Flow[] = []): void {
  const seen = undelivered(home, self).filter(
    ({ about, at, kind }) =>
      runs.some((run) => run.id === about && (hasEnded(run) || (kind !== "result" && at <= run.updatedAt))) ||
      flows.some((flow) => flow.id === about && !isOpen(flow)),
  );
  acknowledge(home, self, seen);
}

/** The state of a run that would end a wait in the same way. Nothing but a resume ends a need for a decision. */
function asRun({ state }: Flow, { finished }: WaitOptions): Pick<Run, "state"> {
  if (state === "running") return { state: "working" };
  if (state === "blocked" || (state === "needs_decision" && !finished)) return { state: "blocked" };
  return { state: state === "done" ? "done" : "failed" };
}

/** `targets` are runs, and flows by their ids. With `any`, only those that ended the wait are returned. */
export async function waitForRuns(context: Context, targets: string[], options: WaitOptions = {}) {
  let { runs, flows } = targets.length > 0 ? named(context, targets) : outstanding(context);
  const look = () => {
    runs = runs.map((run) => (hasEnded(run) ? run : readRun(run)));
    flows = flows.map(readFlow);
    options.onChange?.(flows);
    return waitStatus([...runs, ...flows.map((flow) => asRun(flow, options))], options);
  };
  for (const run of runs) revive(context, run);
  const groups = [...runs, ...flows].map(({ parent }) => parent.group);
  const verdict = await whenInGroups(context, groups, look, options);
  if (verdict && options.any) {
    const endedIt = verdict === "blocked" ? needsAttention : hasEnded;
    runs = runs.filter(endedIt);
    flows = flows.filter((flow) => endedIt(asRun(flow, options)));
  }
  if (!options.peek) markDelivered(context, runs, flows);
  const status: WaitStatus = verdict ?? "timed_out";
  return { status, runs, flows };
}
