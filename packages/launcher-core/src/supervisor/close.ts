import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "@shepherd/base/errors";
import { holdsConversation, unlessGone } from "../clients/panes.ts";
import { isAlive, signalIfSame } from "../install.ts";
import { KINDS } from "../kinds/index.ts";
import { isLive } from "../rules/groups.ts";
import { revive } from "../runs/supervisors.ts";
import { leaveRequest } from "../store/requests.ts";
import { readGroup } from "../store/runs.ts";
import type { Supervision } from "./supervision.ts";

const GRACE_MS = 3000;

export interface Evidence {
  confirmed: boolean;
  text: string;
}

/** Nobody would be left to hear from them. */
function stopOwnChildren({ home, run }: Supervision): void {
  const group = readGroup(home, run.parent.group);
  const launched = new Set(group.filter(({ parent }) => parent.key === run.childId).map(({ id }) => id));
  for (const child of group.filter((each) => isLive(each) && launched.has(each.childId))) {
    leaveRequest(child, { type: "cancel" });
    revive({ home, env: process.env }, child);
  }
}

async function askHerdrToClose(supervision: Supervision): Promise<Evidence> {
  const { child } = supervision.run;
  const pane = await supervision.pane();
  if (!child || !pane) return { confirmed: true, text: "its pane is gone" };
  const { pane_id } = pane;
  if (child.stage === "ready" && child.process && !isAlive(child.process) && !holdsConversation(pane, child)) {
    const info = await unlessGone(supervision.herdr.call("pane.process_info", { pane_id }));
    const reused = info?.foreground_processes.some(({ pid }) => pid !== info.shell_pid);
    if (reused) return { confirmed: true, text: "its pane now runs something else and was left" };
  }
  await unlessGone(supervision.herdr.call("pane.close", { pane_id }));
  return (await supervision.pane())
    ? { confirmed: false, text: "its pane is still open" }
    : { confirmed: true, text: "its pane is closed" };
}

/** Only the launcher may set a child going. A failure here, such as a busy database, is made good by the next call. */
export function preventResume({ run: { child }, candidate }: Supervision): void {
  try {
    if (child?.log && child.sessionId) KINDS[candidate.kind].preventResume?.(child.log, child.sessionId);
  } catch (error) {
    console.error(error);
  }
}

/** Closes the child's pane and sees its process out. It works after a stop, so it heeds no signal. */
export async function closePane(supervision: Supervision): Promise<Evidence> {
  stopOwnChildren(supervision);
  const pane = await askHerdrToClose(supervision).catch((error) => ({
    confirmed: false,
    text: `Herdr failed: ${messageOf(error)}`,
  }));
  const process = supervision.run.child?.process ?? null;
  for (const signal of [undefined, "SIGTERM", "SIGKILL"] as const) {
    if (signal) signalIfSame(process, signal);
    for (const since = Date.now(); isAlive(process) && Date.now() - since < GRACE_MS; ) await sleep(25);
  }
  preventResume(supervision);
  supervision.record({ type: pane.confirmed ? "pane_closed" : "pane_left_open" });
  if (!process) return pane;
  const alive = isAlive(process);
  return { confirmed: !alive, text: `${pane.text}, and process ${process.pid} ${alive ? "still runs" : "has ended"}` };
}
