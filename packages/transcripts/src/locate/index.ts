export { systemProcesses } from "../processes/index.ts";
export type * from "../processes/table.ts";
export { Disk, realFolder } from "./disk.ts";
export * from "./locator.ts";
