import { join } from "node:path";
import { namesIn, readIfPresent, writeJson } from "@shepherd/system/files";
import * as z from "zod/mini";
import { hasEnded, Run } from "../records/run.ts";
import { noticeOf } from "../rules/notices.ts";
import { applyEvent, type RunEvent } from "../rules/transitions.ts";
import { allGroups, groupFolder, notifyGroup } from "./groups.ts";
import { appendEvent, readJsonOrSkip, readRequired } from "./json.ts";
import { Mailbox } from "./mailbox.ts";

export type InFolder = Pick<Run, "folder">;

export const runFolder = (home: string, group: string, id: string) => join(groupFolder(home, group), "runs", id);
export const supervisorLock = ({ folder }: InFolder) => join(folder, "supervisor");
export const requestsFolder = ({ folder }: InFolder) => join(folder, "requests");
export const promptFile = ({ folder }: InFolder, number: number) => join(folder, `prompt-${number}.md`);

export const readRun = ({ folder }: InFolder) => readRequired(join(folder, "status.json"), Run, "run");

/** The whole answer; empty when there is none. */
export function readResult({ result }: Run): string {
  return (result && readIfPresent(result.path)) ?? "";
}

const FIELDS = Object.keys(Run.shape);

/**
 * Checking a record's values takes three times as long as reading it, and most of a group's runs are long closed. Such a
 * record was written whole and is never written again, so in a list it only has to have every field.
 */
const ListedRun = z.union([
  z.custom<Run>((value) => {
    const run = value as Run | null;
    return run?.version === 1 && run.pane === "closed" && hasEnded(run) && FIELDS.every((field) => field in run);
  }),
  Run,
]);

/** Runs that can no longer change, by file. A long-lived watcher would otherwise read them all at every change. */
const finalRuns = new Map<string, Run>();

// ISO times sort as plain text, and `localeCompare` is slow to start.
const oldestFirst = (a: Run, b: Run) => Number(a.createdAt > b.createdAt) - Number(a.createdAt < b.createdAt);

/** A run's id is its name, a dash and a time. */
const nameIn = (id: string) => id.slice(0, id.lastIndexOf("-"));

/** Oldest first. Given a name or an id, it reads only the runs that could have that name, or the name in that id. */
export function readGroup(home: string, group: string, nameOrId?: string): Run[] {
  const parent = join(groupFolder(home, group), "runs");
  const names = nameOrId === undefined ? undefined : [nameOrId, nameIn(nameOrId)];
  const ids = namesIn(parent).filter((id) => names?.includes(nameIn(id)) ?? true);
  const runs = ids.flatMap((id) => {
    // `join` would take as long as the reading.
    const file = `${parent}/${id}/status.json`;
    const run = finalRuns.get(file) ?? readJsonOrSkip(file, names ? Run : ListedRun);
    if (run?.followedBy || (run?.endedAt && run.pane === "closed")) finalRuns.set(file, run);
    return run ?? [];
  });
  const successors = new Map(runs.map((run) => [run.follows, run.id]));
  for (const run of runs) run.followedBy = successors.get(run.id) ?? null;
  return runs.sort(oldestFirst);
}

/** The runs of every group, oldest first. */
export function everyRun(home: string, nameOrId?: string): Run[] {
  const runs = allGroups(home).flatMap((group) => readGroup(home, group, nameOrId));
  return runs.sort(oldestFirst);
}

/** Applies an event and stores the result. Only the run's creator, or whoever has its supervisor's lock, may call it. */
export function recordEvent(home: string, before: Run, event: RunEvent): Run {
  const at = new Date().toISOString();
  const run = applyEvent(before, event, at);
  if (run === before) return run;
  if (event.type !== "progress") appendEvent(run.folder, { sequence: run.sequence, at, ...event, runState: run.state });
  const mailbox = new Mailbox(home, run.parent);
  // A block that has been answered is no longer worth waking the parent for.
  if (before.attention && run.attention !== before.attention && before.state !== "stalled") {
    mailbox.acknowledge(({ about, kind }) => about === run.id && kind === "blocked");
  }
  // The notice goes first: whoever sees the new state can then acknowledge it, and a crash in between loses nothing.
  const notice = noticeOf(before, run);
  if (notice) mailbox.post(notice);
  writeJson(join(run.folder, "status.json"), run);
  notifyGroup(home, run.parent.group);
  return run;
}
