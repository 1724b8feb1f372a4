import { join } from "node:path";
import * as z from "zod";
import type { Context } from "../actions/context.ts";
import { isAlive, spawnDetached } from "../install.ts";
import { hasEnded, ProcessRef, type Run } from "../records/run.ts";
import { isStopping } from "../rules/transitions.ts";
import { readJsonIfSound, writeJson } from "../store/files.ts";
import { holderOf, tryLock } from "../store/lock.ts";
import { pendingRequests } from "../store/requests.ts";
import { readRun, record, supervisorLock } from "../store/runs.ts";

const MOST_FRUITLESS_STARTS = 5;

/** Covers the moment between a supervisor's start and its taking the lock, and counts starts that came to nothing. */
const Spawned = z.object({ version: z.literal(1), process: ProcessRef.nullable(), sequence: z.int(), count: z.int() });

export function needsSupervisor(run: Run): boolean {
  if (!hasEnded(run) || run.pane === "closing" || isStopping(run)) return true;
  return run.pane === "open" && pendingRequests(run).some(({ type }) => type !== "message" && type !== "help");
}

/** Runs `change` on the stored run, unless a supervisor is in charge of it. */
export function ifUnsupervised(run: Run, change: (run: Run) => Run): Run | undefined {
  const release = tryLock(supervisorLock(run));
  try {
    return release && change(readRun(run));
  } finally {
    release?.();
  }
}

/** Sees that a run with anything left to do has a supervisor. Every command does this, so a dead one is soon replaced. */
export function revive({ home, env }: Pick<Context, "home" | "env">, seen: Run): void {
  if (!needsSupervisor(seen) || holderOf(supervisorLock(seen))) return;
  const file = join(seen.folder, "spawned.json");
  const log = join(seen.folder, "supervisor.log");
  const last = readJsonIfSound(file, Spawned);
  const run = readRun(seen);
  if (isAlive(last?.process ?? null) || !needsSupervisor(run)) return;
  // Each supervisor notes its own arrival, which is no progress.
  const count = last && run.sequence <= last.sequence + 1 ? last.count + 1 : 1;
  if (count > MOST_FRUITLESS_STARTS && !hasEnded(run)) {
    const failure = { cause: "uncertain", text: `Its supervisor keeps dying. See ${log}.` } as const;
    ifUnsupervised(run, (stored) => record(home, stored, { type: "ended", state: "failed", failure }));
    return;
  }
  const process = spawnDetached("supervisor.mjs", [home, run.folder], env, log);
  writeJson(file, { version: 1, process, sequence: run.sequence, count });
}
