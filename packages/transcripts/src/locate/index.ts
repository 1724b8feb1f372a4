export { systemProcesses } from "../processes/index.ts";
export type * from "../processes/table.ts";
export { FileCache, realFolder } from "./file-cache.ts";
export * from "./locator.ts";
