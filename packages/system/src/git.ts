import { execFile, spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { ShepherdError } from "@shepherd/base/errors";
import { realPath } from "./files.ts";

const MAX_OUTPUT_BYTES = 256 * 1024 * 1024;

export interface GitOptions {
  /** Added to the process's own variables. */
  env?: Record<string, string> | undefined;
  input?: string | undefined;
  signal?: AbortSignal | undefined;
}

function environment(more?: Record<string, string>) {
  // A caller inside a git hook has variables that would point git at another checkout.
  const { GIT_DIR, GIT_WORK_TREE, GIT_INDEX_FILE, ...env } = process.env;
  return { ...env, GIT_OPTIONAL_LOCKS: "0", ...more };
}

/** Whether git tracks a file, and if so whether it could restore it as it is now. */
export function trackingOf(path: string): "untracked" | "unchanged" | "changed" {
  const args = ["--literal-pathspecs", "ls-files", "-z", "-v", "--cached", "--modified", "--", basename(path)];
  const { stdout } = spawnSync("git", args, { cwd: dirname(path), env: environment(), encoding: "utf8" });
  if (!stdout) return "untracked";
  return stdout === `H ${basename(path)}\0` ? "unchanged" : "changed";
}

/** What git printed, less its last newline. */
export function git(cwd: string, args: string[], { env, input, signal }: GitOptions = {}): Promise<string> {
  const options = { env: environment(env), signal, maxBuffer: MAX_OUTPUT_BYTES };
  return new Promise((resolve, reject) => {
    execFile("git", ["-C", cwd, ...args], options, (error, stdout, stderr) => {
      if (!error) return resolve(stdout.replace(/\n$/, ""));
      reject(new ShepherdError("git_failed", `git ${args[0]} failed in ${cwd}: ${stderr.trim() || error.message}`));
    })
      .stdin?.on("error", () => {})
      .end(input);
  });
}

export function nulSeparated(listing: string): string[] {
  return listing.split("\0").filter(Boolean);
}

/** For commands that end each item with NUL. */
export async function gitList(cwd: string, args: string[], options?: GitOptions): Promise<string[]> {
  return nulSeparated(await git(cwd, args, options));
}

/** The top of the checkout that contains `cwd`, or outside git `cwd` itself. */
export function checkoutOf(cwd: string): string {
  for (let folder = cwd; folder !== dirname(folder); folder = dirname(folder)) {
    if (existsSync(join(folder, ".git"))) return folder;
  }
  return cwd;
}

/** The repository of the linked worktree at `root`, if that repository really lists it. Otherwise `root` itself. */
export function repositoryOf(root: string): string {
  try {
    const marker = join(root, ".git");
    const link = resolve(root, readFileSync(marker, "utf8").replace("gitdir:", "").trim());
    const listed = realPath(resolve(link, readFileSync(join(link, "gitdir"), "utf8").trim())) === marker;
    return (listed && /^(.*)\/\.git\/worktrees\/[^/]+$/.exec(realPath(link))?.[1]) || root;
  } catch {
    return root;
  }
}

/** The branch that is checked out at `folder`, or null outside git and on a detached head. It starts no process. */
export async function branchAt(folder: string): Promise<string | null> {
  const read = (path: string) => readFile(path, "utf8").catch(() => "");
  const dotGit = join(folder, ".git");
  // In a linked worktree or a submodule, `.git` is a file that names the real folder.
  const linked = /^gitdir: (.+)/.exec(await read(dotGit))?.[1];
  const head = await read(join(linked ? resolve(folder, linked) : dotGit, "HEAD"));
  if (!head) return folder === dirname(folder) ? null : branchAt(dirname(folder));
  // A repository that keeps its refs in tables has the placeholder `.invalid` here.
  return /^ref: refs\/heads\/([^.].*)/.exec(head)?.[1] ?? null;
}

/** Every checkout of the repository that contains `cwd`: its own first, then its linked worktrees. */
export async function checkoutsOf(cwd: string): Promise<{ path: string; branch: string | null; locked: boolean }[]> {
  const listing = await git(cwd, ["worktree", "list", "--porcelain"]);
  return listing.split("\n\n").map((entry) => ({
    path: /^worktree (.*)$/m.exec(entry)?.[1] ?? "",
    branch: /^branch refs\/heads\/(.*)$/m.exec(entry)?.[1] ?? null,
    locked: /^locked/m.test(entry),
  }));
}
