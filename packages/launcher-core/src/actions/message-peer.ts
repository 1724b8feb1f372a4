import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Editor } from "@shepherd/agents/shared/launch/launch";
import { matchPrompt, pasteOf } from "@shepherd/agents/shared/launch/paste";
import { hasDrawnEditor, isDialog } from "@shepherd/agents/shared/launch/screens";
import { ShepherdError } from "@shepherd/base/errors";
import type { Agent } from "@shepherd/protocol";
import { writeAtomic } from "@shepherd/system/files";
import { withLock } from "@shepherd/system/lock";
import { screenOf } from "../clients/panes.ts";
import { submitPrompt } from "../clients/prompt.ts";
import { busyError } from "../rules/errors.ts";
import { escapeMentions } from "../runs/mentions.ts";
import { findKind } from "../settings/kinds.ts";
import { groupFolder, lockFolder } from "../store/groups.ts";
import { newId } from "../store/json.ts";
import type { Context } from "./context.ts";

const DELIVERY_TIMEOUT_MS = 20_000;
/** Herdr may answer a prompt before it has pressed Enter. */
const ENTER_MS = 1000;
/** For the kinds that Herdr detects and the launcher cannot start. */
const UNKNOWN_EDITOR: Editor = { keepsTabs: false, draft: () => "" };

/** Names the sender, so that a message can neither pass for the user's or a parent's words nor attach a file. */
export function signed({ self }: Context, cwd: string, text: string): string {
  return `Message from the agent ${self.name}:\n${escapeMentions(text, [cwd])}`;
}

/** Types one message into the pane of an agent that no supervisor is watching. */
export async function typeMessage({ home, self, herdr, daemon }: Context, peer: Agent, text: string, steer = false) {
  const { id, paneId } = peer;
  const to = peer.name ?? paneId;
  const editor = findKind(peer.agent)?.editor ?? UNKNOWN_EDITOR;
  const inHerdr = await herdr.call("agent.get", { target: paneId });
  const status = inHerdr.agent_status;
  // `unknown` is also the status of an agent that is starting, so it is rest only if the log or the screen shows that.
  const isStarting =
    status === "unknown" && peer.state === "unknown" && !hasDrawnEditor("", await screenOf(herdr, paneId), editor);
  if (isStarting || (status === "working" && !steer)) throw busyError(to, status);

  const file = join(groupFolder(home, self.group), "messages", `${newId("message")}.md`);
  // Without the lock, two messages that are sent at once would share the editor.
  const sentAt = await withLock(lockFolder(home, `typing-${id}`), async () => {
    if (status === "blocked" || isDialog(await screenOf(herdr, paneId), editor)) throw busyError(to, "blocked");
    if (editor.draft(await screenOf(herdr, paneId, "ansi")).trim()) {
      const why = `${to} has unsent text in its editor, or is in shell mode. A person must send or clear that first.`;
      throw new ShepherdError("agent_blocked", why);
    }
    writeAtomic(file, text);
    const now = new Date().toISOString();
    await submitPrompt(herdr, inHerdr, editor, pasteOf(text, editor, file));
    await sleep(ENTER_MS);
    return now;
  });
  for (const start = Date.now(); Date.now() - start < DELIVERY_TIMEOUT_MS; await sleep(200)) {
    const { messages } = await daemon.read(id, { full: true });
    const recent = messages.filter(({ role, timestamp }) => role === "user" && timestamp >= sentAt);
    if (recent.some((message) => matchPrompt(message.text, text, file) === "whole")) return { to, delivered: true };
  }
  return { to, delivered: false };
}
