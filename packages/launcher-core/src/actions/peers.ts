import { ShepherdError } from "@shepherd/base/errors";
import type { Agent, Message } from "@shepherd/protocol";
import { askDaemon, EVERYWHERE, wholeMessage } from "../clients/daemon.ts";
import type { Member, Run } from "../records/run.ts";
import { isLive, isMain, mayReach } from "../rules/groups.ts";
import { readResult } from "../store/runs.ts";
import type { Context } from "./context.ts";
import { everyRun, notFound, runNamed } from "./find.ts";

export async function agentIn(context: Context, { socketPath, pane }: Member): Promise<Agent | null> {
  return (await askDaemon(context, "agent/self", { caller: { socketPath, paneId: pane.paneId } })).agent;
}

/** The live agents of this Herdr session that the caller may reach, other than its own children. */
export async function listPeers(context: Context): Promise<Agent[]> {
  const { self, home } = context;
  const { sessions } = await askDaemon(context, "daemon/status", {});
  const session = sessions.find(({ socketPath }) => socketPath === self.socketPath)?.name;
  const scope = session ? { session } : { caller: { socketPath: self.socketPath, paneId: self.pane.paneId } };
  const { agents } = await askDaemon(context, "agent/list", { scope });
  const runs = everyRun(home);
  const live = runs.filter(isLive);
  const ownMain = runs.findLast(({ parent }) => parent.key === self.group)?.parent.pane;
  return agents.filter(({ id, terminalId, paneId }) => {
    if (terminalId === self.pane.terminalId) return false;
    const run = live.find(({ child }) => child?.agentId === id || child?.terminalId === terminalId);
    if (run) return run.parent.key !== self.key && mayReach(self, { key: run.childId, group: run.parent.group });
    return isMain(self) || terminalId === ownMain?.terminalId || paneId === ownMain?.paneId;
  });
}

/** By id, then name, then a kind that only one peer has. */
export async function findPeer(context: Context, target: string): Promise<Agent> {
  const peers = await listPeers(context);
  const exact = peers.find(({ id, paneId, terminalId, name }) => [id, paneId, terminalId, name].includes(target));
  const [peer, ...others] = exact ? [exact] : peers.filter(({ agent }) => agent === target);
  if (!peer) throw notFound(context, target);
  if (others.length === 0) return peer;
  const choices = [peer, ...others].map(({ name, paneId }) => name ?? paneId).join(", ");
  throw new ShepherdError("ambiguous_target", `${target} could be any of ${choices}. Give one of those.`);
}

/** Exact and uncut. */
async function messageAt(context: Context, ref: string): Promise<Message | undefined> {
  const { agent } = await askDaemon(context, "agent/read", wholeMessage(ref));
  return agent.messages.at(-1);
}

/** A run's result, or what a peer or a hand-driven child said last. Nobody is woken. */
export async function lastAnswer(
  context: Context,
  target: string,
): Promise<{ name: string; text: string; run: Run | null }> {
  const run = runNamed(context, target) ?? null;
  const agentId = run ? run.child?.agentId : (await findPeer(context, target)).id;
  if (run && !(agentId && run.state === "ready")) return { name: run.name, text: readResult(run), run };
  const { agent } = await askDaemon(context, "agent/get", { scope: EVERYWHERE, target: agentId ?? target });
  const ref = agent.history.lastAssistantMessage?.ref;
  const text = ref ? ((await messageAt(context, ref))?.text ?? "") : "";
  return { name: run?.name ?? agent.name ?? agent.paneId, text, run };
}
