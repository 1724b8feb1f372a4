// The entry of dist/host.mjs.
import { join } from "node:path";
import { ShepherdError } from "@shepherd/base/errors";
import { screen } from "@shepherd/base/terminal/screen";
import { call, isDaemonAway } from "@shepherd/client/client";
import { shepherdHome, socketPathOf } from "@shepherd/client/environment";
import { faultOf, type Host, hostNamed, readHosts, writeHosts } from "@shepherd/client/hosts/host-file";
import { PROBE_TIMEOUT_MS } from "@shepherd/client/lifecycle/probe";
import { withLock } from "@shepherd/system/lock";
import { ask } from "../ask.ts";
import type { Handlers } from "../command-table.ts";
import { answer, warn } from "../output.ts";
import { hostLines } from "../view/hosts.ts";
import { serveRelay } from "./relay.ts";

function changeHosts(change: (hosts: Host[]) => Host[]): Promise<void> {
  const home = shepherdHome();
  return withLock(join(home, "hosts.lock"), () => {
    const file = readHosts(home);
    writeHosts(home, { ...file, hosts: change(file.hosts) });
  });
}

const askHosts = (only?: string) => ask("host/list", { only, agentSocket: process.env.SSH_AUTH_SOCK });

export const handlers: Handlers = {
  /** A host that does not answer is still added, since it may only be asleep. */
  async "host add"(flags, [name = "", destination = ""]) {
    const added = { name, destination, path: flags.path };
    const fault = faultOf(added);
    if (fault) throw new ShepherdError("usage", fault);
    await changeHosts((hosts) => {
      const known = hosts.find((host) => host.name === name);
      if (!known) return [...hosts, added];
      if (known.destination === destination) return hosts.map((host) => (host === known ? added : host));
      const advice = `Choose another name, or run \`shepherd host remove ${name}\` first.`;
      throw new ShepherdError("host_exists", `${name} is already the name of ${known.destination}. ${advice}`);
    });
    const [host] = (await askHosts(name)).hosts;
    if (host?.message) warn(host.message);
    const next = host?.reachable ? "Try `shepherd agent list --host all`." : "`shepherd host list` tries it again.";
    answer(flags, { host }, () => `Added ${name}. ${next}`);
  },

  async "host list"(flags) {
    const { hosts } = readHosts(shepherdHome()).hosts.length > 0 ? await askHosts() : { hosts: [] };
    answer(flags, { hosts }, () => hostLines(hosts, screen()));
  },

  async "host remove"(flags, [name = ""]) {
    await changeHosts((hosts) => {
      const removed = hostNamed(hosts, name);
      return hosts.filter((host) => host !== removed);
    });
    // This makes a daemon that is running close the connection.
    const options = { socketPath: socketPathOf(shepherdHome()), signal: AbortSignal.timeout(PROBE_TIMEOUT_MS) };
    await call("host/list", { only: name }, options).catch((error) => isDaemonAway(error) || Promise.reject(error));
    answer(flags, { removed: name }, () => `Removed ${name}.`);
  },

  "host serve": serveRelay,
};
