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
export async function atMost<T>(ms: number, work: Promise<T> | undefined): Promise<T | undefined> {
  const timeout = Promise.withResolvers<undefined>();
  const timer = setTimeout(() => timeout.resolve(undefined), ms);
  try {
    return await Promise.race([work, timeout.promise]);
  } finally {
    clearTimeout(timer);
  }
}

/** Wakes a loop that sleeps between rounds. A ring during a round is kept for the next. */
export class Bell {
  readonly #signal: AbortSignal;
  #rung = Promise.withResolvers<void>();

  constructor(signal: AbortSignal) {
    this.#signal = signal;
    signal.addEventListener("abort", this.ring, { once: true });
  }

  readonly ring = (): void => this.#rung.resolve();

  /** Resolves to false once the signal has aborted. */
  async next(): Promise<boolean> {
    if (!this.#signal.aborted) await this.#rung.promise;
    this.#rung = Promise.withResolvers();
    return !this.#signal.aborted;
  }
}
