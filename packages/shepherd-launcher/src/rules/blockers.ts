/** What is known of a worktree at one moment. */
export interface WorktreeFacts {
  /** Runs and processes that are using it. */
  holders: string[];
  unsaved: string[];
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
  code: "held" | "unsaved" | "conflicted" | "off_branch" | "nested" | "locked" | "unknown";
  text: string;
}

const some = (items: string[]) =>
  items.slice(0, 5).join(", ") + (items.length > 5 ? ` and ${items.length - 5} more` : "");

/** Why a worktree may not be removed. `preserve` answers unsaved work, and nothing else. */
export function blockersOf(facts: WorktreeFacts, preserve = false): Blocker[] {
  const { holders, unsaved, conflicted, operation, nested, unknown } = facts;
  const all: [Blocker["code"], unknown, string][] = [
    ["held", holders.length, `in use by ${some(holders)}; stop that first`],
    ["unsaved", unsaved.length && !preserve, `unsaved work in ${some(unsaved)}; commit it or use --preserve`],
    ["conflicted", conflicted.length, `conflicts in ${some(conflicted)}; resolve them`],
    ["conflicted", operation, `a ${operation} is under way; finish or abort it`],
    ["off_branch", facts.offBranch, "HEAD is not on its branch; check that branch out"],
    ["nested", nested.length, `other repositories inside it: ${some(nested)}; move them out`],
    ["locked", facts.locked, "it is locked; run `git worktree unlock`"],
    ["unknown", unknown.length, `its state is unknown: ${some(unknown)}`],
  ];
  return all.filter(([, applies]) => applies).map(([code, , text]) => ({ code, text }));
}
