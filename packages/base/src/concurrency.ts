/** Runs `job` one at a time. Calls during a run share one more run, so each call is answered by a run begun after it. */
export function coalesced(job: () => Promise<void>): () => Promise<void> {
  let running: Promise<void> | undefined;
  let queued: Promise<void> | undefined;
  const run = () => {
    queued = undefined;
    running = job().finally(() => {
      running = undefined;
    });
    return running;
  };
  return () => {
    if (queued) return queued;
    if (!running) return run();
    queued = running.then(run, run);
    return queued;
  };
}

/** Waits for `work`, but no longer than `ms`. The work goes on regardless. */
export async function waitAtMost<T>(ms: number, work: Promise<T> | undefined): Promise<T | undefined> {
  const timeout = Promise.withResolvers<undefined>();
  const timer = setTimeout(() => timeout.resolve(undefined), ms);
  try {
    return await Promise.race([work, timeout.promise]);
  } finally {
    clearTimeout(timer);
  }
}
