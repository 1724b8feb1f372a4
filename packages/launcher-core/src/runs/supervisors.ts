import { join } from "node:path";
import type { Environment } from "@shepherd/base/environment";
import { writeJson } from "@shepherd/system/files";
import { holderOf, tryLock } from "@shepherd/system/lock";
import { isAlive } from "@shepherd/system/processes";
import * as z from "zod/mini";
import { spawnDetached } from "../install.ts";
import { hasEnded, ProcessRef, type Run } from "../records/run.ts";
import { isStopping } from "../rules/transitions.ts";
import { readJsonOrSkip } from "../store/json.ts";
import { pendingRequests } from "../store/requests.ts";
import { readRun, recordEvent, supervisorLock } from "../store/runs.ts";

const MOST_STARTS_WITHOUT_PROGRESS = 5;

/** The latest supervisor that was started, which may not have its lock yet, and how many in a row made no progress. */
const Spawned = z.object({ version: z.literal(1), process: z.nullable(ProcessRef), sequence: z.int(), count: z.int() });

export function needsSupervisor(run: Run): boolean {
  if (!hasEnded(run) || run.pane === "closing" || isStopping(run)) return true;
  return run.pane === "open" && pendingRequests(run).some(({ type }) => type !== "message" && type !== "help");
}

/** Runs `change` on the stored run, unless a supervisor is in charge of it. */
export function ifUnsupervised(run: Run, change: (run: Run) => Run): Run | undefined {
  const lock = tryLock(supervisorLock(run));
  try {
    return lock && change(readRun(run));
  } finally {
    lock?.release();
  }
}

/** Starts a supervisor if the run needs one and has none. Every command does this, so a dead one is soon replaced. */
export function ensureSupervised({ home, env }: { home: string; env: Environment }, seen: Run): void {
  if (!needsSupervisor(seen) || holderOf(supervisorLock(seen))) return;
  const file = join(seen.folder, "spawned.json");
  const log = join(seen.folder, "supervisor.log");
  const last = readJsonOrSkip(file, Spawned);
  const run = readRun(seen);
  if (isAlive(last?.process ?? null) || !needsSupervisor(run)) return;
  // Each supervisor records its own arrival, so one new event is no progress.
  const count = last && run.sequence <= last.sequence + 1 ? last.count + 1 : 1;
  if (count > MOST_STARTS_WITHOUT_PROGRESS && !hasEnded(run)) {
    const failure = { cause: "uncertain", text: `Its supervisor keeps dying. See ${log}.` } as const;
    ifUnsupervised(run, (stored) => recordEvent(home, stored, { type: "ended", state: "failed", failure }));
    return;
  }
  const process = spawnDetached("supervisor.mjs", [home, run.folder], env, log);
  writeJson(file, { version: 1, process, sequence: run.sequence, count });
}
