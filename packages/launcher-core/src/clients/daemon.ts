import type { Environment } from "@shepherd/base/environment";
import { call, isDaemonAway } from "@shepherd/client/client";
import { socketPathOf } from "@shepherd/client/environment";
import { startThroughCommand } from "@shepherd/client/reconnect";
import type { CallName, RequestOf, ResponseOf } from "@shepherd/protocol";

/** For a command that someone just gave, which starts a daemon when there is none. */
export async function askDaemon<Name extends CallName>(
  { home, env }: { home: string; env: Environment },
  name: Name,
  request: RequestOf<Name>,
): Promise<ResponseOf<Name>> {
  const ask = () => call(name, request, { socketPath: socketPathOf(home) });
  try {
    return await ask();
  } catch (error) {
    if (!isDaemonAway(error)) throw error;
    await startThroughCommand(home, env);
    return ask();
  }
}

export const EVERYWHERE = { all: true };

/** The `agent/read` request for one message, exact and uncut. */
export function wholeMessage(ref: string): RequestOf<"agent/read"> {
  return { scope: EVERYWHERE, target: ref, limit: 1, full: true };
}
