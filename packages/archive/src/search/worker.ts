// The thread that reads and writes `search.db`, one job at a time as `SearchThread` asks.
import { parentPort, workerData } from "node:worker_threads";
import { codeOf, messageOf } from "@shepherd/base/errors";
import Sqlite from "better-sqlite3";
import { tuneWriter } from "../store/sqlite.ts";
import { Documents } from "./documents.ts";
import { Finder, type FindRequest, type Match } from "./finder.ts";
import { indexStep } from "./index-step.ts";
import { Source } from "./source.ts";

export interface WorkerPaths {
  index: string;
  search: string;
}

export type Job = { type: "step" } | { type: "find"; request: FindRequest };
export interface Results {
  step: boolean;
  find: Match[];
}
export type Reply = { id: number } & ({ result: unknown } | { error: { code?: string; message: string } });

function open({ index, search }: WorkerPaths) {
  const indexDb = new Sqlite(index, { readonly: true });
  indexDb.pragma("cache_size = -1000");
  const searchDb = new Sqlite(search, { fileMustExist: true });
  tuneWriter(searchDb);
  return { source: new Source(indexDb), documents: new Documents(searchDb) };
}

let databases: ReturnType<typeof open> | undefined;

async function perform(job: Job): Promise<Results[Job["type"]]> {
  databases ??= open(workerData);
  const { source, documents } = databases;
  return job.type === "step" ? indexStep(source, documents) : new Finder(source, documents, job.request).run();
}

parentPort?.on("message", async ({ id, job }: { id: number; job: Job }) => {
  const reply: Reply = await perform(job).then(
    (result) => ({ id, result }),
    (error) => ({ id, error: { code: codeOf(error), message: messageOf(error) } }),
  );
  parentPort?.postMessage(reply);
});
