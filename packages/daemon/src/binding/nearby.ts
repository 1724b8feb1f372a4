import { readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { type FileCache, realFolder } from "@shepherd/agents/shared/locate/index";
import { isWithin } from "@shepherd/base/paths";

/** A linked worktree's `.git` is a file that points into the main repository. */
function mainRepository(path: string): string | null {
  const target = readFileSync(path, "utf8").match(/^gitdir: (.+)\/worktrees\/[^/\n]+\s*$/m)?.[1];
  return target === undefined ? null : realFolder(resolve(dirname(path), target));
}

function repositoryOf(folder: string, cache: FileCache): string | null {
  const marker = join(folder, ".git");
  const stats = cache.stat(marker);
  if (stats) return (stats.isFile() && cache.read(marker, mainRepository)) || marker;
  return dirname(folder) === folder ? null : repositoryOf(dirname(folder), cache);
}

/** Whether an agent could have got from its session's folder to the pane's, by `cd` or through a worktree. */
export function isNearby(sessionFolder: string, paneFolder: string, cache: FileCache): boolean {
  if (isWithin(sessionFolder, paneFolder)) return true;
  const repository = repositoryOf(paneFolder, cache);
  return repository !== null && repository === repositoryOf(sessionFolder, cache);
}
