import { homedir } from "node:os";
import { isAbsolute } from "node:path";
import { AGENTS } from "@shepherd/agents/kinds";
import type { Environment } from "@shepherd/base/environment";
import type { ApiContext } from "./context.ts";

/** The fields that every request for history has. */
export interface HistoryRequest {
  wait: boolean;
  env?: Environment;
}

/**
 * Every request that needs all conversations calls this first. It starts the backfill or looks for new logs, waits
 * for them unless `wait` is false, and says whether some are still missing.
 */
export async function awaitHistory(
  { archive }: ApiContext,
  { wait, env = {}, shortlistOnly }: HistoryRequest & { shortlistOnly?: boolean },
  signal: AbortSignal,
): Promise<boolean> {
  // The daemon inherits none of these variables, and the caller's account may never have been seen in a pane.
  for (const { kind, homes } of AGENTS) {
    const root = env[homes.variable] && homes.rootOf({ ...env, HOME: homedir() });
    if (root && isAbsolute(root)) archive.history.addRoot(kind, root);
  }
  const { indexing } = await archive.history.ensure({ wait, shortlistOnly, signal });
  // The client has left, perhaps by Ctrl-C, so what it asked for must no longer be done.
  signal.throwIfAborted();
  return indexing;
}
