// The thread that takes a share of the `stat` calls when there are thousands to make.
import { parentPort } from "node:worker_threads";
import { claimChunk, FIELDS, type Job, statOf } from "./stat-job.ts";

let paths: string[] = [];

parentPort?.on("message", (job: Job) => {
  paths = job.paths ?? paths;
  const { next, results } = job;
  for (let chunk = claimChunk(next, paths.length); chunk; chunk = claimChunk(next, paths.length)) {
    for (let index = chunk.from; index < chunk.to; index++) {
      const stats = statOf(paths[index] ?? "");
      const values = stats instanceof Error ? [Number.NaN] : [stats?.ctimeMs ?? 0, stats?.size ?? 0, stats?.ino ?? 0];
      results.set(values, index * FIELDS);
    }
  }
  parentPort?.postMessage(job.id);
});
