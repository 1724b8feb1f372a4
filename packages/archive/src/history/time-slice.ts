import { setImmediate as nextTick } from "node:timers/promises";

/** How long the daemon's thread may be kept from live agents at a time. */
const SLICE_MS = 8;

/** Lets a long job share the daemon's thread: `if (slice.isOver) await slice.next()`. */
export class TimeSlice {
  #endsAt = performance.now() + SLICE_MS;

  get isOver(): boolean {
    return performance.now() > this.#endsAt;
  }

  async next(): Promise<void> {
    await nextTick();
    this.#endsAt = performance.now() + SLICE_MS;
  }
}
