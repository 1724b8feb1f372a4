export type * from "@shepherd/system/processes/table";
export { FileCache, realFolder } from "./file-cache.ts";
export * from "./locator.ts";
