import { ShepherdError } from "@shepherd/base/errors";
import { hasEnded, type Run } from "../records/run.ts";
import { isAncestor, isLive } from "../rules/groups.ts";
import { needsSupervisor } from "../runs/supervisors.ts";
import { leaveRequest, pendingRequests, removeRequest } from "../store/requests.ts";
import { readGroup, readRun } from "../store/runs.ts";
import { when } from "./changes.ts";
import type { Context } from "./context.ts";
import { findRun, isPerson } from "./find.ts";
import { markDelivered } from "./wait.ts";

const PATIENCE_MS = 90_000;
/** Long enough for a kept child that is at rest to close. */
const DRAIN_MS = 10_000;

/** Returns once there is evidence either way; a drain, as soon as it is on record. */
export async function stopRun(context: Context, target: string, { turn = false, drain = false } = {}): Promise<Run> {
  if (turn && drain) throw new ShepherdError("usage", "--turn interrupts now and --drain lets it finish. Choose one.");
  const found = findRun(context, target);
  if (!isPerson(context) && !isAncestor(context.self, found, readGroup(context.home, found.parent.group))) {
    throw new ShepherdError("not_parent", `Only ${found.parent.name}, which launched ${found.name}, may stop it.`);
  }
  if (!isLive(found) && !needsSupervisor(found)) return found;

  const id = leaveRequest(found, { type: drain ? "drain" : turn ? "turn" : "cancel" });
  const since = Date.now();
  const look = () => {
    const taken = !pendingRequests(found).some((request) => request.id === id);
    const run = readRun(found);
    const recorded = drain && taken && (!hasEnded(run) || Date.now() - since > DRAIN_MS);
    return recorded || (hasEnded(run) && !needsSupervisor(run)) ? run : undefined;
  };
  const run = (await when(context, [found], look, { timeoutMs: PATIENCE_MS })) ?? readRun(found);
  if (hasEnded(run) && !needsSupervisor(run)) removeRequest(run, id);
  // A result that was there before the stop is still news.
  if (run.cancel && !hasEnded(found) && run.state !== "done") markDelivered(context, [run]);
  return run;
}
