// Hermes's tool calls, and what they do to files and to its to-do list.
import { parseAs } from "@shepherd/base/attempt";
import type { ConversationBuilder } from "../shared/reduce/builder.ts";
import { countChanges, editsOfInput } from "../shared/reduce/edits.ts";
import { fieldsOf, listOf, parseObject } from "../shared/reduce/fields.ts";
import { stepsOf } from "../shared/reduce/plan.ts";
import { Call, type Message, Result } from "./tables.ts";

type Hermes = ConversationBuilder<unknown>;

const Calls = listOf(Call);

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
  const isError = Boolean(error || exitCode) || result.success === false || content.startsWith("[Tool execution ");
  const said = result.output ?? result.content ?? result.user_response ?? result.diff ?? (error ? "" : content);
  const edits = !isError && (name === "write_file" || name === "patch") ? editsOfInput(hermes.wholeInput(id)) : [];
  hermes.result(id, [exitCode && `Exit code ${exitCode}`, said, error].filter(Boolean).join("\n"), isError, name);
  for (const edit of edits) {
    const stated = edits.length === 1 && {
      path: result.resolved_path ?? edit.path,
      ...(result.diff && countChanges(result.diff)),
    };
    hermes.edit(id, { ...edit, ...stated });
  }
  if (name === "todo" && !isError) hermes.setPlan(stepsOf(result.todos));
}
