export { MemoryLedger } from "./memory-ledger.ts";
export * from "./model.ts";
export { AGENTS, logKey, openLog, previewLog } from "./registry.ts";
export type { Preview } from "./shared/tail/preview.ts";
export { readWholeLog, type WholeLog } from "./whole-log.ts";
