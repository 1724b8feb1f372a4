export { logKey, logsOf, openLog, previewLog } from "./logs.ts";
export { MemoryLedger } from "./memory-ledger.ts";
export * from "./model.ts";
export type { Preview } from "./shared/tail/preview.ts";
export { readWholeLog, type WholeLog } from "./whole-log.ts";
