import { linuxProcesses } from "./linux.ts";
import { macosProcesses } from "./macos.ts";

export type * from "./table.ts";

/** The table of this system. Of each process's environment, it keeps only the variables that it is given. */
export const processTable = process.platform === "darwin" ? macosProcesses : linuxProcesses;
