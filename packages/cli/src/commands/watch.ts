import { follow } from "@shepherd/protocol/reconnect";
import { ask, scopeOf } from "../ask.ts";
import type { Handlers } from "../command-table.ts";
import { reconnectOptions } from "../daemon/connection.ts";
import { printJson } from "../output.ts";

export const watch: Handlers["watch"] = async (flags) => {
  await ask("daemon/status", {});
  let { after } = flags;
  let ready = false;
  await follow(
    "watch",
    () => ({ scope: scopeOf(flags), after }),
    reconnectOptions(),
    (event) => {
      if (event.type === "ready") after = event.after;
      if (event.type === "outcome") after = event.id;
      if (event.type !== "ready" || !ready) printJson(event);
      ready = true;
    },
  );
};
