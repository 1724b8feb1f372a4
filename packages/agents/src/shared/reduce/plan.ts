// An agent's own to-do list, as its tools have left it.

import type { PlanStep } from "../../model.ts";
import { isObject } from "../json.ts";
import { joinLines } from "./join-lines.ts";

const MAX_STEPS = 100;
/** Above what is ever shown, so that a credential is masked before the cut reaches it. */
const MAX_STEP_CHARS = 500;
/** A rewind of more turns with plans than this leaves no plan. */
const MAX_VERSIONS = 4;

const TEXT_FIELDS = ["content", "step", "subject", "title", "description", "text"];
const COMPLETED = /^(?:completed?|done|closed|finished)$/i;
const IN_PROGRESS = /^(?:in[ _-]?progress|active|doing|running)$/i;
const DROPPED = /^(?:cancell?ed|deleted|abandoned|dropped)$/i;

/** The plan as one turn left it. */
export interface PlanVersion {
  /** The latest entry when that turn began, and when the plan was last changed. */
  turn: number;
  seq: number;
  steps: PlanStep[];
  /** The agent keeps this list outside the conversation, so going back does not undo it. */
  survivesRewind: boolean;
}

/** What a call says of one step. The status is in the tool's own words. */
export interface StepChange {
  text?: string | null;
  status?: string | null;
}

function stepOf(text: string, status: string, id?: string): PlanStep[] {
  const words = joinLines(text.slice(0, MAX_STEP_CHARS));
  if (!words || DROPPED.test(status)) return [];
  const known = COMPLETED.test(status) ? "completed" : IN_PROGRESS.test(status) ? "in_progress" : "pending";
  return [{ text: words, status: known, ...(id && { id: id.slice(0, 64) }) }];
}

/** The steps of a whole list as any agent's tool gives it, without those that were cancelled. Undefined if it is no list. */
export function stepsOf(list: unknown): PlanStep[] | undefined {
  if (!Array.isArray(list)) return undefined;
  return list.filter(isObject).flatMap((item) => {
    const text = TEXT_FIELDS.map((field) => item[field]).find((value) => typeof value === "string" && value);
    const id = typeof item.id === "string" || typeof item.id === "number" ? String(item.id) : undefined;
    const status = typeof item.status === "string" ? item.status : item.done === true ? "done" : "";
    return typeof text === "string" ? stepOf(text, status, id) : [];
  });
}

/** The list with one step changed or added. A new step after a finished list begins another list. */
export function withStep(steps: PlanStep[], id: string, { text, status }: StepChange): PlanStep[] {
  if (steps.some((step) => step.id === id)) {
    return steps.flatMap((step) => (step.id === id ? stepOf(text || step.text, status ?? step.status, id) : step));
  }
  const added = stepOf(text ?? "", status ?? "", id);
  const isOver = added.length > 0 && steps.every((step) => step.status === "completed" || !step.id);
  return [...(isOver ? [] : steps), ...added];
}

export function addVersion(versions: PlanVersion[], version: PlanVersion): PlanVersion[] {
  const earlier = version.survivesRewind ? [] : versions.filter(({ turn }) => turn !== version.turn);
  return [...earlier, { ...version, steps: version.steps.slice(-MAX_STEPS) }].slice(-MAX_VERSIONS);
}

/** What is left when the person goes back to the entry `tip`. */
export function versionsAt(versions: PlanVersion[], tip: number): PlanVersion[] {
  return versions.filter(({ seq, survivesRewind }) => survivesRewind || seq <= tip);
}
