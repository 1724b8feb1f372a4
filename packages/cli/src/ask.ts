import { callingSession } from "@shepherd/agents/kinds";
import { codeOf } from "@shepherd/base/errors";
import { RELEASE } from "@shepherd/base/release";
import { type Screen, STDOUT, screen } from "@shepherd/base/terminal/screen";
import { callRaw, isDaemonAway, type Transport } from "@shepherd/client/client";
import { callerOf, shepherdHome, socketPathOf } from "@shepherd/client/environment";
import type { CallName, RequestOf, ResponseOf } from "@shepherd/protocol/routes";
import type { Scope } from "@shepherd/protocol/scope";
import { bareSocket } from "./bare-socket.ts";
import { load } from "./bundles.ts";
import { print, write } from "./output.ts";

const ATTEMPTS = 4;
const SLOW_MS = 500;

export type ScopeFlags = Omit<Scope, "caller">;

export function scopeOf({ all, session, workspace }: ScopeFlags): Scope {
  return { all, session, workspace, caller: callerOf(process.env, callingSession(process.env)?.sessionId) };
}

/** One request. A slow one gets company, which shows progress and gives up on a daemon that hangs. */
function attempt<Name extends CallName>(
  name: Name,
  request: RequestOf<Name>,
  home: string,
  transport?: Transport,
): Promise<Buffer> {
  const reply = callRaw(name, request, { socketPath: socketPathOf(home), release: RELEASE, transport });
  return new Promise((resolve, reject) => {
    let attended = false;
    const timer = setTimeout(() => {
      attended = true;
      resolve(load("commands").then(({ attend }) => attend(reply, request, home)));
    }, SLOW_MS);
    reply.then(resolve, (error) => attended || reject(error)).then(() => clearTimeout(timer));
  });
}

/** Calls the daemon, starting one when there is none and replacing one from an older release. */
async function askRaw<Name extends CallName>(
  name: Name,
  request: RequestOf<Name>,
  transport?: Transport,
): Promise<Buffer> {
  const home = shepherdHome();
  for (let attempts = 1; ; attempts++) {
    try {
      return await attempt(name, request, home, transport);
    } catch (error) {
      if (attempts === ATTEMPTS || !(isDaemonAway(error) || codeOf(error) === "daemon_outdated")) throw error;
      await (await load("commands")).startDaemon(home, "on demand");
    }
  }
}

export async function ask<Name extends CallName>(name: Name, request: RequestOf<Name>): Promise<ResponseOf<Name>> {
  return JSON.parse((await askRaw(name, request)).toString());
}

/** Prints the daemon's own bytes for `--json`, and otherwise what `render` makes of them. */
export async function show<Name extends CallName>(
  name: Name,
  request: RequestOf<Name>,
  { json }: { json?: boolean },
  render: (response: ResponseOf<Name>, screen: Screen) => string[] | Promise<string[]>,
): Promise<void> {
  const reply = await askRaw(name, request, bareSocket);
  if (json) write(STDOUT, reply);
  else print(await render(JSON.parse(reply.toString()), screen()));
}
