import { Notifier } from "@shepherd/base/notifier";
import { locate } from "../clients/panes.ts";
import { hasEnded, type Run } from "../records/run.ts";
import { ifUnsupervised, needsSupervisor, revive } from "../runs/supervisors.ts";
import { groupFolder, watchFolder } from "../store/groups.ts";
import { readGroup, readRun, record } from "../store/runs.ts";
import { type Context, herdrOf } from "./context.ts";

const SWEEP_MS = 2000;
const SETTLE_MS = 60_000;

export function reviveGroup(context: Pick<Context, "home" | "env">, group: string): void {
  for (const run of readGroup(context.home, group)) revive(context, run);
}

/** Calls `onChange` when the group's runs or notices may have changed. It does not keep the process alive. */
export function follow(context: Context, onChange: () => void, group = context.self.group): () => void {
  const unwatch = watchFolder(groupFolder(context.home, group), onChange);
  const sweep = setInterval(() => {
    try {
      reviveGroup(context, group);
    } catch {
      // The next sweep tries again; a throw from a timer would end a Pi that hosts this.
    }
    onChange();
  }, SWEEP_MS).unref();
  return () => {
    unwatch();
    clearInterval(sweep);
  };
}

export interface Patience {
  timeoutMs?: number | undefined;
  signal?: AbortSignal | undefined;
}

type Look<T> = () => T | undefined | Promise<T | undefined>;

/** Resolves with the first thing that `look` finds as those groups change, or with undefined once the time is up. */
export async function whenInGroups<T>(context: Context, groups: string[], look: Look<T>, patience: Patience = {}) {
  const { timeoutMs = Number.POSITIVE_INFINITY, signal } = patience;
  const deadline = Date.now() + timeoutMs;
  const notifier = new Notifier();
  const stops = [...new Set(groups)].map((group) => follow(context, notifier.notify, group));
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

/** The same for some runs, which it first makes sure are supervised. */
export function when<T>(context: Context, runs: Run[], look: Look<T>, patience?: Patience) {
  for (const run of runs) revive(context, readRun(run));
  return whenInGroups(context, [context.self.group, ...runs.map(({ parent }) => parent.group)], look, patience);
}

/** A result is told before its pane has closed. Whatever depends on that pane waits here. */
export async function settled(context: Context, seen: Run): Promise<Run> {
  const look = () => {
    const run = readRun(seen);
    return hasEnded(run) && needsSupervisor(run) ? undefined : run;
  };
  return look() ?? (await when(context, [seen], look, { timeoutMs: SETTLE_MS })) ?? readRun(seen);
}

/** Nothing watches a kept child between tasks, so this notes those whose panes have since been closed. */
export async function refreshKept(context: Context): Promise<void> {
  const { home, self } = context;
  const kept = readGroup(home, self.group).filter((run) => hasEnded(run) && run.pane === "open");
  if (kept.length === 0) return;
  const herdr = herdrOf(context);
  const panes = await herdr.call("pane.list", {});
  for (const run of kept) {
    if (run.child && (await locate(herdr, run.child, panes))) continue;
    ifUnsupervised(run, (stored) => record(home, stored, { type: "pane_closed" }));
  }
}
