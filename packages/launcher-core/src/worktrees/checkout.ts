import { existsSync, realpathSync } from "node:fs";
import { messageOf, ShepherdError } from "@shepherd/base/errors";
import { shellQuote } from "@shepherd/base/shell";
import type { HerdrController } from "@shepherd/herdr/controller";
import { checkoutOf, checkoutsOf, git, gitList } from "@shepherd/system/git";
import type { Worktree } from "../records/run.ts";

const commitOf = (cwd: string, revision: string) =>
  git(cwd, ["rev-parse", "--verify", "--quiet", `${revision}^{commit}`]).catch(() => undefined);

const isDirty = async (path: string) => (await git(path, ["status", "--porcelain", "-unormal"])) !== "";

/** Checks a request for a worktree. The exact commit is fixed now, so that it cannot move before the worktree is made. */
export async function planWorktree(cwd: string, branch: string, base: string | undefined) {
  const refuse = (message: string) => new ShepherdError("invalid_worktree", message);
  const [main, ...linked] = await checkoutsOf(cwd).catch(() => []);
  if (!main) throw refuse(`--worktree needs a git repository, and ${cwd} is not in one.`);
  await git(cwd, ["check-ref-format", `refs/heads/${branch}`]).catch(() => {
    throw refuse(`Git does not allow a branch named ${branch}. Choose another name.`);
  });
  if (main.branch === branch) throw refuse(`${branch} is checked out in ${main.path}. Name a new branch.`);

  const [tip, start] = await Promise.all([commitOf(cwd, `refs/heads/${branch}`), commitOf(cwd, base ?? "HEAD")]);
  if (!start)
    throw refuse(`${base ?? "HEAD"} is not a commit in ${main.path}. Commit first, or give --base one that is.`);
  const joining = linked.some((checkout) => checkout.branch === branch);
  if (tip && base && tip !== start) {
    const based = await git(cwd, ["merge-base", "--is-ancestor", start, tip]).then(
      () => true,
      () => false,
    );
    if (!based || !joining)
      throw refuse(`The branch ${branch} exists and is not at ${base}. Drop --base, or name a new branch.`);
  }
  const worktree: Worktree = {
    repository: main.path,
    branch,
    base: base ? start : (tip ?? start),
    path: null,
    source: checkoutOf(cwd),
  };
  const leftBehind = !tip && (await isDirty(cwd));
  return {
    worktree,
    joining,
    subfolder: await git(cwd, ["rev-parse", "--show-prefix"]),
    warnings: leftBehind ? [`Uncommitted changes in ${cwd} are not in the worktree.`] : [],
  };
}

/** Makes the worktree or joins it. Herdr shows each as a workspace of its own. */
export async function openWorktree(herdr: HerdrController, { repository, branch, base }: Worktree) {
  // The first checkout is the user's own, even if they have since switched it to this branch.
  const existing = (await checkoutsOf(repository)).slice(1).find((checkout) => checkout.branch === branch);
  const { worktree, workspace } = existing
    ? await herdr.call("worktree.open", { cwd: repository, path: existing.path, focus: false })
    : await herdr.call("worktree.create", { cwd: repository, branch, base, focus: false });
  return { path: realpathSync.native(worktree.path), workspaceId: workspace.workspace_id, created: !existing };
}

export function locationOf({ repository, branch, base, path, source }: Worktree): Worktree {
  return { repository, branch, base, path, source };
}

/** A merge takes only commits, so uncommitted work is committed first. The child may have left its branch. */
function mergeCommand(
  { repository, source = repository, branch }: Worktree,
  path: string,
  checkedOut: string,
  dirty: boolean,
) {
  const gitIn = (folder: string) => `git -C ${shellQuote(folder)}`;
  const commit = `${gitIn(path)} add --all && ${gitIn(path)} commit -m ${shellQuote(`Finish ${branch}`)} && `;
  const target = source === path || !existsSync(source) ? repository : source;
  const tip = checkedOut === "HEAD" ? `"$(${gitIn(path)} rev-parse HEAD)"` : shellQuote(checkedOut);
  return `${dirty ? commit : ""}${gitIn(target)} merge ${tip}`;
}

/** The worktree with the commits and changes that it has gained since its base. */
export async function withChanges(known: Worktree): Promise<Worktree> {
  const worktree = { ...locationOf(known), created: known.created };
  const { path, base } = worktree;
  if (!path) return worktree;
  try {
    const [head, checkedOut, log, changed, untracked, unmerged, dirty] = await Promise.all([
      git(path, ["rev-parse", "HEAD"]),
      // This gives `heads/NAME` if a tag has the branch's name, since a merge would otherwise take the tag.
      git(path, ["rev-parse", "--abbrev-ref", "HEAD"]),
      gitList(path, ["log", "-z", "--reverse", "--no-show-signature", "--format=%H %s", `${base}..HEAD`, "--"]),
      gitList(path, ["diff", "-z", "--name-only", "--no-renames", base, "--"]),
      gitList(path, ["ls-files", "-z", "--others", "--exclude-standard"]),
      git(path, ["ls-files", "--unmerged"]),
      isDirty(path),
    ]);
    const commits = log.map((line) => ({ id: line.slice(0, head.length), subject: line.slice(head.length + 1) }));
    const changedFiles = [...new Set([...changed, ...untracked])].sort();
    // With conflicts, the command would commit their markers.
    const merge = (dirty || commits.length > 0) && !unmerged ? mergeCommand(worktree, path, checkedOut, dirty) : null;
    return { ...worktree, head, commits, changedFiles, dirty, merge };
  } catch (error) {
    return { ...worktree, error: messageOf(error) };
  }
}
