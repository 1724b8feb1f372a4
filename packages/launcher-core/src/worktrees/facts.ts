import { existsSync, readlinkSync, statSync } from "node:fs";
import { join } from "node:path";
import { messageOf } from "@shepherd/base/errors";
import { isWithin } from "@shepherd/base/paths";
import type { HerdrPane } from "@shepherd/herdr";
import type { HerdrController } from "@shepherd/herdr/controller";
import { git, gitList } from "@shepherd/system/git";
import { unlessGone } from "../clients/panes.ts";
import { hasEnded, type Run, type Worktree } from "../records/run.ts";
import { namesIn } from "../store/files.ts";
import type { WorktreeFacts } from "./blockers.ts";

const OPERATIONS = {
  MERGE_HEAD: "merge",
  CHERRY_PICK_HEAD: "cherry-pick",
  REVERT_HEAD: "revert",
  BISECT_LOG: "bisect",
  "rebase-merge": "rebase",
  "rebase-apply": "rebase",
};

/** What tools make again by themselves. Any other ignored file may be the only copy of something. */
const CACHE = /(^|\/)(node_modules\/|__pycache__\/|\.DS_Store$)/;

/** Where the system can say: macOS has no cheap way to ask, so there only panes count. */
function processesIn(path: string): number[] {
  const pids = namesIn("/proc").map(Number).filter(Number.isInteger);
  return pids.filter((pid) => {
    try {
      return isWithin(path, readlinkSync(`/proc/${pid}/cwd`));
    } catch {
      return false;
    }
  });
}

/** An idle shell holds nothing. Removal closes the worktree's workspace, so every pane of that counts. */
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
  const strays = users.length > 0 ? [] : processesIn(path).filter((pid) => !accounted.has(pid));
  return { workspace, users: [...users, ...strays.map((pid) => `process ${pid}`)] };
}

async function stateOf(path: string, branch: string, maker: Run) {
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
    ignored: files(status, /^!! /).filter((file) => !isCache(file)),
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

/** `runs` begins with the one that opened it. Whatever cannot be found out is itself a fact, and blocks removal. */
export async function factsOf(
  herdr: HerdrController,
  worktree: Worktree & { path: string },
  locked: boolean,
  runs: [Run, ...Run[]],
) {
  const unknown: string[] = [];
  const noting = (error: unknown) => void unknown.push(messageOf(error));
  // In this order, or our own git commands would be among the processes inside it.
  const use = await usersOf(herdr, worktree.path).catch(noting);
  const state = await stateOf(worktree.path, worktree.branch, runs[0]).catch(noting);
  const working = runs.filter((run) => !hasEnded(run)).map(({ name }) => name);
  const facts: WorktreeFacts = {
    ...{ foreign: false, unsaved: [], ignored: [], conflicted: [], operation: null, offBranch: false, nested: [] },
    ...state,
    holders: [...working, ...(use?.users ?? [])],
    locked,
    unknown: [...unknown, ...(state?.unknown ?? [])],
  };
  return { facts, workspaceId: use?.workspace };
}
