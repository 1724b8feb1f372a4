import {
  type Context,
  markDelivered,
  type RunState,
  runsToAwait,
  type WaitOptions,
  waitForRuns,
} from "@shepherd/launcher-core";
import { type Flow, isOpen } from "./records.ts";
import { listFlows, readAnswer, readFlow } from "./store.ts";
import { summaryOf } from "./view.ts";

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
  const unread = new Set(context.mailbox.unread().map(({ about }) => about));
  return flows.filter((flow) => flow.parent.key === context.self.key && (isOpen(flow) || unread.has(flow.id)));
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
  const flows = others.map(({ flow }) => {
    const answer = readAnswer(flow);
    return { flow, answer, summary: summaryOf(flow, answer) };
  });
  const markAllDelivered = () => {
    markDelivered(context, runs);
    context.mailbox.acknowledge(({ about }) => flows.some(({ flow }) => flow.id === about && !isOpen(flow)));
  };
  return { status, runs, flows, markDelivered: markAllDelivered };
}
