import type { Ending, Entry, Ledger } from "./model.ts";

export class MemoryLedger implements Ledger {
  /** The endings that later turns made final. */
  sealed: Ending[] = [];
  readonly #entries = new Map<number, Entry>();
  readonly #notes = new Map<string, number>();
  /** In increasing order. */
  #live: number[] = [];

  /** The live branch, oldest first. */
  get entries(): Entry[] {
    return this.#live.flatMap((seq) => this.#entries.get(seq) ?? []);
  }

  append(entry: Entry): void {
    this.#entries.set(entry.seq, entry);
    this.#live.push(entry.seq);
  }

  revise(entry: Entry): void {
    this.#entries.set(entry.seq, entry);
  }

  get(seq: number): (Entry & { live: boolean }) | undefined {
    const entry = this.#entries.get(seq);
    return entry && { ...entry, live: this.#isLive(seq) };
  }

  hideAfter(seq: number): void {
    this.#live.length = this.#countUpTo(seq);
  }

  show(seq: number): void {
    if (!this.#isLive(seq)) this.#live.splice(this.#countUpTo(seq), 0, seq);
  }

  remember(key: string, value: number): void {
    this.#notes.set(key, value);
  }

  recall(key: string): number | undefined {
    return this.#notes.get(key);
  }

  seal(ending: Ending): void {
    this.sealed.push(ending);
  }

  clear(): void {
    this.#entries.clear();
    this.#notes.clear();
    this.#live = [];
    this.sealed = [];
  }

  #isLive(seq: number): boolean {
    return this.#live[this.#countUpTo(seq) - 1] === seq;
  }

  #countUpTo(seq: number): number {
    let low = 0;
    for (let high = this.#live.length; low < high; ) {
      const middle = (low + high) >>> 1;
      if ((this.#live[middle] ?? 0) <= seq) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
