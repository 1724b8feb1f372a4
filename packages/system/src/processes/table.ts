import type { Environment } from "@shepherd/base/environment";

/** The stamp of a process that is there, but whose start the system will not tell. */
export const UNKNOWN_STAMP = "unknown";

/** The little that can be learned of a process at once, without waiting for anything. */
export interface ProcessStat {
  /** One letter, such as `R` for running or `Z` for ended and not yet reaped. */
  state: string;
  parentPid: number;
  /** The start as the system stores it. With the pid it names one process, whatever happens to the clock. */
  stamp: string;
}

/** What the system says of one process. */
export interface ProcessFacts {
  pid: number;
  parentPid: number;
  /** Epoch milliseconds, never later than the true start by more than a clock tick. */
  startedAt: number;
  /** How much later than `startedAt` the true start may be, where that is more than a clock tick. */
  startSlackMs?: number;
  /** See `ProcessStat.stamp`. */
  stamp: string;
  argv: string[];
  /** Null when the system hides it. */
  cwd: string | null;
  /** Only the variables that the table was asked to keep. Null when the system hides them. */
  env: Environment | null;
}

/** Reads processes and never throws: one that is gone or hidden is simply absent. */
export interface ProcessTable {
  /** With `brief`, a system on which the folder and the variables are costly leaves them out. */
  inspect(pids: number[], detail?: "brief"): Promise<ProcessFacts[]>;
  /** The stamp of each process that is still there. Cheaper than `inspect`. */
  stamps(pids: number[]): Promise<Map<number, string>>;
  /** Every process whose command line passes the test. */
  search(matches: (argv: string[]) => boolean): Promise<ProcessFacts[]>;
  /** Where listing is costly, a list that was made at the time `notBefore` or later is used again. */
  openFiles(pid: number, notBefore?: number): Promise<string[]>;
  /** About how much a process on a terminal has written, to files and screen alike; null where that is not counted. */
  bytesWritten(pid: number): number | null;
}

/** What Linux and macOS each provide in their own way. */
export interface Platform {
  /** Undefined when there is no such process. */
  statOf(pid: number): ProcessStat | undefined;
  /** Its arguments, joined by spaces. Empty once it has ended, even while it waits to be reaped. */
  commandLineOf(pid: number): string;
  /** The processes whose working folder is this one or below it. */
  processesWorkingIn(folder: string): number[];
  /** Of each process's environment, the table keeps only these variables. */
  processTable(variables: readonly string[]): ProcessTable;
  /** Whether a stamp is the kernel's own number, which another program that records its start would write too. */
  hasKernelStamps: boolean;
}
