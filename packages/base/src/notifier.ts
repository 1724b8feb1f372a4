/** Wakes a loop that sleeps between rounds. A notification that arrives during a round ends the next wait at once. */
export class Notifier {
  readonly #signal: AbortSignal | undefined;
  #notified = Promise.withResolvers<void>();

  constructor(signal?: AbortSignal) {
    this.#signal = signal;
    signal?.addEventListener("abort", this.notify, { once: true });
  }

  readonly notify = (): void => this.#notified.resolve();

  /** Waits for `notify`, or for `timeoutMs` if that is given. Resolves to false once the signal has aborted. */
  async wait(timeoutMs?: number): Promise<boolean> {
    const timer = timeoutMs === undefined ? undefined : setTimeout(this.notify, timeoutMs);
    if (!this.#signal?.aborted) await this.#notified.promise;
    clearTimeout(timer);
    this.#notified = Promise.withResolvers();
    return !this.#signal?.aborted;
  }
}
