export interface ProcessStat {
  /** One letter, such as `R` for running or `Z` for ended and not yet reaped. */
  state: string;
  parentPid: number;
  /** The start as the system stores it. With the pid it names one process, whatever happens to the clock. */
  stamp: string;
}

/** Reads Linux's `/proc/<pid>/stat`, whose second field is a name that may hold spaces and brackets. */
export function parseProcessStat(text: string): ProcessStat | undefined {
  const fields = text.slice(text.lastIndexOf(")") + 2).split(" ");
  const [state = "", parentPid] = fields;
  const stamp = fields[19];
  return stamp === undefined ? undefined : { state, parentPid: Number(parentPid), stamp };
}
