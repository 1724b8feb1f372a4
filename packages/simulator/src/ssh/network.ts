import { type ChildProcess, execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Environment } from "../child.ts";
import type { World } from "../world/world.ts";
import type { Order, WireState } from "./inside.ts";

const NAMESPACES = ["--map-root-user", "--net", "--mount"];
const FIRST_PORT = 2200;

/** That takes Linux with user namespaces, `ip` and OpenSSH's server. */
export function canRunSshd(): boolean {
  return existsSync("/usr/sbin/sshd") && spawnSync("unshare", [...NAMESPACES, "true"]).status === 0;
}

export interface SshHostOptions {
  /** The time of a round trip. */
  latencyMs?: number;
  /** More lines for the host's entry in ssh's config, which outrank the usual ones. */
  config?: string[];
}

/**
 * Real sshds in a network namespace that has loopback alone, and an `ssh` on one world's PATH that reaches only those.
 * Keys, configs and the list of users are all scratch files.
 */
export class SshNetwork {
  readonly #folder: string;
  readonly #inside: ChildProcess;
  readonly #ports = new Map<string, number>();

  private constructor(world: World) {
    const folder = world.folder("ssh");
    this.#folder = folder;
    for (const key of ["host", "user"])
      execFileSync("ssh-keygen", ["-q", "-t", "ed25519", "-N", "", "-f", join(folder, key)]);
    writeFileSync(join(folder, "passwd"), `root:*:0:0::${folder}:/bin/sh\ndev:*:1000:1000::${folder}:/bin/sh\n`);
    writeFileSync(join(folder, "known_hosts"), `scratch ${readFileSync(join(folder, "host.pub"))}`);
    for (const file of ["config", "runs"]) writeFileSync(join(folder, file), "");

    const setUp = `PATH="$PATH:/usr/sbin:/sbin"; ip link set lo up && mount --bind ${folder}/passwd /etc/passwd && exec "$@"`;
    const program = [process.execPath, join(import.meta.dirname, "inside.ts")];
    this.#inside = spawn("unshare", [...NAMESPACES, "sh", "-c", setUp, "sh", ...program], {
      stdio: ["ignore", "ignore", "inherit", "ipc"],
    });
    world.defer(() => this.#inside.connected && this.#inside.disconnect());

    const enter = `nsenter --target ${this.#inside.pid} --user --net --mount --preserve-credentials`;
    const script = `#!/bin/sh\necho "$*" >> ${folder}/runs\nexec ${enter} /usr/bin/ssh -F ${folder}/config "$@"\n`;
    writeFileSync(join(world.bin, "ssh"), script, { mode: 0o755 });
  }

  static async start(world: World): Promise<SshNetwork> {
    const network = new SshNetwork(world);
    await network.#done();
    return network;
  }

  /** The arguments of each run of `ssh` so far. */
  get runs(): string[] {
    return readFileSync(join(this.#folder, "runs"), "utf8").split("\n").slice(0, -1);
  }

  /** Makes `ssh DESTINATION` log in with these variables, which are usually those of another world. */
  async addHost(destination: string, env: Environment, { latencyMs = 0, config = [] }: SshHostOptions = {}) {
    const folder = this.#folder;
    const port = FIRST_PORT + 2 * this.#ports.size;
    this.#ports.set(destination, port);
    const server = [
      ...["ListenAddress 127.0.0.1", "PidFile none", "UsePAM no", "StrictModes no"],
      ...[`HostKey ${folder}/host`, `AuthorizedKeysFile ${folder}/user.pub`],
      `SetEnv ${Object.entries(env)
        .map(([name, value]) => `"${name}=${value}"`)
        .join(" ")}`,
    ];
    const client = [
      ...[`Host ${destination}`, ...config, "HostName 127.0.0.1", `Port ${port}`, "User dev"],
      ...[`IdentityFile ${folder}/user`, "IdentitiesOnly yes", "IdentityAgent none"],
      ...["HostKeyAlias scratch", `UserKnownHostsFile ${folder}/known_hosts`, "GlobalKnownHostsFile /dev/null"],
    ];
    const file = join(folder, `sshd-${port}`);
    writeFileSync(file, `${server.join("\n")}\n`);
    appendFileSync(join(folder, "config"), `${client.join("\n")}\n`);
    await this.#order({ port, config: file, latencyMs });
  }

  setWire(destination: string, state: WireState): Promise<void> {
    return this.#order({ port: this.#ports.get(destination) ?? 0, state });
  }

  #order(order: Order): Promise<void> {
    this.#inside.send(order);
    return this.#done();
  }

  async #done(): Promise<void> {
    const waiting = new AbortController();
    const ended = once(this.#inside, "exit", waiting).then(() =>
      Promise.reject(new Error("The ssh network has ended.")),
    );
    await Promise.race([once(this.#inside, "message", waiting), ended]).finally(() => waiting.abort());
  }
}
