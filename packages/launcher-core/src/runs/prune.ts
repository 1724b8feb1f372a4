// Deletes the folders of children that ended long ago and have left nothing that anyone still needs.
import { existsSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { DAY_MS } from "@shepherd/base/duration";
import { ifPresent } from "@shepherd/system/files";
import { withLock } from "@shepherd/system/lock";
import * as z from "zod";
import type { Run } from "../records/run.ts";
import { isAncestor, isLive } from "../rules/groups.ts";
import { admissionLock, allGroups, flowsFolder } from "../store/groups.ts";
import { readJson } from "../store/json.ts";
import { Mailbox } from "../store/mailbox.ts";
import { readGroup } from "../store/runs.ts";

const Retention = z.object({ retentionDays: z.number().positive().default(30) });

/** What ended before this time may go. The period is the one for which Shepherd keeps ended agents. */
export function retentionCutoff(home: string): number {
  const { retentionDays } = readJson(join(home, "config.json"), Retention) ?? Retention.parse({});
  return Date.now() - retentionDays * DAY_MS;
}

function isNeeded(home: string, run: Run, cutoff: number): boolean {
  if (isLive(run) || Date.parse(run.updatedAt) > cutoff) return true;
  // A Pi child's log is in its run's folder, and the conversation may have been resumed since.
  const log = run.child?.log?.startsWith(run.folder) ? run.child.log : undefined;
  if (log && (ifPresent(() => statSync(log).mtimeMs) ?? 0) > cutoff) return true;
  const dependents = [run.worktree?.path, run.flow && join(flowsFolder(home), run.flow)];
  return dependents.some((path) => path && existsSync(path)) || new Mailbox(home, run.parent).has(`${run.id}.result`);
}

/** A child's runs go together, and only after those of its descendants, since they show who may do what. */
function expiredIn(home: string, group: string, cutoff: number): Run[] {
  const runs = readGroup(home, group);
  const needed = runs.filter((run) => isNeeded(home, run, cutoff));
  const children = new Set(needed.map(({ childId }) => childId));
  return runs.filter(
    ({ childId }) => !children.has(childId) && !needed.some((run) => isAncestor({ key: childId }, run, runs)),
  );
}

export async function pruneRuns(home: string): Promise<void> {
  const cutoff = retentionCutoff(home);
  for (const group of allGroups(home).filter((group) => expiredIn(home, group, cutoff).length > 0)) {
    // The lock keeps a child from being resumed just as it goes.
    await withLock(admissionLock(home), () => {
      for (const { folder } of expiredIn(home, group, cutoff)) rmSync(folder, { recursive: true, force: true });
    });
  }
}
