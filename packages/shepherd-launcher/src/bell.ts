/** Cuts a pause short. A ring while nobody waits is kept for the next wait, so none is lost during a look. */
export class Bell {
  #rung = Promise.withResolvers<void>();

  readonly ring = (): void => this.#rung.resolve();

  async wait(ms: number): Promise<void> {
    const timer = setTimeout(this.ring, ms);
    await this.#rung.promise;
    clearTimeout(timer);
    this.#rung = Promise.withResolvers();
  }
}
