import { fieldsOf, fit, type JsonObject, parseObject } from "../shared/reduce/fields.ts";
import { MAX_DESCRIPTION_CHARS } from "../shared/reduce/tool-input.ts";
import * as records from "./records.ts";
import type { Codex } from "./state.ts";

/** An active goal starts its next step at once, so a longer pause means that it is over. */
const NEXT_STEP_MS = 5000;

/** The person's `/goal` is logged only as this event. */
export function readGoalUpdate(codex: Codex, event: JsonObject): void {
  const { goal, turnId } = fieldsOf(records.GoalUpdate, event);
  if (goal?.status !== "active") {
    endGoal(codex);
    return;
  }
  const { turn } = codex.state;
  const isNew = goal.objective.slice(0, MAX_DESCRIPTION_CHARS) !== codex.own.objective;
  const isByModel = Boolean(turnId) || turn.calls.some(({ name }) => name === "create_goal");
  if (!isByModel && (isNew || !turn.background.some(({ kind }) => kind === "goal"))) {
    // The last goal may have been cleared, which is not logged.
    if (isNew) endGoal(codex);
    codex.prompt(isNew || goal.tokensUsed === 0 ? `/goal ${goal.objective}` : "/goal resume");
  }
  startGoal(codex, goal.objective);
}

/** In some releases, only the result of `create_goal` tells that the model has set a goal. */
export function readGoalOutput(codex: Codex, output: string): void {
  const goal = fit(records.GoalUpdate, parseObject(output))?.goal;
  if (goal?.status === "active") startGoal(codex, goal.objective);
}

export function startGoal(codex: Codex, objective = codex.own.objective): void {
  codex.own.objective = objective.slice(0, MAX_DESCRIPTION_CHARS);
  codex.startTask({ kind: "goal", id: "goal", description: objective, path: null });
}

export function endGoal(codex: Codex): void {
  codex.endTasks(({ kind }) => kind === "goal");
}

/** A goal that is cleared or runs out of budget leaves no record, so each new task shows whether it still runs. */
export function checkGoal(codex: Codex, trigger: string | null | undefined): void {
  const { turn, at } = codex.state;
  if (trigger === "goal") {
    codex.begin();
    startGoal(codex);
  } else if (turn.ending && at - turn.ending.at > NEXT_STEP_MS) {
    endGoal(codex);
  }
}
