import { ShepherdError } from "@shepherd/base/errors";
import { HerdrController } from "@shepherd/herdr/controller";
import { checkoutsOf, git } from "@shepherd/system/git";
import { withLock } from "@shepherd/system/lock";
import { findPane } from "../clients/panes.ts";
import type { Member, Run, Worktree } from "../records/run.ts";
import { isAncestor, isMain } from "../rules/groups.ts";
import { lockFolder } from "../store/groups.ts";
import { everyRun } from "../store/runs.ts";
import { type Blocker, blockersOf, type RemovalOptions } from "../worktrees/blockers.ts";
import { withChanges } from "../worktrees/checkout.ts";
import { factsOf } from "../worktrees/facts.ts";
import type { Context } from "./context.ts";
import { afterCleanup } from "./watch.ts";

export interface WorktreeEntry extends Worktree {
  runs: string[];
  parent: string;
  blockers: Blocker[];
  ignored: string[];
}

interface KnownWorktree {
  worktree: Worktree & { path: string };
  locked: boolean;
  /** The first is the one that made it, if the launcher did. */
  runs: [Run, ...Run[]];
}

/** The runs that have used a branch's present worktree, oldest first. */
export function runsOn(home: string, { repository, branch }: Pick<Worktree, "repository" | "branch">): Run[] {
  const runs = everyRun(home).filter(
    ({ worktree }) => worktree?.repository === repository && worktree.branch === branch,
  );
  const makerAt = runs.findLastIndex(({ worktree }) => worktree?.created);
  return runs.slice(Math.max(0, makerAt));
}

async function knownWorktrees({ home, self }: Context): Promise<KnownWorktree[]> {
  const visible = everyRun(home).filter((run) => isMain(self) || run.parent.group === self.group);
  const known: KnownWorktree[] = [];
  for (const repository of new Set(visible.flatMap(({ worktree }) => worktree?.repository ?? []))) {
    for (const { path, locked } of await checkoutsOf(repository).catch(() => [])) {
      const latest = visible.findLast(({ worktree }) => worktree?.path === path)?.worktree;
      const [first, ...rest] = latest ? runsOn(home, latest) : [];
      if (first?.worktree) known.push({ worktree: { ...first.worktree, path }, locked, runs: [first, ...rest] });
    }
  }
  return known;
}

async function inspect(context: Context, { worktree, locked, runs }: KnownWorktree, options?: RemovalOptions) {
  const [first, ...rest] = runs;
  const current = await Promise.all([afterCleanup(context, first), ...rest.map((run) => afterCleanup(context, run))]);
  const { facts, workspaceId } = await factsOf(context.herdr, worktree, locked, current);
  const names = [...new Set(runs.map(({ name }) => name))];
  const about = {
    runs: names,
    parent: first.parent.name,
    blockers: blockersOf(facts, options),
    ignored: facts.ignored,
  };
  const entry: WorktreeEntry = { ...(await withChanges(worktree)), ...about };
  return { entry, unsaved: facts.unsaved.length > 0, workspaceId };
}

export async function listWorktrees(context: Context): Promise<WorktreeEntry[]> {
  const entries: WorktreeEntry[] = [];
  for (const known of await knownWorktrees(context)) entries.push((await inspect(context, known)).entry);
  return entries;
}

/** Only the parent may remove a worktree. Once its pane has gone, its ancestors and any main may, or nobody could. */
async function assertOwner(context: Context, run: Run): Promise<void> {
  const { self, home } = context;
  const owner: Member = run.parent;
  if (owner.key === self.key) return;
  const present = await findPane(new HerdrController(owner.socketPath), owner.pane).catch(() => undefined);
  if (!present && (isMain(self) || isAncestor(self, run, everyRun(home)))) return;
  throw new ShepherdError("not_parent", `Only ${owner.name}, which made this worktree, may remove it. Ask it to.`);
}

/** One worktree by its branch, path or run, or those that a flow made by its id. */
async function findWorktrees(context: Context, target: string): Promise<KnownWorktree[]> {
  const all = await knownWorktrees(context);
  const ofFlow = all.filter(({ runs: [first] }) => first.flow === target && first.worktree?.created);
  if (ofFlow.length > 0) return ofFlow;
  const named = all.filter(
    ({ worktree, runs }) =>
      [worktree.branch, worktree.path].includes(target) || runs.some(({ name }) => name === target),
  );
  const own = named.filter(({ runs }) => runs[0].parent.key === context.self.key);
  const [known, other] = own.length > 0 ? own : named;
  if (!known) {
    throw new ShepherdError(
      "worktree_not_found",
      `The launcher has no worktree ${target}. See \`shepherd-launch worktree list\`.`,
    );
  }
  if (other) {
    throw new ShepherdError(
      "ambiguous_target",
      `${target} could be ${known.worktree.path} or ${other.worktree.path}. Give the path.`,
    );
  }
  return [known];
}

/** What is staged gets a commit of its own, since the files may have changed again since. */
async function commitUnsaved(path: string): Promise<void> {
  const commit = (what: string) =>
    git(path, ["commit", "--no-verify", "--allow-empty", "-m", `WIP: ${what} before its worktree was removed`]);
  if (await git(path, ["diff", "--cached", "--name-only"])) await commit("staged");
  await git(path, ["add", "--all"]);
  await commit("preserved");
}

/** Removes what `target` names if nothing in any of it would be lost. It never forces, and the branches stay. */
export async function removeWorktrees(context: Context, target: string, options: RemovalOptions & { except?: string }) {
  if (options.discardIgnored && !isMain(context.self)) {
    throw new ShepherdError("not_user", "Only the user may discard ignored files. Leave the worktree, and say so.");
  }
  // The lock keeps a new child from joining between the inspection and the removal.
  return withLock(lockFolder(context.home, "worktrees"), async () => {
    const named = await findWorktrees(context, target);
    const chosen = named.filter(({ worktree }) => worktree.branch !== options.except);
    if (options.except && chosen.length === named.length) {
      const branches = named.map(({ worktree }) => worktree.branch).join(", ");
      throw new ShepherdError("usage", `${options.except} is not one of ${branches}. Check --except.`);
    }
    for (const { runs } of chosen) await assertOwner(context, runs[0]);
    const inspected = [];
    for (const known of chosen) inspected.push({ ...known, ...(await inspect(context, known, options)) });
    const refusals = inspected.flatMap(({ entry: { branch, blockers } }) =>
      blockers.length > 0
        ? [`The worktree of ${branch} was not removed:`, ...blockers.map(({ text }) => `- ${text}`)]
        : [],
    );
    if (refusals.length > 0) throw new ShepherdError("worktree_blocked", refusals.join("\n"));

    const removed = [];
    for (const { worktree, entry, unsaved, workspaceId } of inspected) {
      if (unsaved) await commitUnsaved(worktree.path);
      const last = await withChanges(worktree);
      if (workspaceId) await context.herdr.call("worktree.remove", { workspace_id: workspaceId });
      else await git(worktree.repository, ["worktree", "remove", worktree.path]);
      removed.push({ ...entry, ...last, preserved: unsaved ? (last.head ?? null) : null });
    }
    return removed;
  });
}
