import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ShepherdError } from "@shepherd/base/errors";
import type * as z from "zod";
import { type Member, Run } from "../records/run.ts";
import { Spec } from "../records/spec.ts";
import { noticeOf } from "../rules/notices.ts";
import { applyEvent, type RunEvent } from "../rules/transitions.ts";
import { appendEvent, ifPresent, namesIn, readJson, readJsonIfSound, writeJson } from "./files.ts";
import { announce, groupFolder } from "./groups.ts";
import { acknowledge, postNotice, undelivered } from "./notices.ts";

export type Located = Pick<Run, "folder">;

export const runFolder = (home: string, group: string, id: string) => join(groupFolder(home, group), "runs", id);
export const supervisorLock = ({ folder }: Located) => join(folder, "supervisor");
export const requestsFolder = ({ folder }: Located) => join(folder, "requests");
export const promptFile = ({ folder }: Located, number: number) => join(folder, `prompt-${number}.md`);

/** While any lock in here is held, the member's run does not finish. */
export const holdsFolder = (home: string, { group, key }: Pick<Member, "group" | "key">) =>
  join(groupFolder(home, group), "holds", key);

function required<T>(path: string, schema: z.ZodType<T>): T {
  const value = readJson(path, schema);
  if (value === undefined) throw new ShepherdError("run_not_found", `${path} is gone. Start the task again.`);
  return value;
}

export const readRun = ({ folder }: Located): Run => required(join(folder, "status.json"), Run);
export const readSpec = ({ folder }: Located): Spec => required(join(folder, "spec.json"), Spec);

/** The whole answer; empty when there is none. */
export function readResult({ result }: Run): string {
  return (result && ifPresent(() => readFileSync(result.path, "utf8"))) ?? "";
}

// A long-lived watcher would otherwise read every old run at every change.
const settled = new Map<string, Run>();

/** Oldest first. */
export function readGroup(home: string, group: string): Run[] {
  const runs = namesIn(join(groupFolder(home, group), "runs")).flatMap((id) => {
    const folder = runFolder(home, group, id);
    const run = settled.get(folder) ?? readJsonIfSound(join(folder, "status.json"), Run);
    if (run?.followedBy || (run?.endedAt && run.pane === "closed")) settled.set(folder, run);
    return run ?? [];
  });
  const successors = new Map(runs.map((run) => [run.follows, run.id]));
  return runs
    .map((run) => ({ ...run, followedBy: successors.get(run.id) ?? null }))
    .sort((a, b) => a.createdAt.localeCompare(b.createdAt));
}

/** Only for the holder of the run's lock, or its maker. */
export function record(home: string, before: Run, event: RunEvent): Run {
  const at = new Date().toISOString();
  const run = applyEvent(before, event, at);
  if (run === before) return run;
  if (event.type !== "progress") {
    appendEvent(join(run.folder, "events.jsonl"), {
      version: 1,
      sequence: run.sequence,
      at,
      ...event,
      runState: run.state,
    });
  }
  // The notice goes first: whoever sees the new state can then acknowledge it, and a crash between loses nothing.
  const notice = noticeOf(before, run);
  if (before.attention && run.attention !== before.attention && before.state !== "stalled") {
    const stale = undelivered(home, run.parent).filter(({ about, kind }) => about === run.id && kind === "blocked");
    acknowledge(home, run.parent, stale);
  }
  if (notice) postNotice(home, run.parent, notice);
  writeJson(join(run.folder, "status.json"), run);
  announce(groupFolder(home, run.parent.group));
  return run;
}
