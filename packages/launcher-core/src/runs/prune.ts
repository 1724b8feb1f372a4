// Deletes the folders of children that ended long ago and have left nothing that anyone still needs.
import { existsSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { DAY_MS } from "@shepherd/base/duration";
import { isWithin } from "@shepherd/base/paths";
import { ifPresent, namesIn } from "@shepherd/system/files";
import { withLock } from "@shepherd/system/lock";
import { pidExists } from "@shepherd/system/processes/pid";
import * as z from "zod";
import type { Run } from "../records/run.ts";
import { childAsMember, isAncestor, isLive } from "../rules/groups.ts";
import {
  admissionLock,
  allGroups,
  flowsFolder,
  groupFolder,
  groupsLock,
  keepOpenFolder,
  mainFile,
  readMain,
} from "../store/groups.ts";
import { readJson } from "../store/json.ts";
import { Mailbox } from "../store/mailbox.ts";
import { everyRun, readGroup, runFolder } from "../store/runs.ts";
import { readSpec } from "../store/specs.ts";

const Retention = z.object({ retentionDays: z.number().positive().default(30) });

/** What ended before this time may go. The period is the one for which Shepherd keeps ended agents. */
export function retentionCutoff(home: string): number {
  const { retentionDays } = readJson(join(home, "config.json"), Retention) ?? Retention.parse({});
  return Date.now() - retentionDays * DAY_MS;
}

const changedSince = (path: string, cutoff: number) => (ifPresent(() => statSync(path).mtimeMs) ?? 0) > cutoff;
const remove = (folder: string) => rmSync(folder, { recursive: true, force: true });

function isNeeded(home: string, run: Run, cutoff: number): boolean {
  if (isLive(run) || Date.parse(run.updatedAt) > cutoff) return true;
  // A Pi child's log is in its run's folder, and the conversation may have been resumed since.
  const log = run.child?.log?.startsWith(run.folder) ? run.child.log : undefined;
  if (log && changedSince(log, cutoff)) return true;
  const dependents = [run.worktree?.path, run.flow && join(flowsFolder(home), run.flow)];
  return dependents.some((path) => path && existsSync(path)) || new Mailbox(home, run.parent).has(`${run.id}.result`);
}

/** A child's runs go together, and only after those of its descendants, since they show who may do what. */
function expiredIn(home: string, group: string, cutoff: number, openLogs: string[] = []): Run[] {
  const runs = readGroup(home, group);
  const holdsOpenLog = ({ folder }: Run) => openLogs.some((log) => isWithin(folder, log));
  const needed = runs.filter((run) => isNeeded(home, run, cutoff) || holdsOpenLog(run));
  const children = new Set(needed.map(({ childId }) => childId));
  return runs.filter(
    ({ childId }) => !children.has(childId) && !needed.some((run) => isAncestor({ key: childId }, run, runs)),
  );
}

/** An empty group stays while its main's shell runs, because a Pi there watches that very folder for results. */
function isAbandoned(home: string, group: string, cutoff: number): boolean {
  const [runs, notices] = [join(groupFolder(home, group), "runs"), join(groupFolder(home, group), "notices")];
  const isEmpty =
    namesIn(runs).length === 0 && namesIn(notices).every((key) => namesIn(join(notices, key)).length === 0);
  const shell = isEmpty && !changedSince(mainFile(home, group), cutoff) && readMain(home, group)?.pane.shellPid;
  return shell ? !pidExists(shell) : false;
}

export async function pruneRuns(home: string): Promise<void> {
  const cutoff = retentionCutoff(home);
  for (const group of allGroups(home).filter((group) => expiredIn(home, group, cutoff).length > 0)) {
    // The lock keeps a child from being resumed just as it goes.
    await withLock(admissionLock(home), () => {
      const openLogs = everyRun(home).flatMap((run) => (isLive(run) && readSpec(run).resume?.log) || []);
      for (const run of expiredIn(home, group, cutoff, openLogs)) {
        // In a home that was copied, `run.folder` still names the original.
        remove(runFolder(home, group, run.id));
        remove(keepOpenFolder(home, childAsMember(run)));
      }
    });
  }
  for (const group of allGroups(home).filter((group) => isAbandoned(home, group, cutoff))) {
    await withLock(groupsLock(home), () => isAbandoned(home, group, cutoff) && remove(groupFolder(home, group)));
  }
}
