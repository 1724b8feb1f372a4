import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "@shepherd/protocol/errors";
import { EVERYWHERE } from "../daemon.ts";
import { KINDS } from "../kinds/index.ts";
import { signalIfSame } from "../processes.ts";
import { hasEnded } from "../records.ts";
import { isIdleOrDone } from "../rules/judge.ts";
import { closePane, type Evidence } from "./close.ts";
import { end, noteWorktree, saveLastWords } from "./finish.ts";
import type { Supervision } from "./supervision.ts";

/** Twice in quick succession, the key means something else: Claude Code and Codex then go back a turn. */
const REPEAT_MS = 3000;
const PATIENCE_MS = { alone: 15_000, beforeClosing: 2000 };

async function interrupt(s: Supervision, patienceMs: number): Promise<Evidence> {
  const target = s.run.child?.agentId;
  const sentAt = s.run.prompts.findLast((prompt) => prompt.sentAt)?.sentAt ?? "";
  if (!target || (!sentAt && !hasEnded(s.run))) return { confirmed: true, text: "it had not been given its task" };
  let pressedAt = 0;
  let sawWork = false;
  for (const since = Date.now(); Date.now() - since < patienceMs; await sleep(100)) {
    const { agent } = await s.askOnce("agent/get", { scope: EVERYWHERE, target });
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
    for (const key of KINDS[s.candidate.kind].interruptKeys) {
      await s.herdr.call("agent.send_keys", { target: agent.paneId, keys: [key] });
      await sleep(100);
    }
  }
  return { confirmed: false, text: "its log does not show the turn ending" };
}

/** A kept child may be in the middle of something that a person gave it. */
async function untilAtRest(s: Supervision): Promise<void> {
  while (s.run.cancel?.mode === "drain") {
    const status = (await s.pane().catch(() => undefined))?.agent_status;
    if (status !== "working" && status !== "blocked") return;
    await sleep(1000);
  }
}

/** Carries out the stop on record. The agent's own key goes first, since only the agent knows its tools' processes. */
export async function carryOutStop(s: Supervision): Promise<void> {
  signalIfSame(s.run.check?.process ?? null, "SIGKILL");
  s.record({ type: "stop_progress", state: "requested", evidence: null });
  if (s.run.cancel?.mode === "drain") await untilAtRest(s);
  const closing = () => s.run.cancel?.mode !== "turn";
  let evidence = await interrupt(s, closing() ? PATIENCE_MS.beforeClosing : PATIENCE_MS.alone).catch(
    (error): Evidence => ({ confirmed: false, text: messageOf(error) }),
  );
  await saveLastWords(s);
  await noteWorktree(s);
  if (closing())
    evidence = s.run.pane === "none" ? { confirmed: true, text: "it had no pane yet" } : await closePane(s);
  s.record({ type: "stop_progress", state: evidence.confirmed ? "confirmed" : "unconfirmed", evidence: evidence.text });
  if (!hasEnded(s.run)) end(s, "cancelled");
}
