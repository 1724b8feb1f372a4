// What an agent writes about its own process can outlive it, and then seems to be about the next one with that pid.
import type { FileCache } from "./file-cache.ts";
import type { AgentProcess } from "./locator.ts";

const CLOCK_SLACK_MS = 2000;

export function isSinceStart(time: number | null | undefined, { since }: AgentProcess): boolean {
  return (time ?? 0) >= since - CLOCK_SLACK_MS;
}

/** Whether the file exists, and was written since the process started. */
export function isOfThisRun(path: string, agent: AgentProcess, cache: FileCache): boolean {
  return isSinceStart(cache.stat(path)?.mtimeMs, agent);
}
