import { screen } from "@shepherd/base/terminal/screen";
import { isDaemonAway } from "@shepherd/client/client";
import { Continuity } from "@shepherd/client/continuity";
import { follow } from "@shepherd/client/reconnect";
import type { WatchEvent } from "@shepherd/protocol/routes";
import { ask } from "../ask.ts";
import type { Handlers } from "../command-table.ts";
import { reconnectOptions } from "../connection.ts";
import { print, printJson } from "../output.ts";
import { scopeOf } from "../scope.ts";
import { eventLine } from "../view/events.ts";

/** Of the many changes to an agent, people are told only those of its state. */
function humanPrinter(continuity: Continuity): (event: WatchEvent) => void {
  const states = new Map<string, string>();
  return (event) => {
    if (event.type === "ready") for (const { id, state } of continuity.agents) states.set(id, state);
    if (event.type === "agent") {
      const { id, state } = event.agent;
      if (event.change === "changed" && states.get(id) === state) return;
      if (event.change === "removed") states.delete(id);
      else states.set(id, state);
    }
    print(eventLine(event, screen()));
  };
}

export const watch: Handlers["watch"] = async (flags) => {
  // Unlike a reconnection, the first connection starts a daemon even after `daemon stop`.
  await ask("daemon/status", {});
  const continuity = new Continuity(flags.after);
  const tell = flags.json ? printJson : humanPrinter(continuity);
  // After the first connection a bad scope is retried, since it is most likely Herdr restarting.
  const retries = (error: unknown) => isDaemonAway(error) || continuity.started;
  const request = () => ({ scope: scopeOf(flags), ...continuity.request() });
  await follow("watch", request, reconnectOptions({ retries }), (event) => {
    for (const each of continuity.receive(event)) tell(each);
  });
};
