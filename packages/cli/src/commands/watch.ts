import { screen } from "@shepherd/base/terminal/screen";
import { isDaemonAway } from "@shepherd/client/client";
import { Continuity } from "@shepherd/client/continuity";
import { watchMachines } from "@shepherd/client/hosts/watch";
import { follow } from "@shepherd/client/reconnect";
import type { Agent } from "@shepherd/protocol/records";
import type { WatchEvent } from "@shepherd/protocol/routes";
import { ask } from "../ask.ts";
import type { Handlers } from "../command-table.ts";
import { reconnectOptions } from "../connection.ts";
import { print, printJson, warn } from "../output.ts";
import { type ScopeFlags, scopeOf } from "../scope.ts";
import { eventLine } from "../view/events.ts";

/** Of the many changes to an agent, people are told only those of its state. */
function humanPrinter(agents: () => Iterable<Agent>): (event: WatchEvent) => void {
  const states = new Map<string, string>();
  return (event) => {
    if (event.type === "ready") for (const { id, state } of agents()) states.set(id, state);
    if (event.type === "agent") {
      const { id, state } = event.agent;
      if (event.change === "changed" && states.get(id) === state) return;
      if (event.change === "removed") states.delete(id);
      else states.set(id, state);
    }
    print(eventLine(event, screen()));
  };
}

function watchWidely(flags: ScopeFlags & { after?: number | string; json?: boolean }): Promise<never> {
  let first: Agent[] = [];
  const tell = flags.json ? printJson : humanPrinter(() => first);
  const request = { scope: scopeOf(flags), after: flags.after, isForDisplay: !flags.json };
  return watchMachines(request, reconnectOptions(), (event) => {
    if (event.type === "host") {
      warn(event.message ? `${event.message} Still trying.` : `The host ${event.host} answers again.`);
      if (flags.json) printJson(event);
    } else if (event.type === "ready") {
      const { agents, ...ready } = event;
      first = agents;
      for (const { message } of ready.unreachable) warn(`${message} Still trying.`);
      tell(ready);
    } else tell(event);
  });
}

export const watch: Handlers["watch"] = async (flags) => {
  // Unlike a reconnection, the first connection starts a daemon even after `daemon stop`.
  await ask("daemon/status", {});
  if (flags.host || typeof flags.after === "string") return watchWidely(flags);
  const continuity = new Continuity(flags.after);
  const tell = flags.json ? printJson : humanPrinter(() => continuity.agents);
  // After the first connection a bad scope is retried, since it is most likely Herdr restarting.
  const retries = (error: unknown) => isDaemonAway(error) || continuity.started;
  const request = () => ({ scope: scopeOf(flags), ...continuity.request() });
  await follow("watch", request, reconnectOptions({ retries }), (event) => {
    for (const each of continuity.receive(event)) tell(each);
  });
};
