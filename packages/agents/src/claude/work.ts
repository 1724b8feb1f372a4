// What Claude Code's tools do to files and to its to-do list.
import { absolutePath, countChanges, countLines, editsOfInput } from "../shared/reduce/edits.ts";
import { fit, isObject } from "../shared/reduce/fields.ts";
import { stepsOf } from "../shared/reduce/plan.ts";
import { EditResult, TaskChange } from "./records.ts";
import type { Claude } from "./state.ts";

const EDIT_TOOLS = new Set(["Edit", "MultiEdit", "Write", "NotebookEdit"]);
const PLAN_TOOLS = new Set(["TodoWrite", "TaskCreate", "TaskUpdate"]);
const CREATED_TASK = /^Task #(\w+) created/;
const UPDATED_TASK = /^Updated task #/;

/** A call that has succeeded. A subagent's log often lacks the `details` of its results. */
export interface DoneCall {
  id: string;
  name?: string;
  input?: unknown;
  text: string;
  details: unknown;
}

export function statedEdit(details: unknown) {
  return isObject(details) && details.structuredPatch ? fit(EditResult, details) : undefined;
}

/** Whether the call's input tells something that its result does not. */
export function needsInput(name: string, details: unknown): boolean {
  return PLAN_TOOLS.has(name) || (EDIT_TOOLS.has(name) && !statedEdit(details));
}

export function readEdit(claude: Claude, { id, name = "", input, details }: Omit<DoneCall, "text">): void {
  const stated = statedEdit(details);
  const edits = EDIT_TOOLS.has(name) ? editsOfInput(input) : [];
  if (stated) {
    const changes = countChanges(stated.structuredPatch.flatMap(({ lines }) => lines));
    if (stated.type === "create") changes.added = countLines(stated.content ?? "");
    edits.push({ path: stated.filePath, ...changes });
  }
  for (const edit of edits) {
    if (name === "NotebookEdit" && isObject(input) && input.edit_mode === "delete") edit.added = 0;
    if (isObject(details) && typeof details.old_source === "string") edit.removed = countLines(details.old_source);
    // A command can change the folder that relative paths start from.
    claude.edit(id, { ...edit, path: absolutePath(edit.path, claude.own.cwd) });
  }
}

export function readPlan(claude: Claude, { name, input, text, details }: DoneCall): void {
  const result = isObject(details) ? details : {};
  if (name === "TodoWrite") {
    claude.setPlan(stepsOf(isObject(input) && input.todos));
  } else if (name === "TaskList") {
    // Subagents and teammates change the same list, which only this result shows.
    claude.setPlan(stepsOf(result.tasks), { survivesRewind: true });
  } else if (name === "TaskCreate" || name === "TaskUpdate") {
    const change = fit(TaskChange, input);
    const isUpdated = result.success ?? UPDATED_TASK.test(text);
    const id = name === "TaskCreate" ? CREATED_TASK.exec(text)?.[1] : isUpdated && change?.taskId;
    if (id) claude.putStep(String(id), { text: change?.subject, status: change?.status });
  }
}
