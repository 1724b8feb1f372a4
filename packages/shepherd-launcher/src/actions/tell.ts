import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { ShepherdError } from "@shepherd/protocol/errors";
import { type Context, herdrOf } from "../context.ts";
import { askDaemon, EVERYWHERE } from "../daemon.ts";
import { screenOf } from "../herdr/locate.ts";
import { editorOf } from "../kinds/index.ts";
import { pasteOf, shows } from "../rules/paste.ts";
import { isDialog } from "../rules/screens.ts";
import { newId, writeAtomic } from "../store/files.ts";
import { groupFolder } from "../store/groups.ts";
import { findPeer } from "./peers.ts";

const PATIENCE_MS = 20_000;

export function busy(name: string, state: string): ShepherdError {
  if (state === "blocked") {
    return new ShepherdError(
      "agent_blocked",
      `${name} is waiting at a question on its screen. A person must answer that first.`,
    );
  }
  return new ShepherdError("agent_busy", `${name} is busy (${state}). Wait for it, or add --steer to redirect it now.`);
}

/** One message to an agent that is nobody's child. It is signed, so that it cannot pass for the user's own words. */
export async function tellPeer(context: Context, target: string, text: string, steer = false) {
  const { home, self } = context;
  const herdr = herdrOf(context);
  const { id, name, paneId, agent: kind } = await findPeer(context, target);
  const to = name ?? paneId;
  const { agent_status: status } = await herdr.call("agent.get", { target: paneId });
  if (status === "blocked" || isDialog(await screenOf(herdr, paneId))) throw busy(to, "blocked");
  if (status === "unknown" || (status === "working" && !steer)) throw busy(to, status);

  const signed = `Message from the agent ${self.name}:\n${text}`;
  const file = join(groupFolder(home, self.group), "messages", `${newId("message")}.md`);
  writeAtomic(file, signed);
  const sentAt = new Date().toISOString();
  await herdr.call("agent.prompt", { target: paneId, text: pasteOf(signed, editorOf(kind), file) });
  for (const start = Date.now(); Date.now() - start < PATIENCE_MS; await sleep(200)) {
    const { agent } = await askDaemon(context, "agent/read", { scope: EVERYWHERE, target: id, full: true });
    const recent = agent.messages.filter(({ role, timestamp }) => role === "user" && timestamp >= sentAt);
    if (recent.some((message) => shows(message.text, signed, file))) return { to, delivered: true };
  }
  return { to, delivered: false };
}
