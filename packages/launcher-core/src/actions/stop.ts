import { ShepherdError } from "@shepherd/base/errors";
import { hasEnded, type Run } from "../records/run.ts";
import { isAncestor, isLive } from "../rules/groups.ts";
import { needsSupervisor } from "../runs/supervisors.ts";
import { isPending, leaveRequest, removeRequest } from "../store/requests.ts";
import { readGroup, readRun } from "../store/runs.ts";
import type { Context } from "./context.ts";
import { findRun, isPerson } from "./find.ts";
import { markDelivered } from "./wait.ts";
import { watchRun } from "./watch.ts";

const TIMEOUT_MS = 90_000;
/** Long enough for a kept child that is at rest to close. */
const DRAIN_MS = 10_000;

/** Returns once the stop is confirmed or given up. A drain returns as soon as it is on record. */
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
    const taken = !isPending(found, id);
    const run = readRun(found);
    const recorded = drain && taken && (!hasEnded(run) || Date.now() - since > DRAIN_MS);
    return recorded || (hasEnded(run) && !needsSupervisor(run)) ? run : undefined;
  };
  const run = (await watchRun(context, found, look, TIMEOUT_MS)) ?? readRun(found);
  if (hasEnded(run) && !needsSupervisor(run)) removeRequest(run, id);
  // The caller needs no notice of its own stop, but still needs one of a result that came before it.
  if (run.cancel && !hasEnded(found) && run.state !== "done") markDelivered(context, [run]);
  return run;
}
