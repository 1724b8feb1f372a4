import { getHeapStatistics } from "node:v8";

/** The heap may grow by this share between two collections, or by this many bytes if that is more. */
const GROWTH = { share: 0.35, bytes: 10 * 2 ** 20 };
/** Buffers lie outside the heap, and only a collection frees them. Those in use take far less than this. */
const MAX_BUFFER_BYTES = 24 * 2 ** 20;
/** Reading this much without a pause is a backlog, which leaves the heap far larger than what is in it. */
const BACKLOG_BYTES = 32 * 2 ** 20;
const PAUSE_MS = 2000;

/**
 * Keeps the heap small while logs are read. Left to itself, V8 lets a backlog's garbage reach three times the size of the
 * live heap, and then keeps that memory. The daemon exposes `gc`, and elsewhere this does nothing.
 */
export class GarbageLimit {
  readonly #pause = setTimeout(() => this.#shrink(), PAUSE_MS).unref();
  #liveBytes = getHeapStatistics().used_heap_size;
  #bytesSincePause = 0;

  /** Call this between batches, when little but garbage is left of them, with the bytes of log that the last one had. */
  enforce(logBytes: number): void {
    this.#bytesSincePause += logBytes;
    this.#pause.refresh();
    const { used_heap_size: heapBytes, external_memory: bufferBytes } = getHeapStatistics();
    this.#liveBytes = Math.min(this.#liveBytes, heapBytes);
    const room = Math.max(this.#liveBytes * GROWTH.share, GROWTH.bytes);
    if (heapBytes <= this.#liveBytes + room && bufferBytes <= MAX_BUFFER_BYTES) return;
    globalThis.gc?.();
    this.#liveBytes = getHeapStatistics().used_heap_size;
  }

  /** Only this kind of collection gives memory back to the system. V8 may not make one by itself for minutes. */
  #shrink(): void {
    if (this.#bytesSincePause >= BACKLOG_BYTES) globalThis.gc?.({ type: "major", flavor: "last-resort" });
    this.#bytesSincePause = 0;
  }
}
