import { ShepherdError } from "@shepherd/base/errors";
import { matchTarget } from "@shepherd/base/targets";
import type { Agent } from "@shepherd/protocol";
import type { Run } from "../records/run.ts";
import { isLive, isMain } from "../rules/groups.ts";
import { everyRun, readResult } from "../store/runs.ts";
import type { Context } from "./context.ts";
import { notFoundError, runNamed } from "./find.ts";

/** The live agents of the caller's group, other than its own children. A main also reaches this Herdr session's mains. */
export async function listPeers(context: Context): Promise<Agent[]> {
  const { self, home } = context;
  const { sessions } = await context.daemon.call("daemon/status", {});
  const session = sessions.find(({ socketPath }) => socketPath === self.socketPath)?.name;
  const scope = session ? { session } : { caller: { socketPath: self.socketPath, paneId: self.pane.paneId } };
  const { agents } = await context.daemon.call("agent/list", { scope });
  const runs = everyRun(home);
  const live = runs.filter(isLive);
  const ownMain = runs.findLast(({ parent }) => parent.key === self.group)?.parent.pane;
  return agents.filter(({ id, terminalId, paneId }) => {
    if (terminalId === self.pane.terminalId) return false;
    const run = live.find(({ child }) => child?.agentId === id || child?.terminalId === terminalId);
    if (run) return run.parent.key !== self.key && run.parent.group === self.group;
    return isMain(self) || terminalId === ownMain?.terminalId || paneId === ownMain?.paneId;
  });
}

export async function findPeer(context: Context, target: string): Promise<Agent> {
  const [peer, ...others] = matchTarget(target, await listPeers(context));
  if (!peer) throw notFoundError(context, target);
  if (others.length === 0) return peer;
  const choices = [peer, ...others].map(({ name, paneId }) => name ?? paneId).join(", ");
  throw new ShepherdError("ambiguous_target", `${target} could be any of ${choices}. Give one of those.`);
}

/** A run's result, or the last answer of a peer or of a child with no task. Nobody is woken. */
export async function readLastAnswer(
  context: Context,
  target: string,
): Promise<{ name: string; text: string; run: Run | null }> {
  const run = runNamed(context, target) ?? null;
  const agentId = run ? run.child?.agentId : (await findPeer(context, target)).id;
  if (run && !(agentId && run.state === "ready")) return { name: run.name, text: readResult(run), run };
  const agent = await context.daemon.agent(agentId ?? target);
  const ref = agent.history.lastAssistantMessage?.ref;
  return { name: run?.name ?? agent.name ?? agent.paneId, text: ref ? await context.daemon.textOf(ref) : "", run };
}
