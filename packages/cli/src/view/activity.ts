// An agent's plan, background work and conflicts, for its row and for its details.
import { describeConflicts, planProgress, STEP_MARKS } from "@shepherd/base/activity";
import type { Span } from "@shepherd/base/terminal/layout";
import type { Screen } from "@shepherd/base/terminal/screen";
import type { Agent, History } from "@shepherd/protocol/records";
import { ago } from "./words.ts";

export function conflictNote({ history, cwd }: Agent): Span | undefined {
  const words = describeConflicts(history.conflicts, cwd);
  return words ? [`! conflict: ${words}`, "red"] : undefined;
}

/** Agents often leave steps unticked, so a plan is worth a line only in the middle of a turn. */
export function planNote({ history: { plan, turn }, state }: Agent): Span | undefined {
  const progress = planProgress(plan);
  const isUnderway = state !== "ended" && (state === "working" || turn === "working" || turn === "waiting");
  return progress?.step && isUnderway ? [`${progress.count} ${progress.step}`, "cyan"] : undefined;
}

export function conflictsText({ history, cwd }: Agent): string {
  return history.conflicts.map((conflict) => describeConflicts([conflict], cwd)).join("\n");
}

export function planText({ plan }: History): string | undefined {
  const steps = plan.map(({ text, status }) => `\n${STEP_MARKS[status]} ${text}`);
  return plan[0] && `${planProgress(plan)?.count}${steps.join("")}`;
}

export function backgroundText({ background }: History, screen: Screen): string {
  const lines = background.flatMap(({ kind, description, conversationId, activity, updatedAt }) => [
    `${kind}: ${description}`,
    activity && `  ▸ ${activity}`,
    conversationId && `  ${updatedAt ? `${ago(updatedAt, screen)} · ` : ""}shepherd history read ${conversationId}`,
  ]);
  return lines.filter(Boolean).join("\n");
}
