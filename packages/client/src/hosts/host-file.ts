// `hosts.json`, the list of other machines. Only `shepherd host` writes it; no request to the daemon can add a host.
import { join } from "node:path";
import { messageOf, ShepherdError } from "@shepherd/base/errors";
import { suggestName } from "@shepherd/base/nearest";
import { readIfPresent, writeJson } from "@shepherd/system/files";
import { ALL, HOST_NAME, LOCAL } from "./names.ts";

export interface Host {
  name: string;
  /** As `ssh` takes it. */
  destination: string;
  /** Of `shepherd` there, where that is not on the PATH. */
  path?: string | undefined;
}

export interface HostFile {
  /** Tells this machine's inboxes on a host from those of the host itself and of other machines. */
  machineId: string;
  hosts: Host[];
}

// The destination can reach a shell through a ProxyCommand, and the path always does, so neither may hold any syntax.
const DESTINATION = /^[\w[][\w@.:%/[\]+-]{0,254}$/;
const PATH = /^\/[\p{L}\p{M}\p{N}_@+:,./ -]{1,1000}$/u;

const fileOf = (home: string) => join(home, "hosts.json");
const fits = (pattern: RegExp, value: unknown) => typeof value === "string" && pattern.test(value);

/** What is wrong with this host, if anything. */
export function faultOf({ name, destination, path }: Host): string | undefined {
  if (name === ALL || name === LOCAL) return `"${name}" has a meaning of its own after --host. Choose another name.`;
  if (!fits(HOST_NAME, name))
    return "A host's name is a letter or a digit, then up to 31 of those or of `_`, `.` and `-`.";
  if (!fits(DESTINATION, destination))
    return "The destination must be HOST, USER@HOST or ssh://USER@HOST:PORT. Put other options in ~/.ssh/config.";
  if (path !== undefined && !fits(PATH, path))
    return "The path must be that of `shepherd` on the host, from `/`, with no quotes or shell syntax in it.";
  return undefined;
}

export function readHosts(home: string): HostFile {
  const path = fileOf(home);
  try {
    const text = readIfPresent(path)?.trim();
    if (!text) return { machineId: "", hosts: [] };
    const { version, machineId, hosts } = JSON.parse(text);
    if (version !== 1) throw new Error("`version` must be the number 1. A later version needs a newer Shepherd.");
    if (!fits(/^\w+$/, machineId) || !Array.isArray(hosts)) throw new Error("It needs `machineId` and `hosts`.");
    for (const [index, host] of hosts.entries()) {
      const fault = faultOf(host ?? {});
      if (fault) throw new Error(`Entry ${index + 1} of \`hosts\`: ${fault}`);
    }
    if (new Set(hosts.map(({ name }) => name)).size < hosts.length) throw new Error("Two hosts have one name.");
    return { machineId, hosts };
  } catch (error) {
    throw new ShepherdError("invalid_config", `${path} cannot be used. Correct or remove it.\n${messageOf(error)}`);
  }
}

export function writeHosts(home: string, { machineId, hosts }: HostFile): void {
  writeJson(fileOf(home), { version: 1, machineId: machineId || crypto.randomUUID().slice(0, 8), hosts });
}

export function hostNamed(hosts: Host[], name: string): Host {
  const found = hosts.find((host) => host.name === name);
  if (found) return found;
  const guess = suggestName(
    name,
    hosts.map((host) => host.name),
  );
  const advice = guess ? `Did you mean ${guess}?` : "Add it with `shepherd host add NAME DESTINATION`.";
  throw new ShepherdError("host_not_found", `No host is called "${name}". ${advice}`);
}
