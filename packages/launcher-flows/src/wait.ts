import type { Context } from "@shepherd/launcher-core/actions/context";
import { runsToAwait, type WaitOptions, waitForRuns } from "@shepherd/launcher-core/actions/wait";
import type { RunState } from "@shepherd/launcher-core/records/run";
import { acknowledge, undelivered } from "@shepherd/launcher-core/store/notices";
import { type Flow, isOpen } from "./records.ts";
import { listFlows, readFlow } from "./store.ts";

/** The state of a run that would end a wait in the same way. Only a resume ends the need for a decision. */
function runStateOf({ state }: Flow, { finished }: WaitOptions): RunState {
  if (state === "running") return "working";
  if (state === "blocked" || (state === "needs_decision" && !finished)) return "blocked";
  return state === "done" ? "done" : "failed";
}

/** The flows that `targets` name by id or, with no target, the caller's own that it has had no result of. */
function flowsToAwait(context: Context, targets: string[]): Flow[] {
  // Flows are read before notices, because a flow's notice is posted before its record ends.
  const flows = listFlows(context);
  if (targets.length > 0) return flows.filter(({ id }) => targets.includes(id));
  const unread = new Set(undelivered(context.home, context.self).map(({ about }) => about));
  return flows.filter((flow) => flow.parent.key === context.self.key && (isOpen(flow) || unread.has(flow.id)));
}

/** Records that the caller has had the results of those of the flows that have ended. */
export function markFlowsDelivered({ home, self }: Context, flows: Flow[]): void {
  const ended = flows.filter((flow) => !isOpen(flow)).map(({ id }) => id);
  const seen = undelivered(home, self).filter(({ about }) => ended.includes(about));
  acknowledge(home, self, seen);
}

/** Waits for runs and flows together. `onChange` sees the flows each time that they may have changed. */
export async function waitForRunsAndFlows(
  context: Context,
  targets: string[],
  options: WaitOptions & { onChange?: ((flows: Flow[]) => void) | undefined },
) {
  const awaited = flowsToAwait(context, targets);
  const names = targets.filter((target) => !awaited.some(({ id }) => id === target));
  const awaitedRuns = targets.length > 0 && names.length === 0 ? [] : runsToAwait(context, names);
  const { status, runs, others } = await waitForRuns(context, awaitedRuns, options, () => {
    const flows = awaited.map(readFlow);
    options.onChange?.(flows);
    return flows.map((flow) => ({ flow, parent: flow.parent, state: runStateOf(flow, options) }));
  });
  return { status, runs, flows: others.map(({ flow }) => flow) };
}
