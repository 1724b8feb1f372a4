import { readdirSync, readFileSync, readlinkSync } from "node:fs";
import { attempt } from "@shepherd/base/attempt";
import { isWithin } from "@shepherd/base/paths";
import { pickVariables } from "./environment.ts";
import type { Platform, ProcessFacts, ProcessStat, ProcessTable } from "./table.ts";

// The kernel reports times to programs in hundredths of a second, whatever its own tick.
const TICK_MS = 10;
const WAKE_UP_BYTES = 8;

const read = (path: string) => attempt(() => readFileSync(path, "utf8"));
const link = (path: string) => attempt(() => readlinkSync(path));
const words = (text: string | null) => (text ? text.replace(/\0+$/, "").split("\0") : []);

/** Reads `/proc/<pid>/io`. An idle runtime wakes its own threads with hundreds of tiny writes, which are left out. */
export function parseWritten(text: string): number | null {
  const [bytes, calls] = ["wchar", "syscw"].map((name) => text.match(`${name}: (\\d+)`)?.[1]);
  return bytes && calls ? Number(bytes) - WAKE_UP_BYTES * Number(calls) : null;
}

/** Reads `/proc/<pid>/stat`, whose second field is a name that may hold spaces and brackets. */
export function parseStat(text: string): ProcessStat | undefined {
  const fields = text.slice(text.lastIndexOf(")") + 2).split(" ");
  const [state = "", parentPid] = fields;
  const stamp = fields[19];
  return stamp === undefined ? undefined : { state, parentPid: Number(parentPid), stamp };
}

const statOf = (pid: number) => parseStat(read(`/proc/${pid}/stat`) ?? "");
const argvOf = (pid: number) => words(read(`/proc/${pid}/cmdline`));
const allPids = () => (attempt(() => readdirSync("/proc")) ?? []).map(Number).filter((pid) => pid > 0);

function inspect(pid: number, variables: readonly string[]): ProcessFacts[] {
  const stat = statOf(pid);
  if (!stat || stat.state === "Z") return [];
  const bootedAt = Date.now() - Number.parseFloat(read("/proc/uptime") ?? "") * 1000;
  const environment = read(`/proc/${pid}/environ`);
  return [
    {
      pid,
      parentPid: stat.parentPid,
      stamp: stat.stamp,
      startedAt: Math.floor(bootedAt + (Number(stat.stamp) - 1) * TICK_MS),
      argv: argvOf(pid),
      cwd: link(`/proc/${pid}/cwd`),
      env: environment ? pickVariables(words(environment), variables) : null,
    },
  ];
}

const processTable = (variables: readonly string[]): ProcessTable => ({
  inspect: async (pids) => pids.flatMap((pid) => inspect(pid, variables)),

  async stamps(pids) {
    const stamps = new Map<number, string>();
    for (const pid of pids) {
      const stat = statOf(pid);
      if (stat && stat.state !== "Z") stamps.set(pid, stat.stamp);
    }
    return stamps;
  },

  search: async (matches) =>
    allPids()
      .filter((pid) => matches(argvOf(pid)))
      .flatMap((pid) => inspect(pid, variables)),

  openFiles: async (pid) =>
    (attempt(() => readdirSync(`/proc/${pid}/fd`)) ?? []).flatMap((fd) => link(`/proc/${pid}/fd/${fd}`) ?? []),

  bytesWritten(pid) {
    if (!link(`/proc/${pid}/fd/1`)?.startsWith("/dev/pts/")) return null;
    return parseWritten(read(`/proc/${pid}/io`) ?? "");
  },
});

export const linux: Platform = {
  statOf,
  commandLineOf: (pid) => argvOf(pid).join(" "),
  processesWorkingIn: (folder) => allPids().filter((pid) => isWithin(folder, link(`/proc/${pid}/cwd`) ?? undefined)),
  processTable,
  hasKernelStamps: true,
};
