/** Pauses a reply, so that a test can act while an agent is mid-turn. */
export class Hold {
  #arrive = () => {};
  #open = () => {};
  /** Resolves once a reply is waiting here. */
  readonly reached = new Promise<void>((resolve) => {
    this.#arrive = resolve;
  });
  readonly #released = new Promise<void>((resolve) => {
    this.#open = resolve;
  });

  release(): void {
    this.#open();
  }

  wait(): Promise<void> {
    this.#arrive();
    return this.#released;
  }
}
