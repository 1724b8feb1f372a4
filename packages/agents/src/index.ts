export { logKey, logsOf, openLog, previewLog } from "./logs.ts";
export { MemoryStore } from "./memory-store.ts";
export * from "./model.ts";
export type { Preview } from "./shared/tail/preview.ts";
export { readWholeLog, type WholeLog } from "./whole-log.ts";
