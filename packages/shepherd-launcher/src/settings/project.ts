import { existsSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import * as z from "zod";
import { readJson, realPath, writeJson } from "../store/files.ts";
import { launcherFolder, lockFolder } from "../store/groups.ts";
import { withLock } from "../store/lock.ts";

export interface Project {
  root: string;
  /** Its `.shepherd` folder, which need not exist. */
  folder: string;
  trusted: boolean;
}

const Trust = z.object({ version: z.literal(1), projects: z.array(z.string()) });
const trustFile = (home: string) => join(launcherFolder(home), "trust.json");
const trustedProjects = (home: string) => readJson(trustFile(home), Trust)?.projects ?? [];

/** A linked worktree shares its repository's trust, if that repository really lists it. */
function trustedAs(root: string): string {
  try {
    const marker = join(root, ".git");
    const link = resolve(root, readFileSync(marker, "utf8").replace("gitdir:", "").trim());
    const listed = realPath(resolve(link, readFileSync(join(link, "gitdir"), "utf8").trim())) === marker;
    return (listed && /^(.*)\/\.git\/worktrees\/[^/]+$/.exec(realPath(link))?.[1]) || root;
  } catch {
    return root;
  }
}

/** The nearest folder at or above `cwd` with a `.shepherd` or a `.git`; else `cwd` itself. */
export function projectAt(home: string, userHome: string, cwd: string): Project {
  const isOwn = (folder: string) => folder === realPath(userHome) || join(folder, ".shepherd") === realPath(home);
  const isRoot = (folder: string) =>
    existsSync(join(folder, ".git")) || (!isOwn(folder) && existsSync(join(folder, ".shepherd")));
  let root = realPath(cwd);
  while (!isRoot(root) && root !== dirname(root)) root = dirname(root);
  if (!isRoot(root)) root = realPath(cwd);
  const folder = join(root, ".shepherd");
  return { root, folder, trusted: folder === realPath(home) || trustedProjects(home).includes(trustedAs(root)) };
}

export function setTrust(home: string, project: Project, trusted: boolean): Promise<void> {
  return withLock(lockFolder(home, "trust"), () => {
    const root = trustedAs(project.root);
    const others = trustedProjects(home).filter((path) => path !== root);
    writeJson(trustFile(home), { version: 1, projects: trusted ? [...others, root] : others });
  });
}
