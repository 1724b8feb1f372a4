import { codeOf } from "@shepherd/base/errors";
import { linux } from "./linux.ts";
import { macos } from "./macos.ts";

export type * from "./table.ts";

export const { statOf, commandLineOf, processesWorkingIn, processTable, hasKernelStamps } =
  process.platform === "darwin" ? macos() : linux;

/** Names one process for good, even after its pid has been reused. It is stored, so its fields must stay as they are. */
export interface ProcessRef {
  pid: number;
  /** See `ProcessStat.stamp`. */
  start: string;
}

/** Null once the process has ended, whether or not it has been reaped. */
export function processRef(pid: number | undefined): ProcessRef | null {
  if (!pid || pid < 1) return null;
  const stat = statOf(pid);
  return stat && stat.state !== "Z" ? { pid, start: stat.stamp } : null;
}

export function isAlive(ref: ProcessRef | null): ref is ProcessRef {
  return ref !== null && processRef(ref.pid)?.start === ref.start;
}

/** Cheap on every system, but also true of a zombie and of a process that has reused the pid. */
export function pidExists(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === "EPERM";
  }
}

/** It has ended, but its parent has not reaped it. */
export function isZombie(pid: number): boolean {
  return statOf(pid)?.state === "Z";
}

/** It is running, or waiting for a core or a disk. */
export function isBusy(pid: number): boolean {
  return /[RDU]/.test(statOf(pid)?.state ?? "");
}

/** Nearest first, and without the system's first process. */
export function ancestorsOf(pid: number): number[] {
  const parent = statOf(pid)?.parentPid ?? 0;
  return parent > 1 ? [parent, ...ancestorsOf(parent)] : [];
}
