// Qwen Code's tool calls, and what they do to files, to its to-do list and in the background.
import { unwrapShell } from "../gemini/shell.ts";
import { launchReceipt } from "../shared/reduce/delegation.ts";
import { countChanges, editsOfInput } from "../shared/reduce/edits.ts";
import { isObject, type JsonObject } from "../shared/reduce/fields.ts";
import { stepsOf } from "../shared/reduce/plan.ts";
import * as records from "./records.ts";
import type { Qwen } from "./state.ts";

const EDIT_TOOLS = new Set<unknown>(["edit", "write_file", "notebook_edit"]);
const SUBAGENT_TOOLS = new Set(["agent", "task"]);
const TASK_ID = /^task_id: ([\w.-]{1,200})/m;

export function openCall(qwen: Qwen, { id, name, args }: NonNullable<records.Part["functionCall"]>): void {
  // The less common tools are called through this one.
  const inner = name === "tool_call" && isObject(args) && typeof args.name === "string" ? args : undefined;
  const [tool, input] = inner ? [String(inner.name).slice(0, 256), inner.arguments] : [name, args];
  const delegates =
    SUBAGENT_TOOLS.has(tool) && isObject(input) ? { description: input.description, prompt: input.prompt } : undefined;
  qwen.call(id ?? name, tool, input, { asks: tool === "ask_user_question", delegates });
}

export function readResults(qwen: Qwen, record: JsonObject): void {
  const result = qwen.parse(records.ToolResult, record);
  if (!result) return;
  const { status, resultDisplay: display } = result.toolCallResult ?? {};
  for (const { id, name, response } of result.message.parts.flatMap((part) => part?.functionResponse ?? [])) {
    const callId = id ?? name ?? "";
    const output = response?.error ?? response?.output ?? "";
    const shell = name === "run_shell_command" ? unwrapShell(output) : undefined;
    const isError = Boolean(response?.error || shell?.isError) || status === "error" || status === "cancelled";
    const [edit] = EDIT_TOOLS.has(name) && !isError ? editsOfInput(qwen.wholeInput(callId)) : [];
    const subagent = display?.status === "background" ? TASK_ID.exec(output)?.[1] : undefined;
    qwen.result(callId, subagent ? launchReceipt(subagent) : (shell?.text ?? output), isError, name);
    if (edit) qwen.edit(callId, { ...edit, ...(display?.fileDiff && countChanges(display.fileDiff)) });
    if (!isError) qwen.setPlan(stepsOf(display?.todos));
    if (subagent && !qwen.state.inherited) {
      const path = `../subagents/${qwen.state.facts.sessionId}/agent-${subagent}.jsonl`;
      qwen.startTask({ kind: "subagent", id: subagent, description: display?.taskDescription ?? "", path });
    }
  }
  // Nothing else is logged of Esc, or of a refusal.
  if (status === "cancelled" && qwen.state.turn.open && qwen.state.turn.calls.length === 0) qwen.interrupt();
}
