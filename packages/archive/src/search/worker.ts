// The thread that reads and writes `search.db`, so that neither a search nor indexing ever delays a live update.
import { setImmediate as nextTick } from "node:timers/promises";
import { parentPort, workerData } from "node:worker_threads";
import { codeOf, messageOf } from "@shepherd/base/errors";
import { Finder, type FindRequest, type Match } from "./finder.ts";
import type { DatabasePaths } from "./search-file.ts";
import { openSearchIndex, type SearchIndex } from "./search-index.ts";

export type Job = { type: "update" | "erase" | "save" } | { type: "find"; request: FindRequest };
export type ResultOf<Wanted extends Job> = Wanted extends { type: "find" } ? Match[] : undefined;
/** An id with no job cancels the job that had it. */
export type Order = { id: number; job?: Job };
export type Reply = { id: number } & ({ result: unknown } | { error: { code?: string; message: string } });

/** Jobs take turns of about this length, and a cancellation is heard between turns. */
const TURN_MS = 5;

const running = new Set<number>();
let index: SearchIndex | undefined;

function* stepsOf(job: Job): Generator<void, Match[] | undefined> {
  index ??= openSearchIndex(workerData as DatabasePaths);
  if (job.type === "find") return yield* new Finder(index, job.request).run();
  if (job.type === "save") index.indexer.save();
  else yield* index.indexer.erase();
  if (job.type === "update") yield* index.indexer.catchUp();
  return undefined;
}

async function perform(id: number, job: Job): Promise<Match[] | undefined> {
  const steps = stepsOf(job);
  while (running.has(id)) {
    const turnEnd = performance.now() + TURN_MS;
    do {
      const step = steps.next();
      if (step.done) return step.value;
    } while (performance.now() < turnEnd);
    await nextTick();
  }
  return undefined;
}

parentPort?.on("message", async ({ id, job }: Order) => {
  if (job) {
    running.add(id);
    const reply: Reply = await perform(id, job).then(
      (result) => ({ id, result }),
      (error) => ({ id, error: { code: codeOf(error), message: messageOf(error) } }),
    );
    parentPort?.postMessage(reply);
  }
  running.delete(id);
});
