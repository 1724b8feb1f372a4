export { parseStat as parseProcessStat } from "./processes/linux.ts";
export type { ProcessStat } from "./processes/table.ts";
