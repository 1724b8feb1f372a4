import { capabilitiesOf } from "@shepherd/agents/kinds";
import { ShepherdError } from "@shepherd/base/errors";
import type { CheckedRequest, OwnerEvent } from "@shepherd/protocol";
import { ownerStream } from "../../delivery/owner-stream.ts";
import type { ApiContext } from "../context.ts";
import { locateCaller } from "../scopes.ts";

/** Connects a Pi, provided that it is its pane's own agent and not one which that agent started. */
export async function connect(
  context: ApiContext,
  { caller, pid, sessionFile }: CheckedRequest<"owner/connect">,
  signal: AbortSignal,
): Promise<AsyncIterable<OwnerEvent>> {
  const { sessions, directory, owners, runner } = context;
  const pane = await locateCaller(context, { ...caller, sessionId: undefined });
  // Herdr may be starting or handing over, and this code makes the Pi try again.
  if (!pane) throw new ShepherdError("daemon_lost", "Herdr does not know this Pi's pane at present.");
  const session = sessions.get(pane.socketPath);
  session?.invalidateProcesses(pane.paneId);
  await session?.refresh();
  const agent = directory.inPane(pane);
  const isOwnAgent =
    !agent?.pane ||
    (capabilitiesOf(agent.record.summary.agent).hasExtension && (await runner.panes.isAgentProcess(pid, agent)));
  const registered = agent?.pane ? await runner.panes.registrationOf(agent) : owners.connectionsAt(pane)[0];
  if (isOwnAgent && (registered?.pid ?? pid) === pid) {
    return ownerStream(context, { pid, sessionFile, pane }, signal);
  }
  const message = `This Pi is not the agent of pane ${pane.paneId}, so it cannot own a workspace.`;
  throw new ShepherdError("not_pane_agent", message);
}
