/** Values that are slow to get. Whoever changes their source deletes them. It starts afresh whenever it is full. */
export class Cache<Key, Value extends object | null> {
  readonly #values = new Map<Key, Value>();
  readonly #most: number;
  #size = 0;

  /** `most` counts values, and also the items of those that are lists. */
  constructor(most: number) {
    this.#most = most;
  }

  get(key: Key): Value | undefined {
    return this.#values.get(key);
  }

  getOrLoad(key: Key, load: () => Value): Value {
    const known = this.#values.get(key);
    return known === undefined ? this.set(key, load()) : known;
  }

  set(key: Key, value: Value): Value {
    const size = sizeOf(value);
    this.delete(key);
    if (size > this.#most) return value;
    if (this.#size + size > this.#most) this.clear();
    this.#values.set(key, value);
    this.#size += size;
    return value;
  }

  delete(key: Key): void {
    const known = this.#values.get(key);
    if (known === undefined) return;
    this.#values.delete(key);
    this.#size -= sizeOf(known);
  }

  clear(): void {
    this.#values.clear();
    this.#size = 0;
  }
}

function sizeOf(value: unknown): number {
  return Array.isArray(value) ? value.length + 1 : 1;
}
