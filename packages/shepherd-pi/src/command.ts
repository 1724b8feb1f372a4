import type { ExtensionAPI } from "@mariozechner/pi-coding-agent";
import type { Ownership } from "@shepherd/protocol";
import { messageOf } from "../../protocol/src/errors.ts";
import { oneLine } from "../../protocol/src/text.ts";
import type { Connection } from "./connection.ts";

const QUESTIONS = new Map([
  ["on", "owner/claim"],
  ["off", "owner/release"],
  ["status", "owner/status"],
] as const);

function describe({ owner, ownerPaneId, herdrSessionName, workspaceId }: Ownership): string {
  const place = `workspace ${workspaceId} of Herdr session ${herdrSessionName}`;
  if (owner) return `Shepherd is on: this Pi owns ${place}, and is woken when its other agents finish or need help.`;
  if (ownerPaneId) return `Shepherd is off here: pane ${ownerPaneId} owns ${place}. /shepherd on takes over.`;
  return `Shepherd is off: ${place} has no owner. /shepherd on makes this Pi the owner.`;
}

/** Completes the first word of a command's arguments. */
export function completing(words: Iterable<string>) {
  const all = [...words];
  return (typed: string) => all.filter((word) => word.startsWith(typed)).map((value) => ({ value, label: value }));
}

async function answer(word: string, connection: Connection | undefined): Promise<string> {
  const question = QUESTIONS.get(word as "on");
  if (!question) throw new Error("Use /shepherd on, /shepherd off or /shepherd status.");
  if (!connection) throw new Error("Shepherd needs Pi to run in a Herdr pane. Start Pi inside Herdr.");
  return describe(await connection.ask(question));
}

export function registerShepherdCommand(pi: ExtensionAPI, currentConnection: () => Connection | undefined): void {
  pi.registerCommand("shepherd", {
    description: "Be woken by this workspace's other agents: on, off or status",
    getArgumentCompletions: completing(QUESTIONS.keys()),
    // Taken before the wait, since `ctx` throws once the session has been replaced.
    async handler(args, { ui }) {
      try {
        ui.notify(oneLine(await answer(args.trim().toLowerCase() || "status", currentConnection())), "info");
      } catch (error) {
        ui.notify(oneLine(messageOf(error)), "error");
      }
    },
  });
}
