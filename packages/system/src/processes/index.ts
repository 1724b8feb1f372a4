import { linux } from "./linux.ts";
import { macos } from "./macos.ts";
import { UNKNOWN_STAMP } from "./table.ts";

export { pidExists } from "./pid.ts";
export type * from "./table.ts";

export const { statOf, commandLineOf, processesWorkingIn, processTable, hasKernelStamps } =
  process.platform === "darwin" ? macos : linux;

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

/** Where the system hides a start, any process with the pid counts. */
export function isAlive(ref: ProcessRef | null): ref is ProcessRef {
  const now = ref && processRef(ref.pid);
  if (!now) return false;
  return now.start === ref.start || [now.start, ref.start].includes(UNKNOWN_STAMP);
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
