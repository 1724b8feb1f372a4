import { ShepherdError } from "@shepherd/base/errors";
import { suggestName } from "@shepherd/base/nearest";
import type { Run } from "../records/run.ts";
import { isMain } from "../rules/groups.ts";
import { everyRun, readGroup } from "../store/runs.ts";
import type { Context } from "./context.ts";

/** The latest run of each child of the group. `history` adds their earlier ones, and `all`, for a main, other groups'. */
export function listRuns({ home, self }: Context, { history = false, all = false } = {}): Run[] {
  const runs = all && isMain(self) ? everyRun(home) : readGroup(home, self.group);
  return history ? runs : runs.filter((run) => !run.followedBy);
}

/**
 * The latest run of that name, preferring the caller's own children, or the run with that id. A person at a shell can
 * give the id of any group's run, or nobody could reach the children of a pane that has closed.
 */
export function runNamed(context: Context, target: string): Run | undefined {
  const { self, home } = context;
  const group = readGroup(home, self.group, target);
  const named = group.filter(({ name }) => name === target);
  const byName = named.findLast(({ parent }) => parent.key === self.key) ?? named.at(-1);
  return byName ?? (isPerson(context) ? everyRun(home, target) : group).find(({ id }) => id === target);
}

export const isPerson = ({ self }: Context) => isMain(self) && self.kind === null;

export function notFoundError(context: Context, target: string, what = "run or agent"): ShepherdError {
  const guess = suggestName(target, [...new Set(listRuns(context).map(({ name }) => name))]);
  const advice = guess ? `Did you mean ${guess}?` : "See `shepherd-launch list`.";
  return new ShepherdError("run_not_found", `No ${what} named ${target} is within reach. ${advice}`);
}

export function findRun(context: Context, target: string): Run {
  const run = runNamed(context, target);
  if (run) return run;
  throw notFoundError(context, target, "run");
}

/** The caller's latest run, if the caller is a child. */
export function ownRun({ home, self }: Context): Run | undefined {
  return readGroup(home, self.group, self.key).findLast(({ childId }) => childId === self.key);
}
