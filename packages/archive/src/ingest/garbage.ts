import { getHeapStatistics } from "node:v8";

/** The share by which the heap may grow between two collections. */
const GROWTH = 0.5;

/** Buffers count too, since only a collection frees them. */
function heapBytes(): number {
  const { used_heap_size, external_memory } = getHeapStatistics();
  return used_heap_size + external_memory;
}

/**
 * Keeps the heap small while logs are read. Left to itself, V8 lets a backlog's garbage reach three times the size of the
 * live heap, and then keeps that memory. The daemon is started with `gc` exposed, and elsewhere this does nothing.
 */
export class GarbageLimit {
  #liveBytes = heapBytes();

  /** Call this between batches, when little but garbage is left of them. */
  enforce(): void {
    const bytes = heapBytes();
    this.#liveBytes = Math.min(this.#liveBytes, bytes);
    if (bytes <= this.#liveBytes * (1 + GROWTH)) return;
    globalThis.gc?.();
    this.#liveBytes = heapBytes();
  }
}
