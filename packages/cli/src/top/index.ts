// The entry of dist/top.mjs.

import { isTerminal, STDIN, STDOUT, screen } from "@shepherd/base/terminal/screen";
import { watchMachines } from "@shepherd/client/hosts/watch";
import type { WideScope } from "@shepherd/client/hosts/wide-request";
import { follow } from "@shepherd/client/reconnect";
import { sessionNameOf } from "@shepherd/herdr";
import { ask } from "../ask.ts";
import type { Handlers } from "../command-table.ts";
import { reconnectOptions } from "../connection.ts";
import { answer } from "../output.ts";
import { type ScopeFlags, scopeOf } from "../scope.ts";
import { agentList } from "../view/agent-list.ts";
import { App } from "./app.ts";
import { boardOrder } from "./groups.ts";

/** Without a flag, the board covers every workspace that the person can go to: those of this session, or outside Herdr all. */
function boardScope(flags: ScopeFlags): WideScope {
  const scope = scopeOf(flags);
  if (scope.all || scope.session || scope.workspace || scope.host) return scope;
  return scope.caller ? { ...scope, session: sessionNameOf(scope.caller.socketPath) } : { all: true };
}

export const handlers: Handlers = {
  top: async (flags) => {
    const scope = boardScope(flags);
    // This is asked before the screen opens, so that a bad scope is printed as an ordinary error.
    const printsOnce = flags.json || !isTerminal(STDIN) || !isTerminal(STDOUT);
    const listed = await ask("agent/list", { scope }, printsOnce ? flags : undefined);
    if (printsOnce) {
      const agents = boardOrder(listed.agents);
      return answer(flags, { ...listed, agents }, () => agentList(agents, scope, screen(), listed.unresponsive));
    }

    const leaving = new AbortController();
    const quit = () => leaving.abort();
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(signal, quit);
    const app = new App(scope, quit, flags.popup ?? false);
    app.receive({ type: "ready", after: 0, ...listed });
    app.start();
    const options = reconnectOptions({
      signal: leaving.signal,
      retries: () => true,
      onAway: (error) => app.fail(error),
    });
    // Every failure is retried, so this ends only when the person quits.
    const watching = scope.host
      ? watchMachines({ scope, isForDisplay: true, onConnect: () => app.recover() }, options, (event) =>
          app.receiveWidely(event),
        )
      : follow(
          "watch",
          () => ({ scope, snapshot: true }),
          options,
          (event) => app.receive(event),
        );
    await watching.catch(() => {});
    app.stop();
  },
};
