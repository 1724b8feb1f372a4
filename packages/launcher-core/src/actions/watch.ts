import { Notifier } from "@shepherd/base/notifier";
import { findPane } from "../clients/panes.ts";
import { hasEnded, type Run } from "../records/run.ts";
import { ensureSupervised, ifUnsupervised, needsSupervisor } from "../runs/supervisors.ts";
import { groupFolder, watchOwnFolder } from "../store/groups.ts";
import { readGroup, readRun, recordEvent } from "../store/runs.ts";
import type { Context } from "./context.ts";

const SWEEP_MS = 2000;
const CLEANUP_TIMEOUT_MS = 60_000;

/** Calls `onChange` when the group's runs or notices may have changed. It does not keep the process alive. */
export function watchGroup(context: Context, onChange: () => void, group = context.self.group): () => void {
  const unwatch = watchOwnFolder(groupFolder(context.home, group), onChange);
  const sweep = setInterval(() => {
    try {
      for (const run of readGroup(context.home, group)) ensureSupervised(context, run);
    } catch {
      // The next sweep tries again. An error thrown from a timer would end the Pi in which this may be running.
    }
    onChange();
  }, SWEEP_MS).unref();
  return () => {
    unwatch();
    clearInterval(sweep);
  };
}

export interface WaitLimits {
  timeoutMs?: number | undefined;
  signal?: AbortSignal | undefined;
}

type Look<T> = () => T | undefined | Promise<T | undefined>;

/** Resolves with the first thing that `look` finds as those groups change, or with undefined once the time is up. */
export async function watchUntil<T>(context: Context, groups: string[], look: Look<T>, limits: WaitLimits = {}) {
  const { timeoutMs = Number.POSITIVE_INFINITY, signal } = limits;
  const deadline = Date.now() + timeoutMs;
  const notifier = new Notifier();
  const stops = [...new Set(groups)].map((group) => watchGroup(context, notifier.notify, group));
  signal?.addEventListener("abort", notifier.notify);
  try {
    for (;;) {
      signal?.throwIfAborted();
      const found = await look();
      if (found !== undefined || Date.now() >= deadline) return found;
      await notifier.wait(Math.min(deadline - Date.now(), SWEEP_MS));
    }
  } finally {
    for (const stop of stops) stop();
    signal?.removeEventListener("abort", notifier.notify);
  }
}

/** The same for one run, after making sure that it is supervised. */
export function watchRun<T>(context: Context, run: Run, look: Look<T>, timeoutMs?: number) {
  ensureSupervised(context, readRun(run));
  return watchUntil(context, [run.parent.group], look, { timeoutMs });
}

/** A run's result is announced before its pane has closed. This waits for that too, if the run has ended. */
export async function afterCleanup(context: Context, seen: Run): Promise<Run> {
  const look = () => {
    const run = readRun(seen);
    return hasEnded(run) && needsSupervisor(run) ? undefined : run;
  };
  return look() ?? (await watchRun(context, seen, look, CLEANUP_TIMEOUT_MS)) ?? readRun(seen);
}

/**
 * Brings the caller's group, or one run of it, up to date. It replaces dead supervisors, and records which kept children's
 * panes have been closed, since no supervisor watches a child between its tasks.
 */
export async function refreshGroup(context: Context, target?: string): Promise<void> {
  const { home, self, herdr } = context;
  const runs = readGroup(home, self.group, target);
  for (const run of runs) ensureSupervised(context, run);
  const kept = runs.filter((run) => hasEnded(run) && run.pane === "open");
  const panes = kept.length > 0 ? await herdr.call("pane.list", {}) : [];
  for (const run of kept) {
    if (run.child && (await findPane(herdr, run.child, panes))) continue;
    ifUnsupervised(run, (stored) => recordEvent(home, stored, { type: "pane_closed" }));
  }
}
