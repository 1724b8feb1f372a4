import { getHeapStatistics } from "node:v8";

/** The share by which the heap may grow between two collections. */
const GROWTH = 0.6;
/** Buffers lie outside the heap, and only a collection frees them. Those in use take far less than this. */
const MAX_BUFFER_BYTES = 24 * 2 ** 20;

/**
 * Keeps the heap small while logs are read. Left to itself, V8 lets a backlog's garbage reach three times the size of the
 * live heap, and then keeps that memory. The daemon is started with `gc` exposed, and elsewhere this does nothing.
 */
export class GarbageLimit {
  #liveBytes = getHeapStatistics().used_heap_size;

  /** Call this between batches, when little but garbage is left of them. */
  enforce(): void {
    const { used_heap_size: heapBytes, external_memory: bufferBytes } = getHeapStatistics();
    this.#liveBytes = Math.min(this.#liveBytes, heapBytes);
    if (heapBytes <= this.#liveBytes * (1 + GROWTH) && bufferBytes <= MAX_BUFFER_BYTES) return;
    globalThis.gc?.();
    this.#liveBytes = getHeapStatistics().used_heap_size;
  }
}
