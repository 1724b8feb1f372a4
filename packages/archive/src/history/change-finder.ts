import { on } from "node:events";
import { Worker } from "node:worker_threads";
import { IS_BUNDLED } from "@shepherd/base/release";
import type { Footprint } from "./footprint.ts";
import { claimChunk, FIELDS, type Job } from "./stat-job.ts";
import { TimeSlice } from "./time-slice.ts";

const SCRIPT = new URL(IS_BUNDLED ? "stat-worker.mjs" : "stat-worker.ts", import.meta.url);
/** Fewer than this take a few milliseconds, which does not repay a thread's memory. */
const MIN_SHARED = 2000;
const IDLE_MS = 60_000;

/**
 * Finds which of many files and folders have changed. Only `stat` can tell that a log has grown, so each is asked, and
 * a second thread takes as many as it gets to.
 */
export class ChangeFinder {
  #helper: { worker: Worker; idle: NodeJS.Timeout; knows?: Footprint[] } | undefined;
  #jobs = 0;

  /** Updates the footprints, and returns those that have changed. Give it the same array while that holds. */
  async changedOf(footprints: Footprint[]): Promise<Set<Footprint>> {
    const next = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
    const shared = footprints.length >= MIN_SHARED ? this.#share(footprints, next) : undefined;
    const changed = new Set<Footprint>();
    const isOwn = new Uint8Array(footprints.length);
    const slice = new TimeSlice();
    for (let chunk = claimChunk(next, footprints.length); chunk; chunk = claimChunk(next, footprints.length)) {
      for (const footprint of footprints.slice(chunk.from, chunk.to)) if (footprint.update()) changed.add(footprint);
      isOwn.fill(1, chunk.from, chunk.to);
      if (slice.isOver) await slice.next();
    }
    if (!isOwn.includes(0)) return changed;

    const results = await shared;
    footprints.forEach((footprint, index) => {
      const at = index * FIELDS;
      if (isOwn[index] || (results && footprint.isStill(results[at], results[at + 1], results[at + 2]))) return;
      if (footprint.update()) changed.add(footprint);
    });
    return changed;
  }

  async close(): Promise<void> {
    const helper = this.#helper;
    this.#helper = undefined;
    clearTimeout(helper?.idle);
    await helper?.worker.terminate();
  }

  /** Gives the other thread's results, or undefined if it has ended without them. */
  async #share(footprints: Footprint[], next: Int32Array): Promise<Float64Array | undefined> {
    try {
      this.#helper ??= {
        worker: new Worker(SCRIPT, { resourceLimits: { maxYoungGenerationSizeMb: 1 } }),
        idle: setTimeout(() => this.close(), IDLE_MS).unref(),
      };
      const { worker, idle, knows } = this.#helper;
      const id = ++this.#jobs;
      const paths = knows === footprints ? undefined : footprints.map(({ path }) => path);
      const results = new Float64Array(
        new SharedArrayBuffer(footprints.length * FIELDS * Float64Array.BYTES_PER_ELEMENT),
      );
      this.#helper.knows = footprints;
      idle.refresh();
      worker.postMessage({ id, paths, next, results } satisfies Job);
      for await (const [done] of on(worker, "message", { close: ["exit"] })) if (done === id) return results;
    } catch {
      await this.close();
    }
    return undefined;
  }
}
