import { ShepherdError } from "@shepherd/base/errors";
import { suggestName } from "@shepherd/base/nearest";
import type { Run } from "../records/run.ts";
import { isMain } from "../rules/groups.ts";
import { allGroups } from "../store/groups.ts";
import { readGroup } from "../store/runs.ts";
import type { Context } from "./context.ts";

/** Of every group, oldest first. */
export function everyRun(home: string): Run[] {
  const runs = allGroups(home).flatMap((group) => readGroup(home, group));
  return runs.sort((a, b) => a.createdAt.localeCompare(b.createdAt));
}

/** The latest run of each child of the group. `history` adds their earlier ones, and `all`, for a main, other groups'. */
export function listRuns({ home, self }: Context, { history = false, all = false } = {}): Run[] {
  const runs = all && isMain(self) ? everyRun(home) : readGroup(home, self.group);
  return history ? runs : runs.filter((run) => !run.followedBy);
}

/**
 * A name means the caller's own child before another's, and the latest of that name. A person at a shell can also give
 * the id of any group's run, or nobody could reach the children of a pane that has closed.
 */
export function runNamed(context: Context, target: string): Run | undefined {
  const { self, home } = context;
  const group = readGroup(home, self.group);
  const named = group.filter(({ name }) => name === target);
  const byName = named.findLast(({ parent }) => parent.key === self.key) ?? named.at(-1);
  return byName ?? (isPerson(context) ? everyRun(home) : group).find(({ id }) => id === target);
}

export const isPerson = ({ self }: Context) => isMain(self) && self.kind === null;

export function notFound(context: Context, target: string, what = "run or agent"): ShepherdError {
  const guess = suggestName(target, [...new Set(listRuns(context).map(({ name }) => name))]);
  const advice = guess ? `Did you mean ${guess}?` : "See `shepherd-launch list`.";
  return new ShepherdError("run_not_found", `No ${what} named ${target} is within reach. ${advice}`);
}

export function findRun(context: Context, target: string): Run {
  const run = runNamed(context, target);
  if (run) return run;
  throw notFound(context, target, "run");
}
