// Hermes's tool calls, and what they do to files and to its to-do list.
import { parseAs } from "@shepherd/base/attempt";
import { launchReceipt } from "../shared/reduce/delegation.ts";
import { countChanges, editsOfInput } from "../shared/reduce/edits.ts";
import { fieldsOf, listOf, parseObject } from "../shared/reduce/fields.ts";
import { stepsOf } from "../shared/reduce/plan.ts";
import type { Hermes } from "./state.ts";
import { Call, type Message, Result } from "./tables.ts";

const Calls = listOf(Call);
/** A call that was not run, or that threw, gives plain text. */
const FAILED =
  /^(?:\[Tool execution |Error executing tool|Error: Invalid JSON|Skipped: \w+ tool call|Tool '.*' does not exist)/;

/** Returns how many calls the reply makes. */
export function openCalls(hermes: Hermes, { tool_calls }: Message): number {
  const calls = (tool_calls && parseAs(Calls, tool_calls)?.filter((call) => call !== null)) || [];
  for (const {
    id,
    function: { name, arguments: json },
  } of calls) {
    const input = parseObject(json ?? "");
    hermes.call(id, name, input ?? json, {
      asks: name === "clarify",
      describedBy:
        name === "clarify" ? { questions: [{ question: input?.question, options: input?.choices }] } : undefined,
      delegates: name === "delegate_task" && input?.goal ? { prompt: input.goal } : undefined,
    });
  }
  return calls.length;
}

export function readResult(hermes: Hermes, message: Message, content: string): void {
  const id = message.tool_call_id ?? "";
  const name = hermes.findCall(id)?.name ?? message.tool_name;
  // Hermes may add a note after the JSON.
  const json = parseObject(content) ?? parseObject(content.split("\n", 1)[0] ?? "");
  const result = fieldsOf(Result, json ?? {});
  const { error, exit_code: exitCode } = result;
  // A command that fails has no `error`.
  const isError = Boolean(error || exitCode) || result.success === false || FAILED.test(content);
  const said = result.output ?? result.content ?? result.user_response ?? result.diff ?? (error ? "" : content);
  const edits = !isError && (name === "write_file" || name === "patch") ? editsOfInput(hermes.wholeInput(id)) : [];
  const text = [exitCode && `Exit code ${exitCode}`, said, error].filter(Boolean).join("\n");
  const launched = result.status === "dispatched" && result.delegation_id;
  hermes.result(id, launched ? launchReceipt(launched) : text, isError, name);
  if (launched && !hermes.state.inherited) {
    hermes.startTask({ kind: "subagent", id: launched, description: result.goals?.join("; ") ?? "", path: null });
  }
  for (const edit of edits) {
    const stated = edits.length === 1 && {
      path: result.resolved_path ?? edit.path,
      ...(result.diff && countChanges(result.diff)),
    };
    hermes.edit(id, { ...edit, ...stated });
  }
  if (name === "todo" && !isError) hermes.setPlan(stepsOf(result.todos));
}
