// What Gemini CLI's tools do to files and to its to-do list.
import { countChanges, editsOfInput } from "../shared/reduce/edits.ts";
import { fit, isObject } from "../shared/reduce/fields.ts";
import { stepsOf } from "../shared/reduce/plan.ts";
import { type ToolCall, TrackerChange } from "./records.ts";
import type { Gemini } from "./state.ts";

const EDIT_TOOLS = new Set(["replace", "write_file"]);
/** The file that was really changed, since the CLI corrects a path that it can find elsewhere in the project. */
const CHANGED_FILE =
  /^(?:Successfully (?:modified file|created and wrote to new file|overwrote file)|Created new file): (\/.*?)(?: \(\d+ replacements\)| with provided content)?\.(?: |$)/m;
const TRACKED_TASK = /^(?:Created|Updated) task (\w+)/;

/** Takes in a call that has succeeded. */
export function readWork(gemini: Gemini, { id, name, args, resultDisplay }: ToolCall, output: string): void {
  if (resultDisplay?.fileDiff !== undefined || EDIT_TOOLS.has(name)) {
    const [asked] = editsOfInput(args);
    const path = resultDisplay?.filePath ?? CHANGED_FILE.exec(output.slice(0, 5000))?.[1] ?? asked?.path;
    const changes = resultDisplay ? countChanges(resultDisplay.fileDiff) : asked;
    if (path && changes) gemini.edit(id, { ...changes, path });
  } else if (name === "write_todos") {
    gemini.setPlan(stepsOf(isObject(args) && args.todos));
  } else if (name === "tracker_create_task" || name === "tracker_update_task") {
    const [taskId, change] = [TRACKED_TASK.exec(output)?.[1], fit(TrackerChange, args)];
    if (taskId) gemini.putStep(taskId, { text: change?.title, status: change?.status });
  }
}
