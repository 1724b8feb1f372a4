import { codeOf, messageOf } from "@shepherd/base/errors";
import { shepherdHome } from "@shepherd/client/environment";
import type { ReconnectOptions } from "@shepherd/client/reconnect";
import { loadRecovery } from "./ask.ts";
import { warn } from "./output.ts";

/** How a long-running command gets back to the daemon. By default it reports only a failure that is more than a restart. */
export function reconnectOptions(overrides: Partial<ReconnectOptions> = {}): ReconnectOptions {
  const home = shepherdHome();
  let reported: string | undefined;
  const onAway = (error: unknown) => {
    const code = codeOf(error);
    if (code === "daemon_lost" || code === "daemon_absent" || code === reported) return;
    reported = code;
    warn(`${messageOf(error)} Still trying.`);
  };
  return { home, start: () => loadRecovery().startDaemon({ home }), onAway, ...overrides };
}
