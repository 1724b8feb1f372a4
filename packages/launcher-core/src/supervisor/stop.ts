import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "@shepherd/base/errors";
import { signalIfSame } from "@shepherd/system/processes/signals";
import { hasEnded } from "../records/run.ts";
import { isAtRest } from "../rules/startup.ts";
import { closePane, type StopResult } from "./close.ts";
import { end, saveUnfinished } from "./finish.ts";
import type { Supervisor } from "./supervisor.ts";

/** The least time between two interrupts. In quick succession the key means something else, such as going back a turn. */
const REPEAT_MS = 3000;
const INTERRUPT_TIMEOUT_MS = { alone: 15_000, beforeClosing: 2000 };

/** Presses the agent's interrupt key until that has an effect. */
async function interrupt(supervisor: Supervisor, timeoutMs: number): Promise<StopResult> {
  const target = supervisor.run.child?.agentId;
  const sentAt = supervisor.run.prompts.findLast((prompt) => prompt.sentAt)?.sentAt ?? "";
  if (!target || (!sentAt && !hasEnded(supervisor.run)))
    return { confirmed: true, text: "it had not been given its task" };
  let pressedAt = 0;
  let sawWork = false;
  for (const since = Date.now(); Date.now() - since < timeoutMs; await sleep(100)) {
    const agent = await supervisor.daemonIfRunning().agent(target);
    const { turn, lastUserMessage } = agent.history;
    const open = turn === "working" || turn === "waiting";
    const logged = (lastUserMessage?.timestamp ?? "") >= sentAt;
    if (agent.endedAt) return { confirmed: true, text: "it has quit" };
    if (logged && !open) return { confirmed: true, text: `its log shows the turn ${turn ?? "over"}` };
    const atRest = isAtRest(agent.agentStatus);
    sawWork ||= !atRest;
    if (Date.now() - pressedAt < REPEAT_MS || (atRest && !open && Date.now() - Date.parse(sentAt) < REPEAT_MS))
      continue;
    // A turn that is stopped before any reply may leave no mark in the log.
    if (pressedAt && atRest && sawWork) return { confirmed: true, text: "Herdr shows it back at rest" };
    pressedAt = Date.now();
    for (const key of supervisor.kind.interruptKeys) {
      await supervisor.herdr.call("agent.send_keys", { target: agent.paneId, keys: [key] });
      await sleep(100);
    }
  }
  return { confirmed: false, text: "its log does not show the turn ending" };
}

/** A kept child that is drained may be in the middle of something that a person gave it. */
async function untilAtRest(supervisor: Supervisor): Promise<void> {
  while (supervisor.run.cancel?.mode === "drain") {
    const status = (await supervisor.pane().catch(() => undefined))?.agent_status;
    if (status !== "working" && status !== "blocked") return;
    await sleep(1000);
  }
}

/** Carries out the stop on record. The agent is interrupted first, since only it can end its tools' processes. */
export async function carryOutStop(supervisor: Supervisor): Promise<void> {
  signalIfSame(supervisor.run.check?.process ?? null, "SIGKILL");
  supervisor.record({ type: "stop_progress", state: "requested", evidence: null });
  await untilAtRest(supervisor);
  const closing = () => supervisor.run.cancel?.mode !== "turn";
  let result = await interrupt(
    supervisor,
    closing() ? INTERRUPT_TIMEOUT_MS.beforeClosing : INTERRUPT_TIMEOUT_MS.alone,
  ).catch((error): StopResult => ({ confirmed: false, text: messageOf(error) }));
  await saveUnfinished(supervisor);
  if (closing())
    result =
      supervisor.run.pane === "none" ? { confirmed: true, text: "it had no pane yet" } : await closePane(supervisor);
  supervisor.record({
    type: "stop_progress",
    state: result.confirmed ? "confirmed" : "unconfirmed",
    evidence: result.text,
  });
  if (!hasEnded(supervisor.run)) end(supervisor, "cancelled");
}
