/** Pauses a reply, so that a test can act while an agent is mid-turn. */
export class Hold {
  readonly #arrival = Promise.withResolvers<void>();
  readonly #release = Promise.withResolvers<void>();
  /** Resolves once a reply is waiting here. */
  readonly reached = this.#arrival.promise;

  release(): void {
    this.#release.resolve();
  }

  wait(): Promise<void> {
    this.#arrival.resolve();
    return this.#release.promise;
  }
}
