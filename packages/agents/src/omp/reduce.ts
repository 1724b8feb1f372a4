import { type Dialect, reducePi } from "../pi/reduce.ts";
import { fieldsOf, isObject, type JsonObject } from "../shared/reduce/fields.ts";
import { shellNotice } from "../shared/reduce/notices.ts";
import * as records from "./records.ts";
import type { Omp, OmpState } from "./state.ts";
import { callOptions, readResult, setPlan } from "./tools.ts";

const NOISE = new Set<unknown>([
  "model_usage",
  "model_preset",
  "sampling_change",
  "service_tier_change",
  "ttsr_injection",
  "mode_change",
  "credential_pin",
]);
/** It stops a reply of its own accord, as on leaving plan mode, and shows nothing of that. */
const SILENT_ABORT = "__omp.silent_abort__";

const dialect: Dialect<OmpState> = { readEntry, callOptions };

export function reduceOmp(omp: Omp, record: JsonObject): void {
  reducePi(omp, record, dialect);
}

function readEntry(omp: Omp, record: JsonObject): boolean {
  const { type, message } = record;
  if (type === "message") return isObject(message) && readMessage(omp, message);
  const entry = fieldsOf(records.Entry, record);
  if (type === "custom_message") return readCustomMessage(omp, entry);
  if (type === "title" || type === "title_change") omp.setFact("title", entry.title);
  else if (type === "model_change") readModel(omp, entry);
  else if (type === "reset_boundary") omp.notice("Context cleared");
  else if (type === "session_init") beginSubagent(omp);
  else if (entry.customType === "user_todo_edit") setPlan(omp, entry.data?.phases);
  else return NOISE.has(type);
  return true;
}

/** A model is named `<provider>/<model>` here, and by its own name in a reply. */
function readModel(omp: Omp, { model, role }: records.Entry): void {
  if ((role ?? "default") === "default") omp.setFact("model", model?.slice(model.indexOf("/") + 1));
}

/** A subagent's header names its parent just as a fork's does. */
function beginSubagent(omp: Omp): void {
  omp.own.isSubagent = true;
  omp.setParent("subagent", omp.state.parent?.sessionId);
}

function readCustomMessage(omp: Omp, { customType, details, content, attribution }: records.Entry): boolean {
  if (customType === "skill-prompt" && attribution === "user" && details?.name) {
    omp.prompt(details.prompt ?? `/skill:${details.name} ${details.args ?? ""}`.trimEnd());
    return true;
  }
  if (customType !== "async-result") return false;
  omp.notice((content ?? "").replace(/^<system-notice>\n|\n<\/system-notice>\s*$/g, ""));
  // The report carries on a turn that waited for it, so the work ends only after that.
  omp.begin();
  omp.endTasks(({ id }) => details?.jobs?.some((job) => job?.jobId === id) ?? false);
  return true;
}

function readMessage(omp: Omp, message: JsonObject): boolean {
  const { role, synthetic, errorMessage, code, output } = fieldsOf(records.Message, message);
  if (role === "toolResult") readResult(omp, message);
  else if (role === "pythonExecution") omp.notice(shellNotice(code ?? "", output), Boolean(message.exitCode));
  else if (role === "user" && synthetic) omp.notePendingInput();
  else return role === "developer" || role === "fileMention" || errorMessage === SILENT_ABORT;
  return true;
}
