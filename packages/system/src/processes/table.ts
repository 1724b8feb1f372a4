import type { Environment } from "@shepherd/base/environment";

/** What the system says of one process. */
export interface ProcessFacts {
  pid: number;
  parentPid: number;
  /** Epoch milliseconds, never later than the true start by more than a clock tick. */
  startedAt: number;
  /** The start as the system stores it. With the pid it names one process, whatever happens to the clock. */
  stamp: string;
  argv: string[];
  /** Null when the system hides it. */
  cwd: string | null;
  /** Only the variables that say where logs are; null when the system hides them. */
  env: Environment | null;
}

/** Reads processes and never throws: one that is gone or hidden is simply absent. */
export interface ProcessTable {
  inspect(pids: number[]): Promise<ProcessFacts[]>;
  /** The stamp of each process that is still there. Cheaper than `inspect`. */
  stamps(pids: number[]): Promise<Map<number, string>>;
  /** Every process whose command line passes the test. */
  search(matches: (argv: string[]) => boolean): Promise<ProcessFacts[]>;
  openFiles(pid: number): Promise<string[]>;
  /** About how much a process on a terminal has written, to files and screen alike; null where that is not counted. */
  bytesWritten(pid: number): number | null;
}
