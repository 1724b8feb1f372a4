import { abridged } from "../rules/lists.ts";

/** What is known of a worktree at one moment. */
export interface WorktreeFacts {
  /** Runs and processes that are using it. */
  users: string[];
  /** The launcher did not make it, and a run only joined it. */
  foreign: boolean;
  unsaved: string[];
  /** Ignored files and folders, less those that a tool can make again. */
  ignored: string[];
  conflicted: string[];
  /** A merge, rebase or the like that is under way. */
  operation: string | null;
  /** HEAD is not on the worktree's branch, so removal could strand commits. */
  offBranch: boolean;
  /** Repositories inside it, whose work a commit here would not save. */
  nested: string[];
  locked: boolean;
  /** Whatever could not be found out. */
  unknown: string[];
}

export interface Blocker {
  code: "foreign" | "held" | "unsaved" | "ignored" | "conflicted" | "off_branch" | "nested" | "locked" | "unknown";
  text: string;
}

const some = (items: string[]) => abridged(items, 5).join(", ");

export interface RemovalOptions {
  /** First commit unsaved work to the branch. */
  preserve?: boolean | undefined;
  discardIgnored?: boolean | undefined;
}

/** Why a worktree may not be removed. */
export function blockersOf(facts: WorktreeFacts, { preserve, discardIgnored }: RemovalOptions = {}): Blocker[] {
  const { users, unsaved, ignored, conflicted, operation, nested, unknown } = facts;
  const all: [Blocker["code"], unknown, string][] = [
    ["foreign", facts.foreign, "the launcher did not make it, and so never removes it"],
    ["held", users.length, `in use by ${some(users)}; stop that first`],
    ["unsaved", unsaved.length && !preserve, `unsaved work in ${some(unsaved)}; commit it or use --preserve`],
    [
      "ignored",
      ignored.length && !discardIgnored,
      `ignored files that no commit saves: ${ignored.join(", ")}; move them out, or if the user agrees to lose them use --discard-ignored`,
    ],
    ["conflicted", conflicted.length, `conflicts in ${some(conflicted)}; resolve them`],
    ["conflicted", operation, `a ${operation} is under way; finish or abort it`],
    [
      "off_branch",
      facts.offBranch,
      "HEAD is not on its branch; put any new commits on a branch, then check out its own",
    ],
    ["nested", nested.length, `other repositories inside it: ${some(nested)}; move them out`],
    ["locked", facts.locked, "it is locked; run `git worktree unlock`"],
    ["unknown", unknown.length, `its state is unknown: ${some(unknown)}`],
  ];
  return all.filter(([, applies]) => applies).map(([code, , text]) => ({ code, text }));
}
