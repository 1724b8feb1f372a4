// Process facts from /proc, so real terminals are Linux only.
import { readdirSync, readFileSync, readlinkSync } from "node:fs";
import type { ForegroundProcess } from "@shepherd/herdr";

/** A process can end between any two reads. */
function ifAlive<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

export function processStat(pid: number) {
  const stat = ifAlive(() => readFileSync(`/proc/${pid}/stat`, "utf8"));
  const [, name, rest] = /^\d+ \((.*)\) (.*)/s.exec(stat ?? "") ?? [];
  if (name === undefined || rest === undefined || rest.startsWith("Z")) return undefined;
  const [, , group, session, , foregroundGroup] = rest.split(" ").map(Number);
  return { pid, name, group, session, foregroundGroup };
}

export const processCwd = (pid: number) => ifAlive(() => readlinkSync(`/proc/${pid}/cwd`));

/** Every process of the terminal session that `shellPid` leads. */
export function sessionMembers(shellPid: number) {
  const pids = readdirSync("/proc").map(Number).filter(Number.isInteger);
  return pids.flatMap((pid) => processStat(pid) ?? []).filter((stat) => stat.session === shellPid);
}

export function groupMembers(shellPid: number, group: number | undefined): ForegroundProcess[] {
  const members = sessionMembers(shellPid).filter((stat) => stat.group === group);
  return members.map(({ pid, name }) => {
    const argv = ifAlive(() => readFileSync(`/proc/${pid}/cmdline`, "utf8").split("\0").filter(Boolean));
    return { pid, name, argv, cwd: processCwd(pid) };
  });
}
