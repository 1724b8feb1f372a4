import { ShepherdError } from "@shepherd/base/errors";
import { isHerdrError, sessionNameOf } from "@shepherd/herdr";
import { focusAgent } from "@shepherd/herdr/focus";
import type { AgentSummary } from "@shepherd/protocol/records";
import type { Host } from "./page.ts";

/** Focuses an agent's pane. Resolves to whether the terminal in which the board runs now shows it. */
export async function jump(host: Host, agent: AgentSummary): Promise<boolean> {
  const { herdrSessionName: name, paneId } = agent;
  if (agent.host) throw new ShepherdError("usage", `That agent is on ${agent.host}. Go to it in Herdr there.`);
  const own = host.scope.caller?.socketPath;
  const isOwn = own !== undefined && sessionNameOf(own) === name;
  const sessions = isOwn ? [] : (await host.call("daemon/status", {}))?.sessions;
  const socketPath = isOwn ? own : sessions?.find((session) => session.name === name)?.socketPath;
  if (!socketPath) throw new ShepherdError("herdr_unreachable", `Herdr session ${name} cannot be reached.`);
  await focusAgent(socketPath, paneId).catch((error) => {
    throw isHerdrError(error, "agent_not_found") ? new ShepherdError(error.code, "That agent has just ended.") : error;
  });
  return isOwn;
}
