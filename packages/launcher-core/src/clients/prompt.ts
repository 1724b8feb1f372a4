import { setTimeout as sleep } from "node:timers/promises";
import type { HerdrAgent } from "@shepherd/herdr";
import type { HerdrController } from "@shepherd/herdr/controller";

/** As long as Herdr itself waits, so that an editor does not take Enter for part of the paste. */
const ENTER_MS = 300;

/**
 * Pastes a prompt and submits it. Herdr refuses prompts while it takes an agent to be starting, which for one that
 * rests at `unknown` can be for good. It still takes keys, and checks that the agent is in the foreground.
 */
export async function submitPrompt(herdr: HerdrController, agent: HerdrAgent, text: string): Promise<void> {
  const target = agent.pane_id;
  if (!agent.launch_pending || agent.agent_status !== "unknown") {
    await herdr.call("agent.prompt", { target, text });
    return;
  }
  await herdr.call("agent.send_keys", { target, keys: [] });
  await herdr.call("pane.send_input", { pane_id: target, text });
  await sleep(ENTER_MS);
  await herdr.call("agent.send_keys", { target, keys: ["enter"] });
}
