import { codeOf } from "@shepherd/base/errors";
import { isDaemonAway } from "./client.ts";

/** A daemon that has just started may be replaced at once by another command's newer one. */
const MAX_ATTEMPTS = 4;

/**
 * Makes a request for a command that someone has just given. It calls `start` when no daemon runs or an outdated one
 * refuses, even after `daemon stop`.
 */
export async function withDaemon<Result>(
  attempt: () => Promise<Result>,
  start: () => Promise<unknown>,
): Promise<Result> {
  for (let attempts = 1; ; attempts++) {
    try {
      return await attempt();
    } catch (error) {
      if (attempts === MAX_ATTEMPTS || !(isDaemonAway(error) || codeOf(error) === "daemon_outdated")) throw error;
      await start();
    }
  }
}
