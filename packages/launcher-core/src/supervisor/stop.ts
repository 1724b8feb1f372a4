import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "@shepherd/base/errors";
import { EVERYWHERE } from "../clients/daemon.ts";
import { signalIfSame } from "../install.ts";
import { KINDS } from "../kinds/index.ts";
import { hasEnded } from "../records/run.ts";
import { isIdleOrDone } from "../rules/judge.ts";
import { closePane, type Evidence } from "./close.ts";
import { end, noteWorktree, saveLastWords } from "./finish.ts";
import type { Supervision } from "./supervision.ts";

/** Twice in quick succession, the key means something else: Claude Code and Codex then go back a turn. */
const REPEAT_MS = 3000;
const PATIENCE_MS = { alone: 15_000, beforeClosing: 2000 };

async function interrupt(supervision: Supervision, patienceMs: number): Promise<Evidence> {
  const target = supervision.run.child?.agentId;
  const sentAt = supervision.run.prompts.findLast((prompt) => prompt.sentAt)?.sentAt ?? "";
  if (!target || (!sentAt && !hasEnded(supervision.run)))
    return { confirmed: true, text: "it had not been given its task" };
  let pressedAt = 0;
  let sawWork = false;
  for (const since = Date.now(); Date.now() - since < patienceMs; await sleep(100)) {
    const { agent } = await supervision.askOnce("agent/get", { scope: EVERYWHERE, target });
    const { turn, lastUserMessage } = agent.history;
    const open = turn === "working" || turn === "waiting";
    const logged = (lastUserMessage?.timestamp ?? "") >= sentAt;
    if (agent.endedAt) return { confirmed: true, text: "it has quit" };
    if (logged && !open) return { confirmed: true, text: `its log shows the turn ${turn ?? "over"}` };
    const atRest = isIdleOrDone(agent.agentStatus);
    sawWork ||= !atRest;
    if (Date.now() - pressedAt < REPEAT_MS || (atRest && !open && Date.now() - Date.parse(sentAt) < REPEAT_MS))
      continue;
    // A turn that is stopped before any reply may leave no mark in the log.
    if (pressedAt && atRest && sawWork) return { confirmed: true, text: "Herdr shows it back at rest" };
    pressedAt = Date.now();
    for (const key of KINDS[supervision.candidate.kind].interruptKeys) {
      await supervision.herdr.call("agent.send_keys", { target: agent.paneId, keys: [key] });
      await sleep(100);
    }
  }
  return { confirmed: false, text: "its log does not show the turn ending" };
}

/** A kept child may be in the middle of something that a person gave it. */
async function untilAtRest(supervision: Supervision): Promise<void> {
  while (supervision.run.cancel?.mode === "drain") {
    const status = (await supervision.pane().catch(() => undefined))?.agent_status;
    if (status !== "working" && status !== "blocked") return;
    await sleep(1000);
  }
}

/** Carries out the stop on record. The agent's own key goes first, since only the agent knows its tools' processes. */
export async function carryOutStop(supervision: Supervision): Promise<void> {
  signalIfSame(supervision.run.check?.process ?? null, "SIGKILL");
  supervision.record({ type: "stop_progress", state: "requested", evidence: null });
  if (supervision.run.cancel?.mode === "drain") await untilAtRest(supervision);
  const closing = () => supervision.run.cancel?.mode !== "turn";
  let evidence = await interrupt(supervision, closing() ? PATIENCE_MS.beforeClosing : PATIENCE_MS.alone).catch(
    (error): Evidence => ({ confirmed: false, text: messageOf(error) }),
  );
  await saveLastWords(supervision);
  await noteWorktree(supervision);
  if (closing())
    evidence =
      supervision.run.pane === "none" ? { confirmed: true, text: "it had no pane yet" } : await closePane(supervision);
  supervision.record({
    type: "stop_progress",
    state: evidence.confirmed ? "confirmed" : "unconfirmed",
    evidence: evidence.text,
  });
  if (!hasEnded(supervision.run)) end(supervision, "cancelled");
}
