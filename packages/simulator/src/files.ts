import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";

/** Under /tmp rather than the system's temporary folder, which on macOS leaves no room for a socket's path. */
export function scratchDirectory(): string {
  return realpathSync(mkdtempSync("/tmp/shep-"));
}

export function writeText(path: string, text: string): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

/** Lays `patch` over a JSON file, at every depth, creating the file if need be. */
export function mergeJsonFile(path: string, patch: object): void {
  const current: unknown = existsSync(path) ? JSON.parse(readFileSync(path, "utf8")) : {};
  writeText(path, JSON.stringify(merge(current, patch), null, 2));
}

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

function merge(base: unknown, patch: unknown): unknown {
  if (!isRecord(base) || !isRecord(patch)) return patch;
  return {
    ...base,
    ...Object.fromEntries(Object.entries(patch).map(([key, value]) => [key, merge(base[key], value)])),
  };
}
