import type * as z from "zod";
import { inspect, readRange } from "../tail/files.ts";

/** The record is nearly always close to the end, but one long turn or one large line can hide it. */
const WINDOWS = [1 << 18, 1 << 22, 1 << 26];

/** The last line of a log that holds `marker` and fits the schema. The marker saves parsing the other lines. */
export function lastRecord<T>(log: string, marker: string, schema: z.ZodType<T>): T | undefined {
  const size = inspect(log)?.size ?? 0;
  for (const bytes of WINDOWS) {
    const tail = readRange(log, Math.max(0, size - bytes), Math.min(size, bytes)).toString();
    // The window may cut its first line, and the agent may still be writing the last.
    for (const line of tail
      .split("\n")
      .slice(bytes < size ? 1 : 0, -1)
      .reverse()) {
      const record = line.includes(marker) && schema.safeParse(JSON.parse(line)).data;
      if (record) return record;
    }
    if (bytes >= size) break;
  }
  return undefined;
}
