import { ShepherdError } from "@shepherd/base/errors";
import { hasEnded, type Member, type Run } from "../records/run.ts";

export const isMain = (member: Pick<Member, "key" | "group">) => member.key === member.group;

/** Whether the run is at work, or has ended with its child kept in its pane. */
export const isLive = (run: Run) => !hasEnded(run) || run.pane === "open";

/** Whether `member` launched the run's child, directly or not. Only such a member may give it a task or stop it. */
export function isAncestor(member: Pick<Member, "key">, run: Run, group: Run[]): boolean {
  const firstRunOf = (key: string) => group.find(({ childId }) => childId === key);
  const { key } = (firstRunOf(run.childId) ?? run).parent;
  const parent = firstRunOf(key);
  return key === member.key || (parent !== undefined && isAncestor(member, parent, group));
}

export function assertRoom(group: Run[], maxChildren: number): void {
  const live = group.filter(isLive).length;
  if (live < maxChildren) return;
  const advice = "Wait for one or stop one, or raise limits.children in launcher.yaml.";
  throw new ShepherdError("too_many_children", `This group already has ${live} live children. ${advice}`);
}

/** The first of `stem`, `stem-2`, `stem-3` and so on that is free, in a form that Herdr accepts as a name. */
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

/** A run's child, as the member of its group that calls the launcher and gets notices. */
export const childAsMember = (run: Run) => ({ group: run.parent.group, key: run.childId });
