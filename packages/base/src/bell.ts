/** Wakes a loop that sleeps between rounds. A ring during a round is kept for the next, so none is lost. */
export class Bell {
  readonly #signal: AbortSignal | undefined;
  #rung = Promise.withResolvers<void>();

  constructor(signal?: AbortSignal) {
    this.#signal = signal;
    signal?.addEventListener("abort", this.ring, { once: true });
  }

  readonly ring = (): void => this.#rung.resolve();

  /** Waits for a ring, or for `atMostMs` if that is given. Resolves to false once the signal has aborted. */
  async next(atMostMs?: number): Promise<boolean> {
    const timer = atMostMs === undefined ? undefined : setTimeout(this.ring, atMostMs);
    if (!this.#signal?.aborted) await this.#rung.promise;
    clearTimeout(timer);
    this.#rung = Promise.withResolvers();
    return !this.#signal?.aborted;
  }
}
