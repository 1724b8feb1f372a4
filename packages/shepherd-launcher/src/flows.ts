// Flows are loaded only by the commands that may concern one.
import { type Context, markDelivered, runsToAwait, type WaitOptions, waitForRuns } from "@shepherd/launcher-core";
import { looksLikeFlow } from "./flow-id.ts";

export const loadFlows = () => import("@shepherd/launcher-flows");

/** A run's name can begin like a flow's id, so the flow must also exist. */
export async function isFlowId(home: string, target: string | undefined): Promise<boolean> {
  return target !== undefined && looksLikeFlow(target) && (await loadFlows()).flowExists(home, target);
}

/** Waits for runs, and for flows by their ids. Call the result's `markDelivered` once it has been passed on. */
export async function waitForResults(context: Context, targets: string[], options: WaitOptions) {
  if (targets.length === 0 || targets.some(looksLikeFlow)) {
    return (await loadFlows()).waitForRunsAndFlows(context, targets, options);
  }
  const { status, runs } = await waitForRuns(context, runsToAwait(context, targets), options);
  return { status, runs, flows: [], markDelivered: () => markDelivered(context, runs) };
}
