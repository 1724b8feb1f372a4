import { readFileSync } from "node:fs";
import { join } from "node:path";
import { codeOf, ShepherdError } from "@shepherd/base/errors";
import type { ResponseOf } from "@shepherd/protocol/routes";
import { call, isDaemonAway } from "../client.ts";
import { socketPathOf } from "../environment.ts";

export type DaemonStatus = ResponseOf<"daemon/status">;
export type Probe = DaemonStatus | { state: "stopped" } | { state: "unresponsive" } | { state: "outdated" };

/** How long a daemon may leave a trivial request unanswered before it counts as hung. */
export const PROBE_TIMEOUT_MS = 10_000;

/** Asks without starting anything. Given this `release`, an older daemon shows as outdated. */
export async function probe(home: string, release?: string): Promise<Probe> {
  const signal = AbortSignal.timeout(PROBE_TIMEOUT_MS);
  try {
    return await call("daemon/status", {}, { socketPath: socketPathOf(home), signal, release });
  } catch (error) {
    // EAGAIN is a backlog that has filled up behind a hung daemon.
    if (signal.aborted || (error instanceof Error && codeOf(error.cause) === "EAGAIN"))
      return { state: "unresponsive" };
    if (isDaemonAway(error)) return { state: "stopped" };
    if (codeOf(error) === "daemon_outdated") return { state: "outdated" };
    throw error;
  }
}

export function unresponsive(): ShepherdError {
  return new ShepherdError("daemon_unresponsive", "The daemon is not answering. Run `shepherd daemon restart`.");
}

/** The pid that the last daemon wrote down, for when its socket does not answer. It may be stale. */
export function recordedPid(home: string): number | undefined {
  try {
    const pid = Number.parseInt(readFileSync(join(home, "daemon.pid"), "utf8"), 10);
    return pid > 1 ? pid : undefined;
  } catch {
    return undefined;
  }
}
