// What Claude Code records of its own processes. Since the left arrow moves a session into a background process, the
// process in a pane may be only a viewer of a "job" that another process runs.

import { basename } from "node:path";
import { hasKernelStamps } from "@shepherd/system/processes";
import * as z from "zod";
import { isPlainId } from "../shared/locate/arguments.ts";
import { type FileCache, jsonFile, realFolder } from "../shared/locate/file-cache.ts";
import type { AgentProcess } from "../shared/locate/locator.ts";

const id = z.string().refine(isPlainId);
const procStart = z.coerce.string().optional();

/** `sessions/<pid>.json`. */
const pidFile = jsonFile(
  z.object({
    sessionId: id,
    cwd: z.string().optional(),
    startedAt: z.number().optional(),
    procStart,
    status: z.string().optional(),
    waitingFor: z.string().nullish(),
    name: z.string().nullish(),
    /** In a pane's process: the job that its session has become. The other fields are then out of date. */
    parkedJobId: id.nullish(),
    /** In a background process: the job that it runs. */
    jobId: id.nullish(),
    /** No terminal has the job open. */
    unwatched: z.boolean().optional(),
  }),
);
export type PidFile = NonNullable<ReturnType<typeof pidFile>>;

/** `daemon/attach-journal/<id>.json`, which exists while a terminal has a job open. It does not say which job. */
const attachmentFile = jsonFile(
  z.object({ pid: z.number(), procStart, startedAtEpochMs: z.number().optional(), surface: z.string().optional() }),
);

/** `jobs/<id>/state.json`, which is there before the job's process has started and after it has ended. */
const jobFile = jsonFile(z.object({ sessionId: id, resumeSessionId: id.optional(), cwd: z.string().optional() }));

/** Reads those records under one root, for the agent of one pane. */
export class ProcessRecords {
  readonly root: string;
  readonly #agent: AgentProcess;
  readonly #cache: FileCache;

  constructor(root: string, agent: AgentProcess, cache: FileCache) {
    this.root = root;
    this.#agent = agent;
    this.#cache = cache;
  }

  /** The pid file of the pane's own process. */
  own(): PidFile | undefined {
    const { pids, process: facts, folder } = this.#agent;
    const files = pids.flatMap((pid) => this.#cache.read(`${this.root}/sessions/${pid}.json`, pidFile) ?? []);
    return files.find(({ cwd, procStart, startedAt }) =>
      facts ? this.#isThisRun(procStart, startedAt) : cwd !== undefined && realFolder(cwd) === folder,
    );
  }

  /** Set while the pane has a job open. `id` differs for each opening. */
  attachment(): { id: string; isFromCommandLine: boolean } | undefined {
    const folder = `${this.root}/daemon/attach-journal`;
    for (const name of this.#cache.names(folder)) {
      const file = this.#cache.read(`${folder}/${name}`, attachmentFile);
      if (file && this.#agent.pids.includes(file.pid) && this.#isThisRun(file.procStart, file.startedAtEpochMs)) {
        return { id: name, isFromCommandLine: file.surface === "bg_cli" };
      }
    }
    return undefined;
  }

  /** The pid file of each job, by the job's id. Where a killed process has left one too, the newest counts. */
  jobs(): Map<string, PidFile> {
    const files = this.#cache
      .names(`${this.root}/sessions`)
      .filter((name) => /^\d+$/.test(basename(name, ".json")))
      .flatMap((name) => this.#cache.read(`${this.root}/sessions/${name}`, pidFile) ?? [])
      .sort((a, b) => (a.startedAt ?? 0) - (b.startedAt ?? 0));
    return new Map(files.flatMap((file) => (file.jobId ? [[file.jobId, file]] : [])));
  }

  /** The session of a job that has no process at present. */
  stoppedJob(jobId: string): PidFile | undefined {
    const file = this.#cache.read(`${this.root}/jobs/${jobId}/state.json`, jobFile);
    return file ? { sessionId: file.resumeSessionId ?? file.sessionId, cwd: file.cwd } : undefined;
  }

  /** A killed process leaves its files behind for the next one with that pid. */
  #isThisRun(stamp: string | undefined, writtenAt: number | undefined): boolean {
    const facts = this.#agent.process;
    if (!facts) return true;
    if (stamp !== undefined && hasKernelStamps) return stamp === facts.stamp;
    return writtenAt === undefined || writtenAt >= facts.startedAt - 1000;
  }
}
