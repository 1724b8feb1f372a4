const RING_SIZE = 512;

export interface RingEvent {
  sequence: number;
  /** The name with dots, as a subscription spells it. */
  name: string;
  data: Record<string, unknown>;
}

/** One ring buffer holds events of all kinds, so a burst of one kind can push out another. */
export class EventRing {
  #events: RingEvent[] = [];
  #sequence = 0;
  readonly #listeners = new Set<(event: RingEvent) => void>();

  get sequence(): number {
    return this.#sequence;
  }

  emit(name: string, data: Record<string, unknown>): void {
    const event = { sequence: ++this.#sequence, name, data };
    if (this.#events.push(event) > RING_SIZE) this.#events.shift();
    for (const listener of [...this.#listeners]) listener(event);
  }

  after(sequence: number): RingEvent[] {
    return sequence >= this.#sequence ? [] : this.#events.slice(sequence - this.#sequence);
  }

  hasDroppedAfter(sequence: number): boolean {
    return this.#sequence - sequence > RING_SIZE;
  }

  listen(listener: (event: RingEvent) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }
}
