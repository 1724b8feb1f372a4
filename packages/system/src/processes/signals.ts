import { type ProcessRef, processRef } from "./index.ts";
import { UNKNOWN_STAMP } from "./table.ts";

/** Signals the process group that `leader` leads, which must be known to be ours. */
export function signalGroup(leader: number, signal: NodeJS.Signals): void {
  // To the system, group 1 means every process and group 0 means our own.
  if (leader <= 1) return;
  try {
    process.kill(-leader, signal);
  } catch {
    // The group has already ended.
  }
}

/** Signals the group that `ref` leads, and does nothing if its pid may now belong to another process. */
export function signalIfSame(ref: ProcessRef | null, signal: NodeJS.Signals): void {
  if (ref && ref.start !== UNKNOWN_STAMP && processRef(ref.pid)?.start === ref.start) signalGroup(ref.pid, signal);
}
