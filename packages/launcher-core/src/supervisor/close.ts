import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "@shepherd/base/errors";
import { isAlive } from "@shepherd/system/processes";
import { signalIfSame } from "@shepherd/system/processes/signals";
import { hasConversation, unlessGone } from "../clients/panes.ts";
import { isLive } from "../rules/groups.ts";
import { ensureSupervised } from "../runs/supervisors.ts";
import { leaveRequest } from "../store/requests.ts";
import { readGroup } from "../store/runs.ts";
import type { Supervisor } from "./supervisor.ts";

const GRACE_MS = 3000;

export interface StopResult {
  confirmed: boolean;
  text: string;
}

/** Cancels the children of this child, since nobody would be left to get their results. */
function stopOwnChildren({ home, run }: Supervisor): void {
  const group = readGroup(home, run.parent.group);
  const launched = new Set(group.filter(({ parent }) => parent.key === run.childId).map(({ id }) => id));
  for (const child of group.filter((each) => isLive(each) && launched.has(each.childId))) {
    leaveRequest(child, { type: "cancel" });
    ensureSupervised({ home, env: process.env }, child);
  }
}

async function askHerdrToClose(supervisor: Supervisor): Promise<StopResult> {
  const { child } = supervisor.run;
  const pane = await supervisor.pane();
  if (!child || !pane) return { confirmed: true, text: "its pane is gone" };
  const { pane_id } = pane;
  if (child.stage === "ready" && child.process && !isAlive(child.process) && !hasConversation(pane, child)) {
    const info = await unlessGone(supervisor.herdr.call("pane.process_info", { pane_id }));
    const reused = info?.foreground_processes.some(({ pid }) => pid !== info.shell_pid);
    if (reused) return { confirmed: true, text: "its pane now runs something else and was left" };
  }
  await unlessGone(supervisor.herdr.call("pane.close", { pane_id }));
  return (await supervisor.pane())
    ? { confirmed: false, text: "its pane is still open" }
    : { confirmed: true, text: "its pane is closed" };
}

/** Keeps anything but the launcher from resuming the child. After a failure, such as a busy database, the next call tries again. */
export function preventResume({ run: { child }, kind }: Supervisor): void {
  try {
    if (child?.log && child.sessionId) kind.preventResume?.(child.log, child.sessionId);
  } catch (error) {
    console.error(error);
  }
}

/** Closes the child's pane and makes sure that its process ends. It must work after a stop, so it ignores the signal. */
export async function closePane(supervisor: Supervisor): Promise<StopResult> {
  stopOwnChildren(supervisor);
  const pane = await askHerdrToClose(supervisor).catch((error) => ({
    confirmed: false,
    text: `Herdr failed: ${messageOf(error)}`,
  }));
  const process = supervisor.run.child?.process ?? null;
  for (const signal of [undefined, "SIGTERM", "SIGKILL"] as const) {
    if (signal) signalIfSame(process, signal);
    for (const since = Date.now(); isAlive(process) && Date.now() - since < GRACE_MS; ) await sleep(25);
  }
  preventResume(supervisor);
  supervisor.record({ type: pane.confirmed ? "pane_closed" : "pane_left_open" });
  if (!process) return pane;
  const alive = isAlive(process);
  return { confirmed: !alive, text: `${pane.text}, and process ${process.pid} ${alive ? "still runs" : "has ended"}` };
}
