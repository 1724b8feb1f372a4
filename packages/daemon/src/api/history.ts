import type { ApiContext } from "./context.ts";

/**
 * Every request that needs all conversations calls this first. It waits until they are indexed, unless `wait` is false,
 * and says whether some are still missing.
 */
export async function awaitHistory(
  { archive }: ApiContext,
  { wait }: { wait: boolean },
  signal: AbortSignal,
): Promise<boolean> {
  if (wait) await archive.caughtUp();
  signal.throwIfAborted();
  return archive.status.backlog > 0;
}
