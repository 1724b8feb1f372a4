import type { HerdrAgent } from "@shepherd/herdr";
import type { HerdrController } from "@shepherd/herdr/controller";
import type { RealAgent } from "../real/real-agent.ts";
import { until } from "../until.ts";

const START_TIMEOUT_MS = 120_000;

/** Opens an agent's TUI in a new tab of `workspaceId`, or in a new workspace, and waits until it takes prompts. */
export async function startRealAgent(
  { client }: { client: HerdrController },
  { kind, cwd, env, args, profile }: RealAgent,
  name: string,
  workspaceId?: string,
): Promise<HerdrAgent> {
  const { root_pane } = workspaceId
    ? await client.call("tab.create", { workspace_id: workspaceId, label: name, cwd, env })
    : await client.call("workspace.create", { cwd, env });
  const { pane_id } = root_pane;
  await until(() => client.call("agent.start", { name, kind, pane_id, args, timeout_ms: START_TIMEOUT_MS }));

  let screen = "";
  const isReady = async () => {
    screen = (await client.call("pane.read", { pane_id, source: "visible" })).text;
    const agent = await client.call("agent.get", { target: name });
    // Herdr calls an agent ready after 3 s even if it has drawn nothing yet.
    return agent.interactive_ready && profile.screen.ready.test(screen) && agent;
  };
  return until(isReady, { timeoutMs: START_TIMEOUT_MS, what: () => `${kind} to be ready on\n${screen}` });
}
