import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { ShepherdError } from "@shepherd/base/errors";
import type { Agent } from "@shepherd/protocol";
import { askDaemon, EVERYWHERE } from "../clients/daemon.ts";
import { screenOf } from "../clients/panes.ts";
import { editorOf } from "../kinds/index.ts";
import { pasteOf, receiptOf } from "../rules/paste.ts";
import { isDialog } from "../rules/screens.ts";
import { withoutMentions } from "../runs/mentions.ts";
import { newId, writeAtomic } from "../store/files.ts";
import { groupFolder, lockFolder } from "../store/groups.ts";
import { withLock } from "../store/lock.ts";
import { type Context, herdrOf } from "./context.ts";

const PATIENCE_MS = 20_000;
const ENTER_MS = 1000;

export function busy(name: string, state: string): ShepherdError {
  if (state === "blocked") {
    return new ShepherdError(
      "agent_blocked",
      `${name} is waiting at a question on its screen. A person must answer that first.`,
    );
  }
  return new ShepherdError("agent_busy", `${name} is busy (${state}). Wait for it, or add --steer to redirect it now.`);
}

/** So that a message cannot pass for the words of the user or of a parent, nor attach a file as theirs can. */
export function signed({ self, cwd }: Context, to: Agent, text: string): string {
  return `Message from the agent ${self.name}:\n${withoutMentions(text, [to.cwd ?? cwd])}`;
}

/** Types one message into the pane of an agent that no supervisor is watching. */
export async function tellPeer(
  context: Context,
  { id, name, paneId, agent: kind }: Agent,
  text: string,
  steer = false,
) {
  const herdr = herdrOf(context);
  const to = name ?? paneId;
  const editor = editorOf(kind);
  const { agent_status: status } = await herdr.call("agent.get", { target: paneId });
  if (status === "unknown" || (status === "working" && !steer)) throw busy(to, status);

  const file = join(groupFolder(context.home, context.self.group), "messages", `${newId("message")}.md`);
  // Two messages sent at once would share the editor, and Herdr may answer before it has pressed Enter.
  const sentAt = await withLock(lockFolder(context.home, `typing-${id}`), async () => {
    if (status === "blocked" || isDialog(await screenOf(herdr, paneId))) throw busy(to, "blocked");
    if (editor.draft(await screenOf(herdr, paneId, "ansi")).trim()) {
      const why = `${to} has unsent text in its editor, or is in shell mode. A person must send or clear that first.`;
      throw new ShepherdError("agent_blocked", why);
    }
    writeAtomic(file, text);
    const now = new Date().toISOString();
    await herdr.call("agent.prompt", { target: paneId, text: pasteOf(text, editor, file) });
    await sleep(ENTER_MS);
    return now;
  });
  for (const start = Date.now(); Date.now() - start < PATIENCE_MS; await sleep(200)) {
    const { agent } = await askDaemon(context, "agent/read", { scope: EVERYWHERE, target: id, full: true });
    const recent = agent.messages.filter(({ role, timestamp }) => role === "user" && timestamp >= sentAt);
    if (recent.some((message) => receiptOf(message.text, text, file) === "whole")) return { to, delivered: true };
  }
  return { to, delivered: false };
}
