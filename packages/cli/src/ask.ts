// How a command asks the daemon one thing.
import { RELEASE } from "@shepherd/base/release";
import { type Screen, STDOUT, screen } from "@shepherd/base/terminal/screen";
import { callRaw } from "@shepherd/client/client";
import { shepherdHome, socketPathOf } from "@shepherd/client/environment";
import { isWide } from "@shepherd/client/hosts/wide-request";
import { withDaemon } from "@shepherd/client/on-demand";
import type { CallName, RequestOf, ResponseOf } from "@shepherd/protocol/routes";
import { loadBundle } from "./bundles.ts";
import type * as Widen from "./hosts/ask.ts";
import { print, write } from "./output.ts";
import type * as Recovery from "./recovery.ts";

const SLOW_MS = 500;

export const loadRecovery = () => loadBundle<typeof Recovery>("recovery");

/** If the reply is slow to come, this shows progress, and gives up on a daemon that hangs. */
function callWithProgress<Name extends CallName>(name: Name, request: RequestOf<Name>, home: string): Promise<Buffer> {
  const reply = callRaw(name, request, { socketPath: socketPathOf(home), release: RELEASE });
  return new Promise((resolve, reject) => {
    let isSlow = false;
    const timer = setTimeout(() => {
      isSlow = true;
      resolve(Promise.resolve().then(() => loadRecovery().awaitWithProgress(reply, request, home)));
    }, SLOW_MS);
    reply.then(resolve, (error) => isSlow || reject(error)).then(() => clearTimeout(timer));
  });
}

export function askRaw<Name extends CallName>(name: Name, request: RequestOf<Name>): Promise<Buffer> {
  const home = shepherdHome();
  return withDaemon(
    () => callWithProgress(name, request, home),
    () => loadRecovery().startDaemon({ home }),
  );
}

/** False for a request that concerns this machine alone, which then loads nothing more. */
const askHosts = (name: CallName, request: object, flags?: Widen.OutputFlags) =>
  (flags?.host || isWide(request)) && loadBundle<typeof Widen>("widen").askWidely(name, request, askRaw, flags);

/**
 * Calls the daemon, starting one when there is none and replacing one from an older release. A request that names
 * other machines goes to those. A command that will print the reply passes its flags.
 */
export async function ask<Name extends CallName>(
  name: Name,
  request: RequestOf<Name>,
  flags?: Widen.OutputFlags,
): Promise<ResponseOf<Name>> {
  return (await askHosts(name, request, flags)) || JSON.parse((await askRaw(name, request)).toString());
}

/** Prints the daemon's own bytes for `--json`, and otherwise what `render` makes of them. */
export async function show<Name extends CallName>(
  name: Name,
  request: RequestOf<Name>,
  flags: Widen.OutputFlags,
  render: (response: ResponseOf<Name>, screen: Screen) => string[] | Promise<string[]>,
): Promise<void> {
  const merged = await askHosts(name, request, flags);
  const reply = merged ? `${JSON.stringify(merged)}\n` : await askRaw(name, request);
  if (flags.json) write(STDOUT, reply);
  else print(await render(JSON.parse(reply.toString()), screen()));
}
