// Where an agent's logs may be when the system shows its process but not its variables.
import { basename, dirname, join } from "node:path";
import type { FileCache, ProcessTable } from "@shepherd/agents/shared/locate/index";
import type { Environment } from "@shepherd/base/environment";
import type { ListedProcess } from "./pane-process.ts";

/** Gives each such process the variables of its parent, which is usually the pane's shell. */
export async function withParentVariables(listed: ListedProcess[], table: ProcessTable): Promise<ListedProcess[]> {
  const hidden = listed.flatMap(({ facts }) => (facts?.env === null ? facts.parentPid : []));
  if (hidden.length === 0) return listed;
  const parents = new Map((await table.inspect([...new Set(hidden)])).map(({ pid, env }) => [pid, env]));
  const parentEnvOf = (pid: number): Environment => parents.get(pid) ?? {};
  return listed.map((each) =>
    each.facts?.env === null ? { ...each, parentEnv: parentEnvOf(each.facts.parentPid) } : each,
  );
}

/**
 * The folders that are named like other accounts of the one at `root`. For `~/.a/b` these are `~/.a-work`,
 * `~/.a-work/b` and `~/.a/b-work`.
 */
export function rootsNamedLike(root: string, home: string, cache: FileCache): string[] {
  if (!root.startsWith(`${home}/`)) return [];
  const [parent, name] = [dirname(root), basename(root)];
  const siblings = cache
    .names(parent)
    .filter((other) => other.startsWith(name) && /^[-_.]/.test(other.slice(name.length)));
  const above = rootsNamedLike(parent, home, cache).flatMap((other) => [other, join(other, name)]);
  return [...siblings.map((other) => join(parent, other)), ...above].filter((path) => cache.stat(path)?.isDirectory());
}
