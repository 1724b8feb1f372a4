import { listWorktrees, openContext, removeWorktrees, type WorktreeEntry } from "@shepherd/launcher-core";
import type { Handlers } from "../commands.ts";
import { tableOf } from "../output.ts";
import type { Shell } from "../shell.ts";

function worktreeTable(worktrees: WorktreeEntry[]) {
  if (worktrees.length === 0) return "No worktrees. `shepherd-launch run --worktree BRANCH` makes one.";
  const table = tableOf(worktrees, {
    branch: ({ branch }) => branch,
    runs: ({ runs }) => runs.join(", "),
    commits: ({ commits }) => String(commits?.length ?? "?"),
    files: ({ changedFiles }) => String(changedFiles?.length ?? "?"),
    path: ({ path }) => path,
  });
  const blockers = worktrees.flatMap(({ branch, blockers }) => blockers.map(({ text }) => `${branch}: ${text}`));
  return blockers.length > 0 ? [table, "", "In the way of removal:", ...blockers] : table;
}

export const handlers = (shell: Shell): Handlers => ({
  async "worktree list"(flags) {
    const worktrees = await listWorktrees(await openContext(shell));
    shell.print(flags, { worktrees }, () => worktreeTable(worktrees));
  },

  async "worktree remove"(flags, [target = ""]) {
    const worktrees = await removeWorktrees(await openContext(shell), target, flags);
    shell.print(flags, { removed: worktrees[0] ?? null, worktrees }, () =>
      worktrees.flatMap(({ path, branch, preserved, ignored }) => [
        `Removed ${path}. The branch ${branch} stays.`,
        ...(preserved ? [`Unsaved work is in the commit ${preserved.slice(0, 12)}.`] : []),
        ...(ignored.length > 0 ? [`Ignored files went with it: ${ignored.join(", ")}`] : []),
      ]),
    );
  },
});
