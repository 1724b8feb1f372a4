import { Worker } from "node:worker_threads";
import { ShepherdError } from "@shepherd/protocol";
import type { Job, Reply, Results, WorkerPaths } from "./worker.ts";

const SCRIPT = new URL(import.meta.url.endsWith(".ts") ? "worker.ts" : "search-worker.mjs", import.meta.url);

/** The daemon's end of the search worker. */
export class SearchThread {
  readonly #worker: Worker;
  readonly #waiting = new Map<number, PromiseWithResolvers<unknown>>();
  #lastId = 0;
  #failure: Error | undefined;

  constructor(paths: WorkerPaths) {
    // Left to itself, V8 lets the young generation grow to a third of the daemon's whole memory budget.
    this.#worker = new Worker(SCRIPT, { workerData: paths, resourceLimits: { maxYoungGenerationSizeMb: 3 } });
    this.#worker.on("message", (reply: Reply) => {
      const waiting = this.#waiting.get(reply.id);
      this.#waiting.delete(reply.id);
      if ("result" in reply) waiting?.resolve(reply.result);
      else waiting?.reject(new ShepherdError(reply.error.code ?? "search_failed", reply.error.message));
    });
    this.#worker.on("error", (error) => this.#fail(error));
    this.#worker.on("exit", () =>
      this.#fail(new ShepherdError("search_failed", "The search was cut short. Try again.")),
    );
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
    await this.#worker.terminate();
  }

  #fail(error: Error): void {
    this.#failure ??= error;
    for (const waiting of this.#waiting.values()) waiting.reject(this.#failure);
    this.#waiting.clear();
  }
}
