import { existsSync, lstatSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { messageOf } from "@shepherd/base/errors";
import { isWithin } from "@shepherd/base/paths";
import type { HerdrPane } from "@shepherd/herdr";
import type { HerdrController } from "@shepherd/herdr/controller";
import { isFile, realPath } from "@shepherd/system/files";
import { git, gitList } from "@shepherd/system/git";
import { processesWorkingIn } from "@shepherd/system/processes";
import { unlessGone } from "../clients/panes.ts";
import { hasEnded, type Run, type Worktree } from "../records/run.ts";
import type { WorktreeFacts } from "./blockers.ts";

const OPERATIONS = {
  MERGE_HEAD: "merge",
  CHERRY_PICK_HEAD: "cherry-pick",
  REVERT_HEAD: "revert",
  BISECT_LOG: "bisect",
  "rebase-merge": "rebase",
  "rebase-apply": "rebase",
};

/** Caches, which tools make again by themselves. Any other ignored file may be the only copy of something. */
const CACHE = /(^|\/)(node_modules\/|__pycache__\/|\.DS_Store$)/;

/** Whether removing a file loses nothing, as with a link, or a `.env` that a set-up copied from the repository. */
function isCopy(path: string, original: string): boolean {
  const stats = lstatSync(path);
  if (!stats.isFile() || !isFile(original) || realPath(original) === path) return stats.isSymbolicLink();
  return stats.size === statSync(original).size && readFileSync(path).equals(readFileSync(original));
}

/** Who is using the worktree, idle shells aside. Removal closes its workspace, so every pane there counts. */
async function usersOf(herdr: HerdrController, path: string) {
  const { panes, workspaces } = await herdr.snapshot();
  const workspace = workspaces.find(({ worktree }) => worktree?.checkout_path === path)?.workspace_id;
  const concerns = (pane: HerdrPane) =>
    pane.workspace_id === workspace || isWithin(path, pane.cwd) || isWithin(path, pane.foreground_cwd);
  const users: string[] = [];
  const accounted = new Set<number | undefined>();
  for (const { pane_id, agent } of panes.filter(concerns)) {
    const info = await unlessGone(herdr.call("pane.process_info", { pane_id }));
    const job = info?.foreground_processes.find(({ pid }) => pid !== info.shell_pid);
    if (agent || job) users.push(`${agent ?? job?.name} in pane ${pane_id}`);
    accounted.add(info?.shell_pid);
  }
  const others = users.length > 0 ? [] : processesWorkingIn(path).filter((pid) => !accounted.has(pid));
  return { workspace, users: [...users, ...others.map((pid) => `process ${pid}`)] };
}

async function stateOf({ path, branch, repository }: Worktree & { path: string }, maker: Run) {
  const [status, gitFolder, head, index, ignoredFiles] = await Promise.all([
    gitList(path, ["status", "--porcelain", "-z", "--no-renames", "-unormal", "--ignored", "--ignore-submodules=none"]),
    git(path, ["rev-parse", "--absolute-git-dir"]),
    git(path, ["rev-parse", "--symbolic-full-name", "HEAD"]),
    gitList(path, ["ls-files", "-z", "-v", "--cached", "--others", "--exclude-standard"]),
    gitList(path, ["ls-files", "-z", "--others", "--ignored", "--exclude-standard"]),
  ]);
  const files = (lines: string[], mark: RegExp) =>
    lines.filter((line) => mark.test(line)).map((line) => line.replace(mark, ""));
  // Git does not look at files marked assume-unchanged or skip-worktree, so it cannot say that they are saved.
  const unwatched = files(index, /^[a-zS] /).filter((file) => existsSync(join(path, file)));
  const isCache = (file: string) => CACHE.test(file) || existsSync(join(path, file, "CACHEDIR.TAG"));
  // Git writes this file once. If it is newer than the run, someone has since made another worktree in the same place.
  const madeAt = statSync(join(gitFolder, "commondir")).mtimeMs;
  return {
    foreign: !maker.worktree?.created || madeAt > Date.parse(maker.endedAt ?? new Date().toISOString()),
    ignored: files(status, /^!! /).filter(
      (file) => !isCache(file) && !isCopy(join(path, file), join(repository, file)),
    ),
    unsaved: files(status, /^[^!]. /),
    conflicted: files(status, /^(?:U.|.U|AA|DD) /),
    operation: Object.entries(OPERATIONS).find(([file]) => existsSync(join(gitFolder, file)))?.[1] ?? null,
    offBranch: head !== `refs/heads/${branch}`,
    // Git lists a repository as a folder, and everything else file by file.
    nested: [...files(index, /^. /), ...ignoredFiles.filter((file) => file.endsWith("/"))].filter((file) =>
      existsSync(join(path, file, ".git")),
    ),
    unknown: unwatched.map((file) => `git is told not to watch ${file}`),
  };
}

/** `runs` begins with the one that opened it. Whatever cannot be found out is noted as unknown, which blocks removal. */
export async function factsOf(
  herdr: HerdrController,
  worktree: Worktree & { path: string },
  locked: boolean,
  runs: [Run, ...Run[]],
) {
  const unknown: string[] = [];
  const noteUnknown = (error: unknown) => void unknown.push(messageOf(error));
  // Users are looked for first, or our own git commands would be among the processes inside it.
  const use = await usersOf(herdr, worktree.path).catch(noteUnknown);
  const state = await stateOf(worktree, runs[0]).catch(noteUnknown);
  const working = runs.filter((run) => !hasEnded(run)).map(({ name }) => name);
  const facts: WorktreeFacts = {
    ...{ foreign: false, unsaved: [], ignored: [], conflicted: [], operation: null, offBranch: false, nested: [] },
    ...state,
    users: [...working, ...(use?.users ?? [])],
    locked,
    unknown: [...unknown, ...(state?.unknown ?? [])],
  };
  return { facts, workspaceId: use?.workspace };
}
