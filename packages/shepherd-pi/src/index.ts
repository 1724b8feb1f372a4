// Pi runs this source as it is, in a clone where nothing is installed or built. So the values of other packages are
// imported by path, and nothing that is imported may need a dependency.
import type { ExtensionAPI, ExtensionUIContext } from "@mariozechner/pi-coding-agent";
import type { Outcome, Ownership } from "@shepherd/protocol";
import { callerOf } from "../../client/src/environment.ts";
import { registerShepherdCommand } from "./command.ts";
import { type Connection, connect } from "./connection.ts";
import { type Insertions, nextInsertions, withInsertions } from "./context.ts";
import { outcomeSource, updateOf } from "./outcomes.ts";
import { type ConnectionEvent, footerOf, nextOwnerState, type OwnerState } from "./ownership.ts";
import { oncePerProcess, oncePerSession } from "./shared.ts";
import { watchToolOutputs } from "./tool-outputs.ts";
import { isPiAtLeast } from "./version.ts";
import type { Update } from "./wake/message.ts";
import { wakeQueueOf } from "./wake/queue.ts";

// When a `context` handler changes the messages, a newer Pi folds its later system messages into the first one, so that
// each change of tools would lose the cache. The cast is needed because we use the oldest Pi's types.
const CONTEXT_EVENT = (isPiAtLeast("0.87.0") ? "context_with_system" : "context") as "context";

function install(pi: ExtensionAPI): void {
  const queue = wakeQueueOf(pi);
  // The number in the name is the version of this value's shape, since `/reload` may load newer code.
  const memory = oncePerProcess<{ insertions: Insertions; ownership?: Ownership }>("owner/2", {
    insertions: new Map(),
  });
  const isInToolOutput = watchToolOutputs(pi, queue.changed);
  /** The outcomes that the model has read through a tool call since the last hidden context. */
  const fetched = new Map<number, Update>();
  let state: OwnerState = { connected: false };
  let connection: Connection | undefined;
  let footer: string | undefined;

  function showFooter(ui: ExtensionUIContext) {
    const text = footerOf(state);
    if (text !== footer) ui.setStatus("shepherd", text);
    footer = text;
  }

  function onEvent(event: ConnectionEvent, ui: ExtensionUIContext) {
    state = nextOwnerState(state, event);
    memory.ownership = state.ownership;
    if (!state.ownership?.owner) memory.insertions = new Map();
    showFooter(ui);
    if (event.type !== "snapshot") queue.changed();
  }

  function isCovered(outcome: Outcome): boolean {
    if (!isInToolOutput(outcome)) return queue.covers(outcome);
    fetched.set(outcome.id, updateOf(outcome));
    return true;
  }

  registerShepherdCommand(pi, () => connection);
  pi.on("session_start", (_event, { hasUI, ui, sessionManager }) => {
    const caller = callerOf();
    if (!caller?.paneId || !hasUI) return;
    if (!connection) {
      state = { connected: false, ownership: memory.ownership };
      connection = connect(caller, sessionManager.getSessionFile() ?? null, (event) => onEvent(event, ui));
      queue.add(
        outcomeSource({ listed: () => state.pending?.outcomes, isCovered, acknowledge: connection.acknowledge }),
      );
    }
    footer = undefined;
    showFooter(ui);
  });
  pi.on("session_shutdown", () => {
    connection?.close();
    connection = undefined;
  });
  pi.on(CONTEXT_EVENT, ({ messages }) => {
    if (!state.ownership?.owner) return undefined;
    const insertions = nextInsertions(memory.insertions, messages, {
      agents: state.agents,
      read: [...fetched.values()],
    });
    if (insertions !== memory.insertions) fetched.clear();
    memory.insertions = insertions;
    return { messages: withInsertions(messages, insertions) };
  });
}

export default function shepherd(pi: ExtensionAPI): void {
  // Pi loads the extension twice if it was installed both from its folder and from the repository.
  oncePerSession(pi, "extension", () => install(pi));
}
