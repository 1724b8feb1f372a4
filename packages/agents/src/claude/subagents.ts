// How Claude Code's subagents are started, how they report, and where their logs are.
import { basename, dirname, join } from "node:path";
import type { SubagentLogFile } from "../agent-logs.ts";
import type { LogLocation, LogSummary } from "../model.ts";
import { type Delegated, launchReceipt, noteSubagent, subagentReport } from "../shared/reduce/delegation.ts";
import { fit, isObject } from "../shared/reduce/fields.ts";
import { inside } from "../shared/reduce/tags.ts";
import { filesBelow, subagentFiles } from "../shared/subagent-files.ts";
import { TaskResult } from "./records.ts";
import type { Claude } from "./state.ts";

const SUBAGENT_TOOLS = new Set(["Agent", "Task"]);
const LAUNCHED = /^(?:Async agent launched|Workflow launched in background)/;
const LAUNCHED_ID = /(?:agentId|Task ID): ([\w-]{1,64})/;
/** What follows a report: how to resume the subagent, and what it used. */
const TRAILER = /(?:^|\n)agentId: ([\w-]{1,64}) \([^\n]*(?:\n<usage>[^<]*(?:<\/?\w+>[^<]*){0,20})?$/;
const TRAILER_CHARS = 1000;
const COLLECTED = "<task_type>local_agent</task_type>\n\n<status>completed</status>";
const FRAME = /^\[Subagent hand-back\] .*\n/m;
const LOG_NAME = /^agent-.*\.jsonl$/;
const WORKFLOW_DESCRIPTION = /\bdescription: *(['"`])(.{1,500}?)\1/;

export function delegatedBy(name: string, input: unknown): Delegated | undefined {
  if (!isObject(input)) return undefined;
  if (SUBAGENT_TOOLS.has(name)) return { description: input.description, prompt: input.prompt };
  const script = name === "Workflow" && typeof input.script === "string" ? input.script.slice(0, 2000) : "";
  const description = WORKFLOW_DESCRIPTION.exec(script)?.[2];
  return description ? { description } : undefined;
}

/** The result of a call that started a subagent, without what is meant only for the model. */
export function readSubagentResult(claude: Claude, text: string, details: unknown): string {
  const stated = fit(TaskResult, details);
  const isLaunch = stated?.status === "async_launched" || LAUNCHED.test(text);
  const [trailer = "", named] = TRAILER.exec(text.slice(-TRAILER_CHARS)) ?? [];
  const id = stated?.agentId ?? stated?.taskId ?? (isLaunch ? LAUNCHED_ID.exec(text)?.[1] : named);
  if (id) noteSubagent(claude.state, id);
  return isLaunch && id ? launchReceipt(id) : subagentReport(unframed(text.slice(0, text.length - trailer.length)), id);
}

/** Newer releases put a warning to the model ahead of a report, and indent the report. */
function unframed(text: string): string {
  const frame = FRAME.exec(text);
  if (!frame) return text;
  return text.slice(0, frame.index) + text.slice(frame.index + frame[0].length).replace(/^ {2}/gm, "");
}

/** The report in the result of `TaskOutput`, if that collected a subagent's. */
export function collectedReport(text: string): string | undefined {
  const [head = ""] = text.split("<output>", 1);
  const report = head.includes(COLLECTED) ? inside(text, "output") : undefined;
  return report && subagentReport(unframed(report), inside(head, "task_id"));
}

/** A background task's summary and, for a subagent, its report. */
export function describeNotification(text: string): string {
  const [head = ""] = text.split("<result>", 1);
  const [summary, result] = [inside(head, "summary"), inside(text, "result")];
  if (summary === undefined) return text;
  return result ? subagentReport(`${summary}\n${unframed(result)}`, inside(head, "task-id")) : summary;
}

/** The folder holds the logs of subagents of every depth. Older releases keep them beside the conversation's own. */
export async function subagentLogs({ kind, path }: LogLocation, summary: LogSummary): Promise<SubagentLogFile[]> {
  if (LOG_NAME.test(basename(path))) return [];
  const inFolder = await filesBelow(join(path.replace(/\.jsonl$/, ""), "subagents"), LOG_NAME);
  const beside = (summary.subagentIds ?? []).map((id) => join(dirname(path), basename(`agent-${id}.jsonl`)));
  return subagentFiles(kind, inFolder.length > 0 ? inFolder : beside);
}
