import type { FileCache } from "./file-cache.ts";
import type { AgentProcess } from "./locator.ts";

const CLOCK_SLACK_MS = 2000;

/** Whether a file that names a process exists and is this one's. An older file was left by another with the same pid. */
export function isOfThisRun(path: string, { since }: AgentProcess, cache: FileCache): boolean {
  return (cache.stat(path)?.mtimeMs ?? 0) >= since - CLOCK_SLACK_MS;
}
