// Kimi's tool calls, and what they do to files, to its to-do list and in the background.
import { launchReceipt } from "../shared/reduce/delegation.ts";
import { editsOfInput } from "../shared/reduce/edits.ts";
import { fit, isObject, type JsonObject, textOf } from "../shared/reduce/fields.ts";
import { stepsOf } from "../shared/reduce/plan.ts";
import * as records from "./records.ts";
import { idOf, type Kimi } from "./state.ts";

const LAUNCHED = /^task_id: \S+\nstatus: running\nagent_id: (\S+)/;

/** A call is logged only once it has been approved or refused, so the request has to stand for it. */
export function readApproval(kimi: Kimi, record: JsonObject): void {
  const request = fit(records.Approval, record)?.request;
  if (!request) return;
  const { command, path } = isObject(request.display) ? request.display : ({} as JsonObject);
  kimi.call(request.toolCallId, request.toolName, request.display, { describedBy: command ?? path ?? request.action });
}

export function readCall(kimi: Kimi, event: JsonObject): void {
  const call = kimi.parse(records.Call, event);
  if (!call) return;
  const { toolCallId: id, name, args } = call;
  const delegates =
    name === "Agent" && isObject(args) ? { description: args.description, prompt: args.prompt } : undefined;
  const approved = kimi.state.turn.calls.find((open) => open.id === id);
  if (approved) kimi.setInput(approved, args, { delegates });
  else kimi.call(id, name, args, { asks: name === "AskUserQuestion", delegates });
}

export function readResult(kimi: Kimi, event: JsonObject): void {
  const parsed = kimi.parse(records.Result, event);
  if (!parsed) return;
  const { toolCallId: id, result } = parsed;
  const name = result.isError ? undefined : kimi.findCall(id)?.name;
  const edits = name === "Write" || name === "Edit" ? editsOfInput(kimi.wholeInput(id)) : [];
  const list = name === "TodoList" && kimi.wholeInput(id);
  const text = textOf(result.output ?? "");
  const subagent = name === "Agent" && LAUNCHED.exec(text)?.[1];
  kimi.result(
    id,
    subagent ? launchReceipt(idOf(kimi.own.session, subagent) ?? subagent) : text,
    result.isError ?? false,
  );
  for (const edit of edits) kimi.edit(id, edit);
  if (isObject(list)) kimi.setPlan(stepsOf(list.todos));
}

export function readTask(kimi: Kimi, record: JsonObject): void {
  const task = kimi.parse(records.Task, record)?.info;
  if (!task || kimi.state.inherited) return;
  const { taskId: id, status, agentId } = task;
  const kind = task.kind === "agent" ? "subagent" : "shell";
  if (status === "running" && task.detached !== false) {
    const path = agentId && !agentId.includes("/") ? `../${agentId}/wire.jsonl` : null;
    kimi.startTask({ kind, id, description: task.description ?? "", path });
    return;
  }
  // Between turns a subagent ends with its report, which brings the agent back.
  const willReport = kind === "subagent" && !kimi.state.turn.open && (status === "completed" || status === "failed");
  if (!willReport) kimi.endTasks((other) => other.id === id);
}
