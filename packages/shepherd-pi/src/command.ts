import type { ExtensionAPI } from "@mariozechner/pi-coding-agent";
import type { Ownership } from "@shepherd/protocol";
import type { Connection, OwnerCall } from "./connection.ts";
import { commandHandler, completions } from "./slash.ts";

const CALLS = new Map<string, OwnerCall>([
  ["on", "owner/claim"],
  ["off", "owner/release"],
  ["status", "owner/status"],
]);

function describe({ owner, ownerPaneId, herdrSessionName, workspaceId }: Ownership): string {
  const place = `workspace ${workspaceId} of Herdr session ${herdrSessionName}`;
  if (owner) return `Shepherd is on: this Pi owns ${place}, and is woken when its other agents finish or need help.`;
  if (ownerPaneId) return `Shepherd is off here: pane ${ownerPaneId} owns ${place}. /shepherd on takes over.`;
  return `Shepherd is off: ${place} has no owner. /shepherd on makes this Pi the owner.`;
}

export function registerShepherdCommand(pi: ExtensionAPI, currentConnection: () => Connection | undefined): void {
  pi.registerCommand("shepherd", {
    description: "Be woken by this workspace's other agents: on, off or status",
    getArgumentCompletions: (typed) => completions(CALLS.keys(), typed),
    handler: commandHandler(async (args) => {
      const name = CALLS.get(args.toLowerCase() || "status");
      if (!name) throw new Error("Use /shepherd on, /shepherd off or /shepherd status.");
      const connection = currentConnection();
      if (!connection) throw new Error("Shepherd needs Pi to run in a Herdr pane. Start Pi inside Herdr.");
      return describe(await connection.ask(name));
    }),
  });
}
