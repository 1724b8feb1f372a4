import { codeOf, ShepherdError } from "@shepherd/base/errors";
import { call, isDaemonAway } from "@shepherd/client/client";
import { socketPathOf } from "@shepherd/client/environment";
import type { ResponseOf } from "@shepherd/protocol/routes";

export type Running = ResponseOf<"daemon/status">;
export type Probe = Running | { state: "stopped" } | { state: "unresponsive" } | { state: "outdated" };

/** How long a daemon may leave a trivial request unanswered before it counts as hung. */
export const PATIENCE_MS = 10_000;

/** Asks without starting anything. Given this `release`, an older daemon shows as outdated. */
export async function probe(home: string, release?: string): Promise<Probe> {
  const signal = AbortSignal.timeout(PATIENCE_MS);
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
