import { join } from "node:path";

/** Where a Pi child names its log for a daemon that cannot read the child's variables, and so its session folder. */
export const notePathOf = (shepherdHome: string, pid: number) => join(shepherdHome, "pi-children", `${pid}.json`);
