import { Notifier } from "@shepherd/base/notifier";
import { findPane } from "../clients/panes.ts";
import { hasEnded, type Run } from "../records/run.ts";
import { ensureSupervised, ifUnsupervised, needsSupervisor } from "../runs/supervisors.ts";
import { groupFolder, watchOwnFolder } from "../store/groups.ts";
import { readGroup, readRun, recordEvent } from "../store/runs.ts";
import type { Context } from "./context.ts";

const SWEEP_MS = 2000;
const CLEANUP_TIMEOUT_MS = 60_000;

function ensureGroupSupervised(context: Context, group: string, target?: string): void {
  for (const run of readGroup(context.home, group, target)) ensureSupervised(context, run);
}

/** Calls `onChange` when the group's runs or notices may have changed. It does not keep the process alive. */
export function watchGroup(context: Context, onChange: () => void, group = context.self.group): () => void {
  const unwatch = watchOwnFolder(groupFolder(context.home, group), onChange);
  const sweep = setInterval(() => {
    try {
      ensureGroupSupervised(context, group);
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

/** The same for the groups of some runs, after making sure that those runs are supervised. */
export function watchRuns<T>(context: Context, runs: Run[], look: Look<T>, limits?: WaitLimits) {
  for (const run of runs) ensureSupervised(context, readRun(run));
  return watchUntil(context, [context.self.group, ...runs.map(({ parent }) => parent.group)], look, limits);
}

/** A run's result is announced before its pane has closed. This waits for that too, if the run has ended. */
export async function afterCleanup(context: Context, seen: Run): Promise<Run> {
  const look = () => {
    const run = readRun(seen);
    return hasEnded(run) && needsSupervisor(run) ? undefined : run;
  };
  return look() ?? (await watchRuns(context, [seen], look, { timeoutMs: CLEANUP_TIMEOUT_MS })) ?? readRun(seen);
}

/** Records which kept children's panes have been closed, since no supervisor watches a child between its tasks. */
export async function noteClosedPanes(context: Context, target?: string): Promise<void> {
  const { home, self, herdr } = context;
  const kept = readGroup(home, self.group, target).filter((run) => hasEnded(run) && run.pane === "open");
  if (kept.length === 0) return;
  const panes = await herdr.call("pane.list", {});
  for (const run of kept) {
    if (run.child && (await findPane(herdr, run.child, panes))) continue;
    ifUnsupervised(run, (stored) => recordEvent(home, stored, { type: "pane_closed" }));
  }
}

/** Before the caller's group, or one run of it, is shown, this replaces dead supervisors and notes closed panes. */
export async function refreshGroup(context: Context, target?: string): Promise<void> {
  ensureGroupSupervised(context, context.self.group, target);
  await noteClosedPanes(context, target);
}
