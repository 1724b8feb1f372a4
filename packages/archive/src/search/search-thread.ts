import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { waitAtMost } from "@shepherd/base/concurrency";
import { ShepherdError } from "@shepherd/base/errors";
import { IS_BUNDLED } from "@shepherd/base/release";
import type { DatabasePaths } from "./search-file.ts";
import type { Job, Order, Reply, ResultOf } from "./worker.ts";

const SCRIPT = join(import.meta.dirname, IS_BUNDLED ? "search-worker.mjs" : "worker.ts");

const IDLE_MS = 10_000;
const MOST_IDLE_HEAP_BYTES = 20 * 2 ** 20;
const SAVE_MS = 1000;

function cutShort(): Error {
  return new ShepherdError("search_failed", "The search was cut short. Try again.");
}

/** The daemon's end of the search worker. */
export class SearchThread {
  readonly #worker: Worker;
  readonly #waiting = new Map<number, PromiseWithResolvers<unknown>>();
  readonly #idle = setTimeout(() => this.#endIfBloated(), IDLE_MS).unref();
  #lastId = 0;
  #failure: Error | undefined;

  constructor(paths: DatabasePaths) {
    // V8 sizes a heap by its limits. These keep it small, and still leave room for the longest line that is read.
    const resourceLimits = { maxYoungGenerationSizeMb: 3, maxOldGenerationSizeMb: 768 };
    this.#worker = new Worker(SCRIPT, { workerData: paths, resourceLimits });
    this.#worker.on("message", (reply: Reply) => {
      const waiting = this.#waiting.get(reply.id);
      this.#waiting.delete(reply.id);
      this.#idle.refresh();
      if ("result" in reply) waiting?.resolve(reply.result);
      else waiting?.reject(Object.assign(new Error(reply.error.message), { code: reply.error.code }));
    });
    this.#worker.on("error", (error) => this.#fail(error));
    this.#worker.on("exit", () => this.#fail());
  }

  get isAlive(): boolean {
    return this.#failure === undefined;
  }

  /** If `signal` aborts, the worker drops the job and this rejects. */
  async run<Wanted extends Job>(job: Wanted, signal?: AbortSignal): Promise<ResultOf<Wanted>> {
    if (this.#failure) throw this.#failure;
    if (signal?.aborted) throw cutShort();
    const id = ++this.#lastId;
    const waiting = Promise.withResolvers<unknown>();
    this.#waiting.set(id, waiting);
    const cancel = () => this.#worker.postMessage({ id } satisfies Order);
    signal?.addEventListener("abort", cancel);
    this.#worker.postMessage({ id, job } satisfies Order);
    const result = await waiting.promise.finally(() => signal?.removeEventListener("abort", cancel));
    if (signal?.aborted) throw cutShort();
    return result as ResultOf<Wanted>;
  }

  /** Saves the entries that are only in memory. That merely spares the next thread making them again, so it may fail. */
  async save(): Promise<void> {
    await waitAtMost(SAVE_MS, this.run({ type: "save" })).catch(() => {});
  }

  async end(): Promise<void> {
    clearTimeout(this.#idle);
    this.#fail();
    await this.#worker.terminate();
  }

  /** An idle thread never collects its garbage. One that has little is kept, since a start slows the next search. */
  async #endIfBloated(): Promise<void> {
    const heap = await this.#worker.getHeapStatistics().catch(() => undefined);
    if (!heap || heap.total_heap_size <= MOST_IDLE_HEAP_BYTES || this.#waiting.size > 0) return;
    await this.save();
    if (this.#waiting.size === 0) await this.end();
  }

  #fail(error: Error = cutShort()): void {
    this.#failure ??= error;
    for (const waiting of this.#waiting.values()) waiting.reject(this.#failure);
    this.#waiting.clear();
  }
}
