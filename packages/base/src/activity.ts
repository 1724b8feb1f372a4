// An agent's plan and conflicts in a few words, for every view of it.
import { byNeed } from "./agent-state.ts";
import { isWithin } from "./paths.ts";
import { pluralize } from "./quantities.ts";

type Step = { text: string; status: "pending" | "in_progress" | "completed" };
type Conflict = { path: string; agents: { id: string; name: string | null; paneId: string }[] };
type DigestEntry = { agent: Parameters<typeof byNeed>[0]; turns: { at: string }[] };

export const STEP_MARKS = { completed: "✓", in_progress: "▸", pending: "○" };

/** An agent's `conflicts` name this many files at most, since every list carries them. `files` has the rest. */
export const MOST_CONFLICTS = 20;

/** `count` is the completed steps out of all, such as `3/7`. `step` is the one in progress, or else the next. */
export function planProgress(plan: Step[]): { count: string; step: string | null; isFinished: boolean } | null {
  if (plan.length === 0) return null;
  const left = plan.filter(({ status }) => status !== "completed");
  const step = left.find(({ status }) => status === "in_progress") ?? left[0];
  return { count: `${plan.length - left.length}/${plan.length}`, step: step?.text ?? null, isFinished: !step };
}

/** A path below `folder` without that folder, and any other as it is. */
export function relativeTo(folder: string | null | undefined, path: string): string {
  return folder && path !== folder && isWithin(folder, path) ? path.slice(folder.length + 1) : path;
}

/** Such as `src/a.ts is also edited by bob (+2 files)`. */
export function describeConflicts([first, ...others]: Conflict[], cwd: string | null): string | null {
  if (!first) return null;
  const names = first.agents.map(({ name, paneId }) => name ?? paneId).join(", ");
  const count = `${pluralize(others.length, "file")}${others.length + 1 < MOST_CONFLICTS ? "" : " or more"}`;
  const more = others.length > 0 ? ` (+${count})` : "";
  return `${relativeTo(cwd, first.path)} is also edited by ${names}${more}`;
}

/** The order of a digest: by need, and then the latest first. */
export function byDigestOrder(one: DigestEntry, other: DigestEntry): number {
  const latest = ({ turns }: DigestEntry) => Date.parse(turns.at(-1)?.at ?? "") || 0;
  return byNeed(one.agent, other.agent) || latest(other) - latest(one);
}
