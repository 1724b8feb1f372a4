import { linuxProcesses } from "./linux.ts";
import { macosProcesses } from "./macos.ts";

export type * from "./table.ts";

export const systemProcesses = process.platform === "darwin" ? macosProcesses() : linuxProcesses;
