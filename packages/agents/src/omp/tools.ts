// What Oh My Pi's tools do to files, to its to-do list and in the background.
import type { FileEdit } from "../model.ts";
import type { CallOptions } from "../shared/reduce/builder.ts";
import { launchReceipt } from "../shared/reduce/delegation.ts";
import { countChanges, editsOfInput, movedEdit } from "../shared/reduce/edits.ts";
import { isObject, type JsonObject, textOf } from "../shared/reduce/fields.ts";
import { stepsOf } from "../shared/reduce/plan.ts";
import * as records from "./records.ts";
import type { Omp } from "./state.ts";

/** An edit is a patch in which each file is headed `[path#tag]` or `@@:open path`. */
const PATCHED_FILE = /^(?:\[(.+)#\w{4}\]|@@:open (.+))$/gm;

export function callOptions(name: string, input: unknown): CallOptions {
  if (!isObject(input)) return {};
  if (name === "edit" && typeof input.input === "string") {
    const files = Array.from(input.input.matchAll(PATCHED_FILE), ([, tagged, opened]) => tagged ?? opened);
    return files.length > 0 ? { describedBy: files } : {};
  }
  if (name === "task" && Array.isArray(input.tasks))
    return { describedBy: input.tasks.filter(isObject).map(({ task }) => task) };
  // Every call states its intent as `i`.
  if (name === "todo") return { describedBy: input.i };
  return { asks: name === "ask" };
}

export function setPlan(omp: Omp, phases: records.Phases): void {
  omp.setPlan(stepsOf(phases?.flatMap((phase) => phase?.tasks ?? [])));
}

export function readResult(omp: Omp, message: JsonObject): void {
  const result = omp.parse(records.ToolResult, message);
  if (!result) return;
  const { toolName, isError, details } = result;
  const id = result.toolCallId ?? "";
  const edits = editsOf(omp, result);
  const started = startTasks(omp, result);
  omp.result(id, started.map(launchReceipt).join("\n") || textOf(result.content), isError ?? false, toolName);
  for (const edit of edits) omp.edit(id, edit);
  if (isError) return;
  if (toolName === "todo") setPlan(omp, details?.phases);
  // A result that the model has fetched itself is not delivered again.
  const ended = [...(details?.jobs?.filter((job) => job?.status !== "running") ?? []), ...(details?.cancelled ?? [])];
  if (ended.length > 0) omp.endTasks((task) => ended.some((job) => job?.id === task.id));
  // A subagent ends with this call, and says nothing after it.
  if (toolName === "yield" && omp.own.isSubagent) omp.complete(false);
}

function editsOf(omp: Omp, { toolName, toolCallId, isError, details }: records.ToolResult): FileEdit[] {
  if (toolName === "write" && !isError) {
    // It also writes to addresses of its own, such as `local://plan.md`.
    return editsOfInput(omp.wholeInput(toolCallId ?? ""))
      .filter(({ path }) => !path.includes("://"))
      .map((edit) => ({ ...edit, path: details?.resolvedPath ?? edit.path }));
  }
  if (toolName !== "edit") return [];
  // A patch of several files can fail for only some.
  return (details?.perFileResults ?? (isError ? [] : [details])).flatMap((file) =>
    file?.path && !file.isError
      ? movedEdit(file.sourcePath ?? file.path, file.path, countChanges(file.diff ?? ""))
      : [],
  );
}

/** Returns the ids of the subagents that the call has left running. */
function startTasks(omp: Omp, { toolCallId, details }: records.ToolResult): string[] {
  const job = details?.async;
  if (job?.state !== "running" || !job.jobId || omp.state.inherited) return [];
  if (job.type !== "task") {
    const description = omp.findCall(toolCallId ?? "")?.input ?? "";
    omp.startTask({ kind: "shell", id: job.jobId, description, path: null });
    return [];
  }
  const subagents = details?.progress?.filter((subagent) => subagent !== null) ?? [];
  for (const { id, assignment } of subagents) {
    const path = id.includes("/") ? null : `${omp.own.name}/${id}.jsonl`;
    omp.startTask({ kind: "subagent", id, description: assignment ?? id, path });
  }
  return subagents.map(({ id }) => id);
}
