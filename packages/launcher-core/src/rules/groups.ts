import { ShepherdError } from "@shepherd/base/errors";
import { hasEnded, type Member, type Run } from "../records/run.ts";

export const isMain = (member: Pick<Member, "key" | "group">) => member.key === member.group;

/** At work, or kept in its pane. */
export const isLive = (run: Run) => !hasEnded(run) || run.pane === "open";

/** Children reach only their own group; mains also reach other mains. */
export function mayReach(from: Pick<Member, "key" | "group">, to: Pick<Member, "key" | "group">): boolean {
  return from.group === to.group || (isMain(from) && isMain(to));
}

/** Tasks and stops are for those above a child: whoever launched it, that one's own parent, and so on. */
export function isAncestor(member: Pick<Member, "key">, run: Run, group: Run[]): boolean {
  const firstRunOf = (key: string) => group.find(({ childId }) => childId === key);
  const { key } = (firstRunOf(run.childId) ?? run).parent;
  const parent = firstRunOf(key);
  return key === member.key || (parent !== undefined && isAncestor(member, parent, group));
}

export interface Licence {
  role: string | null;
  spawn: boolean;
  spawnSelf: boolean;
}

/** `licence` is the caller's own, if it is a child. */
export function checkMayLaunch(depth: number, maxDepth: number, licence: Licence | null, role: string | null): void {
  if (depth >= maxDepth) {
    const advice = "Do the work yourself, or raise limits.depth in launcher.yaml.";
    throw new ShepherdError("too_deep", `This agent is at depth ${depth}, and the limit is ${maxDepth}. ${advice}`);
  }
  if (licence && !licence.spawn) {
    throw new ShepherdError("spawn_denied", `The role ${licence.role} may not launch agents. Do the work yourself.`);
  }
  if (licence && role !== null && licence.role === role && !licence.spawnSelf) {
    throw new ShepherdError("spawn_denied", `A ${role} may not launch another ${role}. Do the work yourself.`);
  }
}

export function checkRoom(group: Run[], maxChildren: number): void {
  const live = group.filter(isLive).length;
  if (live < maxChildren) return;
  const advice = "Wait for one or stop one, or raise limits.children in launcher.yaml.";
  throw new ShepherdError("too_many_children", `This group already has ${live} live children. ${advice}`);
}

/** `stem`, `stem-2`, `stem-3`: the first that is free, and that Herdr accepts as a name. */
export function freeName(stem: string, taken: Set<string | undefined>): string {
  const clean =
    stem
      .toLowerCase()
      .replace(/[^a-z0-9_-]+/g, "-")
      .replace(/^[^a-z]+/, "") || "agent";
  for (let number = 1; ; number++) {
    const suffix = number === 1 ? "" : `-${number}`;
    const name = clean.slice(0, 32 - suffix.length) + suffix;
    if (!taken.has(name) && name !== "parent") return name;
  }
}
