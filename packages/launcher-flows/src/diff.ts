import { ShepherdError } from "@shepherd/base/errors";
import { clip } from "@shepherd/base/text";
import { writeAtomic } from "@shepherd/system/files";
import { git } from "@shepherd/system/git";
import { Snapshots } from "@shepherd/system/tree-snapshots";

/** The most of a diff that goes in a prompt. It is put there because running git may need an approval from a person. */
const MOST_CHARS = 60_000;

export async function isInGit(cwd: string): Promise<boolean> {
  return (await git(cwd, ["rev-parse", "--is-inside-work-tree"]).catch(() => "")) === "true";
}

/** Where the present branch left `base`, or else the present commit. Before the first commit, the empty tree. */
export function startingPoint(cwd: string, base: string | undefined): Promise<string> {
  if (base) {
    return git(cwd, ["merge-base", base, "HEAD"]).catch(() => {
      throw new ShepherdError("usage", `${base} is no commit that shares history with HEAD in ${cwd}. Check --base.`);
    });
  }
  return git(cwd, ["rev-parse", "--verify", "HEAD"]).catch(() => git(cwd, ["hash-object", "-t", "tree", "/dev/null"]));
}

/** All that differs from `base`, committed or not, less scratch files and files of secrets. */
export async function diffOf(cwd: string, base: string): Promise<string> {
  const snapshots = await Snapshots.open(cwd);
  try {
    return (await snapshots.changeSince(base))?.patch ?? "";
  } finally {
    snapshots.close();
  }
}

/** A diff for a prompt. One that is too long is cut, and kept whole at `path`. */
export function quoteDiff(diff: string, path: string): string {
  if (!diff) return "(Nothing has changed.)";
  const shown = clip(diff, MOST_CHARS);
  const longestRun = (shown.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 2);
  const fence = "`".repeat(longestRun + 1);
  const block = `${fence}diff\n${shown}\n${fence}`;
  if (shown === diff) return block;
  writeAtomic(path, `${diff}\n`);
  return `${block}\nThat is ${MOST_CHARS} of ${diff.length} characters. Read the rest in ${path}`;
}
