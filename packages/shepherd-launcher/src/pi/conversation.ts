import { existsSync } from "node:fs";
import type { ExtensionContext } from "@mariozechner/pi-coding-agent";

/** This Pi's conversation, for a child to fork. */
export function conversationOf({ sessionManager }: ExtensionContext) {
  const log = sessionManager.getSessionFile();
  if (!log)
    throw new Error("This Pi keeps no session, so it has no conversation to carry. Start it without --no-session.");
  if (!existsSync(log)) throw new Error("There is no conversation to carry yet. Send a prompt first.");
  return { kind: "pi", sessionId: sessionManager.getSessionId(), log };
}
