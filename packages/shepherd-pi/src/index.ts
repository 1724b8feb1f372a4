// Pi runs this source as it is, in a clone where nothing is installed or built. So the values of other packages are
// imported by path, and nothing that is imported may need a dependency.
import type { ExtensionAPI, ExtensionUIContext } from "@mariozechner/pi-coding-agent";
import type { Ownership } from "@shepherd/protocol";
import { callerOf } from "../../protocol/src/environment.ts";
import { registerShepherdCommand } from "./command.ts";
import { type Connection, connect } from "./connection.ts";
import { type Pins, withSnapshots } from "./context.ts";
import { outcomeSource } from "./outcomes.ts";
import { type ConnectionEvent, footerOf, nextOwnerState, type OwnerState } from "./ownership.ts";
import { oncePerProcess, oncePerSession } from "./shared.ts";
import { wakeQueueOf } from "./wake/queue.ts";

function install(pi: ExtensionAPI): void {
  const queue = wakeQueueOf(pi);
  const memory = oncePerProcess<{ pins: Pins; ownership?: Ownership }>("owner/1", { pins: new Map() });
  let state: OwnerState = { connected: false };
  let connection: Connection | undefined;
  let footer: string | undefined;

  function showFooter(ui: ExtensionUIContext) {
    const text = footerOf(state);
    if (text !== footer) ui.setStatus("shepherd", text);
    footer = text;
  }

  function hear(event: ConnectionEvent, ui: ExtensionUIContext) {
    state = nextOwnerState(state, event);
    memory.ownership = state.ownership;
    if (!state.ownership?.owner) memory.pins = new Map();
    showFooter(ui);
    if (event.type !== "snapshot") queue.changed();
  }

  registerShepherdCommand(pi, () => connection);
  pi.on("session_start", (_event, { hasUI, ui, sessionManager }) => {
    const caller = callerOf();
    if (!caller?.paneId || !hasUI) return;
    if (!connection) {
      state = { connected: false, ownership: memory.ownership };
      connection = connect(caller, sessionManager.getSessionFile() ?? null, (event) => hear(event, ui));
      queue.add(outcomeSource(queue, () => state.pending?.outcomes, connection.acknowledge));
    }
    footer = undefined;
    showFooter(ui);
  });
  pi.on("session_shutdown", () => {
    connection?.close();
    connection = undefined;
  });
  pi.on("context", (event) => {
    if (!state.ownership?.owner) return undefined;
    const { pins, messages } = withSnapshots(event.messages, memory.pins, state.snapshot);
    memory.pins = pins;
    return { messages };
  });
}

export default function shepherd(pi: ExtensionAPI): void {
  // It may be installed both from its folder and from the repository.
  oncePerSession(pi, "extension", () => install(pi));
}
