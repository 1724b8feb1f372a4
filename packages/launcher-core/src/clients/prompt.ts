import { setTimeout as sleep } from "node:timers/promises";
import type { Editor } from "@shepherd/agents/shared/launch/launch";
import { isDialog } from "@shepherd/agents/shared/launch/screens";
import type { HerdrAgent } from "@shepherd/herdr";
import type { HerdrController } from "@shepherd/herdr/controller";
import { screenOf } from "./panes.ts";

const ECHO_TIMEOUT_MS = 2000;
/** An Enter that comes sooner after the paste has been drawn can count as part of it. */
const ENTER_MS = 100;

/**
 * Pastes a prompt and submits it. Herdr refuses prompts while it takes an agent to be starting: for 3 s at least, and
 * until it has seen the agent idle. It still takes keys, and checks that the agent is in the foreground.
 */
export async function submitPrompt(herdr: HerdrController, agent: HerdrAgent, editor: Editor, text: string) {
  const target = agent.pane_id;
  if (!agent.launch_pending) {
    await herdr.call("agent.prompt", { target, text });
    return;
  }
  await herdr.call("agent.send_keys", { target, keys: [] });
  await herdr.call("pane.send_input", { pane_id: target, text });
  const isDrawn = async () => editor.draft(await screenOf(herdr, target, "ansi")).trim() !== "";
  for (const since = Date.now(); !(await isDrawn()) && Date.now() - since < ECHO_TIMEOUT_MS; ) await sleep(20);
  await sleep(ENTER_MS);
  // A question may have replaced the editor meanwhile, and Enter would answer it.
  if (!isDialog(await screenOf(herdr, target), editor))
    await herdr.call("agent.send_keys", { target, keys: ["enter"] });
}
