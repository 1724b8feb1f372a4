import { Worker } from "node:worker_threads";
import { ShepherdError } from "@shepherd/base/errors";
import { IS_BUNDLED } from "@shepherd/base/release";
import type { Job, Reply, Results, WorkerPaths } from "./worker.ts";

const SCRIPT = new URL(IS_BUNDLED ? "search-worker.mjs" : "worker.ts", import.meta.url);

const IDLE_MS = 10_000;
const MOST_IDLE_HEAP_BYTES = 20 * 2 ** 20;

/** The daemon's end of the search worker. */
export class SearchThread {
  readonly #worker: Worker;
  readonly #waiting = new Map<number, PromiseWithResolvers<unknown>>();
  readonly #idle = setTimeout(() => this.#endIfBloated(), IDLE_MS).unref();
  #lastId = 0;
  #failure: Error | undefined;

  constructor(paths: WorkerPaths) {
    // V8 sizes a heap by its limits. These keep it small, and still leave room for the longest line that is read.
    const resourceLimits = { maxYoungGenerationSizeMb: 3, maxOldGenerationSizeMb: 768 };
    this.#worker = new Worker(SCRIPT, { workerData: paths, resourceLimits });
    this.#worker.on("message", (reply: Reply) => {
      const waiting = this.#waiting.get(reply.id);
      this.#waiting.delete(reply.id);
      this.#idle.refresh();
      if ("result" in reply) waiting?.resolve(reply.result);
      else waiting?.reject(new ShepherdError(reply.error.code ?? "search_failed", reply.error.message));
    });
    this.#worker.on("error", (error) => this.#fail(error));
    this.#worker.on("exit", () => this.#fail());
  }

  get isAlive(): boolean {
    return this.#failure === undefined;
  }

  run<Wanted extends Job>(job: Wanted): Promise<Results[Wanted["type"]]> {
    if (this.#failure) return Promise.reject(this.#failure);
    const waiting = Promise.withResolvers<unknown>();
    this.#waiting.set(++this.#lastId, waiting);
    this.#worker.postMessage({ id: this.#lastId, job });
    return waiting.promise as Promise<Results[Wanted["type"]]>;
  }

  async end(): Promise<void> {
    clearTimeout(this.#idle);
    this.#fail();
    await this.#worker.terminate();
  }

  /** An idle thread never collects its garbage. One that has little is kept, since a start slows the next search. */
  async #endIfBloated(): Promise<void> {
    const heap = await this.#worker.getHeapStatistics().catch(() => undefined);
    if (heap && heap.total_heap_size > MOST_IDLE_HEAP_BYTES && this.#waiting.size === 0) await this.end();
  }

  #fail(error: Error = new ShepherdError("search_failed", "The search was cut short. Try again.")): void {
    this.#failure ??= error;
    for (const waiting of this.#waiting.values()) waiting.reject(this.#failure);
    this.#waiting.clear();
  }
}
