// How each agent's own tools edit a file and keep a to-do list.
import type { Tool } from "./writer.ts";

export interface Replacement {
  path: string;
  oldText: string;
  newText: string;
}

export interface Step {
  text: string;
  status: "pending" | "in_progress" | "completed";
}

type Use = Tool & { output: string };

interface WorkTools {
  edit(replacement: Replacement): Use;
  /** Absent where the agent has no such tool. */
  plan?(steps: Step[]): Use;
}

const listOf = (steps: Step[], field: string) => steps.map(({ text, status }) => ({ [field]: text, status }));
const signed = (sign: string, text: string) => text.replace(/^/gm, sign);

const opencode: WorkTools = {
  edit: ({ path, oldText, newText }) => ({
    name: "edit",
    input: { filePath: path, oldString: oldText, newString: newText },
    output: "Edit applied successfully.",
  }),
  plan: (steps) => ({ name: "todowrite", input: { todos: listOf(steps, "content") }, output: `${steps.length} todos` }),
};

/** By log format. */
export const WORK_TOOLS: Record<string, WorkTools> = {
  claude: {
    edit: ({ path, oldText, newText }) => ({
      name: "Edit",
      input: { file_path: path, old_string: oldText, new_string: newText },
      output: `The file ${path} has been updated successfully.`,
    }),
    plan: (steps) => ({ name: "TodoWrite", input: { todos: listOf(steps, "content") }, output: "Todos modified" }),
  },
  codex: {
    edit: ({ path, oldText, newText }) => ({
      name: "apply_patch",
      input: {
        input: `*** Begin Patch\n*** Update File: ${path}\n@@\n${signed("-", oldText)}\n${signed("+", newText)}\n*** End Patch`,
      },
      output: `Success. Updated the following files:\nM ${path}\n`,
    }),
    plan: (steps) => ({ name: "update_plan", input: { plan: listOf(steps, "step") }, output: "Plan updated" }),
  },
  gemini: {
    edit: ({ path, oldText, newText }) => ({
      name: "replace",
      input: { file_path: path, old_string: oldText, new_string: newText },
      output: `Successfully modified file: ${path} (1 replacements).`,
    }),
    plan: (steps) => ({ name: "write_todos", input: { todos: listOf(steps, "description") }, output: "Updated" }),
  },
  opencode,
  "opencode-2": opencode,
  pi: {
    edit: ({ path, oldText, newText }) => ({
      name: "edit",
      input: { path, edits: [{ oldText, newText }] },
      output: `Successfully replaced 1 block(s) in ${path}.`,
    }),
  },
};
