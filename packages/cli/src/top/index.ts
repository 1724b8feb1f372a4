// The entry of dist/top.mjs.

import { isTerminal, STDIN, STDOUT, screen } from "@shepherd/base/terminal/screen";
import { follow } from "@shepherd/client/reconnect";
import { sessionNameOf } from "@shepherd/herdr";
import type { Scope } from "@shepherd/protocol/scope";
import { ask } from "../ask.ts";
import type { Handlers } from "../command-table.ts";
import { reconnectOptions } from "../connection.ts";
import { answer } from "../output.ts";
import { type ScopeFlags, scopeOf } from "../scope.ts";
import { agentList } from "../view/agent-list.ts";
import { App } from "./app.ts";
import { boardOrder } from "./groups.ts";

/** Without a flag, the board covers every workspace that the person can go to: those of this session, or outside Herdr all. */
function boardScope(flags: ScopeFlags): Scope {
  const scope = scopeOf(flags);
  if (scope.all || scope.session || scope.workspace) return scope;
  return scope.caller ? { ...scope, session: sessionNameOf(scope.caller.socketPath) } : { all: true };
}

export const handlers: Handlers = {
  top: async (flags) => {
    const scope = boardScope(flags);
    // This is asked before the screen opens, so that a bad scope is printed as an ordinary error.
    const listed = await ask("agent/list", { scope });
    if (flags.json || !isTerminal(STDIN) || !isTerminal(STDOUT)) {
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
    await follow(
      "watch",
      () => ({ scope, snapshot: true }),
      options,
      (event) => app.receive(event),
    ).catch(() => {});
    app.stop();
  },
};
