// What OpenCode's tools do to files and to its to-do list, and how its subagents report.
import { type Delegated, launchReceipt, subagentReport } from "../shared/reduce/delegation.ts";
import { editsOfInput, movedEdit } from "../shared/reduce/edits.ts";
import { isObject } from "../shared/reduce/fields.ts";
import { stepsOf } from "../shared/reduce/plan.ts";
import type { Part } from "./records.ts";
import type { OpenCode } from "./state.ts";

const EDIT_TOOLS = new Set<unknown>(["edit", "multiedit", "write", "patch", "apply_patch"]);
const SUBAGENT_TOOLS = new Set<unknown>(["task", "subagent"]);
/** Each release has wrapped a report in its own way. */
const REPORT_START = /^(?:task_id: .*\n+|<(?:task|subagent) .*>\n)?(?:<task_result>\n?)?/;
const REPORT_END = /(?:\n?<\/task_result>)?(?:\n<\/(?:task|subagent)>|\n+<task_metadata>\n.*\n<\/task_metadata>)?\s*$/;
const END_CHARS = 200;
const SESSION_ID = /\bses_\w{1,64}/;

/** Takes in a call that has succeeded. */
export function readWork(oc: OpenCode, { id, tool, state }: Part): void {
  const { files, filediff } = state?.metadata ?? {};
  const stated = (files ?? [filediff]).flatMap((diff) => {
    const path = diff?.filePath ?? diff?.file;
    return path ? movedEdit(path, diff?.movePath, { added: diff?.additions ?? 0, removed: diff?.deletions ?? 0 }) : [];
  });
  const edits = stated.length === 0 && EDIT_TOOLS.has(tool) ? editsOfInput(state?.input) : stated;
  for (const edit of edits) oc.edit(id, edit);
  if (tool === "todowrite") oc.setPlan(stepsOf(isObject(state?.input) && state.input.todos));
}

export function delegatedBy({ tool, state }: Part): Delegated | undefined {
  if (!SUBAGENT_TOOLS.has(tool) || !isObject(state?.input)) return undefined;
  return { description: state.input.description, prompt: state.input.prompt };
}

/** A subagent's report without its wrapping. */
export function unwrapReport(output: string, id?: string | null): string {
  const start = REPORT_START.exec(output)?.[0] ?? "";
  const end = REPORT_END.exec(output.slice(start.length).slice(-END_CHARS))?.[0] ?? "";
  return subagentReport(
    output.slice(start.length, output.length - end.length),
    id ?? SESSION_ID.exec(start + end)?.[0],
  );
}

/** Undefined for a call of any other tool, and for one that failed. */
export function subagentResult({ tool, state, task }: Part): string | undefined {
  if (!SUBAGENT_TOOLS.has(tool) || state?.status !== "completed") return undefined;
  return task?.isRunning ? launchReceipt(task.id) : unwrapReport(state.output ?? "", task?.id);
}
