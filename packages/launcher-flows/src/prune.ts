import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { readGroup } from "@shepherd/launcher-core";
import { flowsFolder, Mailbox, readJsonOrSkip, retentionCutoff } from "@shepherd/launcher-core/storage";
import { namesIn } from "@shepherd/system/files";
import { withLock } from "@shepherd/system/lock";
import { Flow, groupsOf } from "./records.ts";
import { starterLock, statusFile } from "./store.ts";

/** Deletes the flows that ended long ago, except those with an unread result, an open decision or a worktree. */
export async function pruneFlows(home: string): Promise<void> {
  const cutoff = retentionCutoff(home);
  const hasExpired = (folder: string) => {
    const flow = readJsonOrSkip(statusFile({ folder }), Flow);
    if (!flow?.endedAt || Date.parse(flow.endedAt) > cutoff || flow.state === "needs_decision") return false;
    const isUnread = new Mailbox(home, flow.parent).unread().some(({ about }) => about === flow.id);
    // The runs are asked, because a flow from an earlier release does not list its worktrees.
    const runs = groupsOf(flow).flatMap((group) => readGroup(home, group));
    return !isUnread && !runs.some((run) => run.flow === flow.id && existsSync(run.worktree?.path ?? ""));
  };
  const folders = namesIn(flowsFolder(home)).map((id) => join(flowsFolder(home), id));
  for (const folder of folders.filter(hasExpired)) {
    // The lock keeps it from being resumed meanwhile. With no status it is no flow, so the rest can go afterwards.
    await withLock(starterLock({ folder }), () => hasExpired(folder) && rmSync(statusFile({ folder })));
    if (!existsSync(statusFile({ folder }))) rmSync(folder, { recursive: true, force: true });
  }
}
