import { existsSync, lstatSync } from "node:fs";
import { opendir } from "node:fs/promises";
import { join, relative } from "node:path";
import { ifPresent } from "@shepherd/system/files";
import { git, gitList } from "@shepherd/system/git";
import * as z from "zod";

const MOST_FILES = 100_000;
const STATUS = [
  "status",
  "-z",
  "--no-renames",
  "--untracked-files=all",
  "--ignored=matching",
  "--ignore-submodules=none",
];

/** Enough to tell later which files have changed. No file is read or copied. */
export const FolderState = z.object({
  version: z.literal(1),
  root: z.string(),
  commit: z.string().nullable(),
  /** Each path with its size and time. In git, only the files that differ from the commit are listed. */
  files: z.array(z.tuple([z.string(), z.string()])),
});
export type FolderState = z.infer<typeof FolderState>;
type Files = FolderState["files"];

function stampOf(path: string): string {
  const stats = ifPresent(() => lstatSync(path));
  return stats?.isDirectory() ? "folder" : `${stats?.size} ${stats?.ctimeMs}`;
}

/** An ignored folder is one entry, whatever is in it. */
async function filesInGit(root: string, prefix = ""): Promise<Files> {
  const files: Files[] = [];
  for (const entry of await gitList(join(root, prefix), STATUS)) {
    const [status, path] = [entry.slice(0, 2), join(prefix, entry.slice(3))];
    files.push([[path, `${status} ${stampOf(join(root, path))}`]]);
    if (status !== "!!" && existsSync(join(root, path, ".git"))) files.push(await filesInGit(root, path));
  }
  return files.flat();
}

async function filesOutsideGit(root: string): Promise<Files> {
  const files: Files = [];
  for await (const entry of await opendir(root, { recursive: true })) {
    const path = join(entry.parentPath, entry.name);
    if (!entry.isDirectory()) files.push([relative(root, path), stampOf(path)]);
    if (files.length > MOST_FILES) throw new Error(`${root} is not in git, and holds over ${MOST_FILES} files.`);
  }
  return files;
}

/** The state of the whole checkout that `folder` is in or, outside git, of that folder. */
export async function stateOf(folder: string): Promise<FolderState> {
  const ask = (...args: string[]) => git(folder, ["rev-parse", ...args]).catch(() => null);
  const [root, commit] = await Promise.all([ask("--show-toplevel"), ask("--verify", "HEAD")]);
  return { version: 1, root: root ?? folder, commit, files: await (root ? filesInGit(root) : filesOutsideGit(folder)) };
}

/** The paths that differ, and `HEAD` if that has moved. */
export async function changesBetween(before: FolderState, after: FolderState): Promise<string[]> {
  const [old, now] = [new Map(before.files), new Map(after.files)];
  // Any test or sandbox makes ignored folders, so only the loss of one counts.
  const added = [...now.keys()].filter((path) => now.get(path) !== "!! folder");
  const changed = [...old.keys(), ...added].filter((path) => old.get(path) !== now.get(path));
  if (before.commit === after.commit) return [...new Set(changed)].sort();
  const diff = ["diff", "-z", "--name-only", "--no-renames", `${before.commit}`, `${after.commit}`, "--"];
  // There is nothing to compare with before a first commit.
  const committed = await gitList(after.root, diff).catch(() => []);
  return ["HEAD", ...[...new Set([...changed, ...committed])].sort()];
}
