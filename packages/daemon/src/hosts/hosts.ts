import { EventEmitter } from "node:events";
import { isDeepStrictEqual } from "node:util";
import type { Environment } from "@shepherd/base/environment";
import { hostNamed, readHosts } from "@shepherd/client/hosts/host-file";
import { Connection } from "./connection.ts";

/** The connection to each host in `hosts.json`. `change` follows a host being added, changed or removed. */
export class Hosts extends EventEmitter<{ change: [] }> {
  readonly #home: string;
  #env: Environment;
  #connections: Connection[] = [];

  constructor({ home, env }: { home: string; env: Environment }) {
    super();
    this.#home = home;
    this.#env = env;
  }

  /** As of the last `refresh`. */
  get all(): Connection[] {
    return this.#connections;
  }

  /** Reads the file again. The daemon outlives logins, so it takes the ssh agent of whoever asked last. */
  refresh(agentSocket?: string): Connection[] {
    if (agentSocket) this.#env = { ...this.#env, SSH_AUTH_SOCK: agentSocket };
    const before = this.#connections;
    this.#connections = readHosts(this.#home).hosts.map(
      (host) => before.find((known) => isDeepStrictEqual(known.host, host)) ?? new Connection(host, () => this.#env),
    );
    const removed = before.filter((known) => !this.#connections.includes(known));
    for (const connection of removed) connection.close();
    if (removed.length > 0 || before.length !== this.#connections.length) this.emit("change");
    return this.#connections;
  }

  named(name: string, agentSocket?: string): Connection {
    const connections = this.refresh(agentSocket);
    const hosts = connections.map(({ host }) => host);
    return connections[hosts.indexOf(hostNamed(hosts, name))] as Connection;
  }

  close(): void {
    for (const connection of this.#connections) connection.close();
  }
}
