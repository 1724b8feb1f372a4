// Codex's subagents are threads of their own. They run beside their parent, and their reports do not wake it.
import { readdir } from "node:fs/promises";
import { dirname, join } from "node:path";
import { DAY_MS } from "@shepherd/base/duration";
import type { SubagentLogFile } from "../agent-logs.ts";
import type { LogLocation, LogSummary } from "../model.ts";
import { type Delegated, detach, endDetached, launchReceipt, subagentReport } from "../shared/reduce/delegation.ts";
import { fieldsOf, fit, isObject, type JsonObject, parseObject, textOf } from "../shared/reduce/fields.ts";
import { subagentFiles } from "../shared/subagent-files.ts";
import { homeOf } from "./paths.ts";
import * as records from "./records.ts";
import type { Codex } from "./state.ts";

const MESSAGE_TOOLS = new Set(["send_input", "send_message", "followup_task"]);
const TARGET_TOOLS = new Set(["wait", "wait_agent", "close_agent", "resume_agent"]);
const RUNNING = new Set<unknown>(["running", "pending_init"]);
const FORKED = "You are the newly spawned agent.";
const ENVELOPE = /^Message Type: (\w+)\n(?:[\w ]{1,20}: .*\n){0,8}?Payload:\n/;
/** A real provider encrypts what agents say to each other. */
const CIPHERTEXT = /^[\w+/=-]{80,}$/;
const ROLLOUT_ID = /([0-9a-f-]{36})\.jsonl(?:\.zst)?$/;

const readable = (text: unknown) => (typeof text === "string" && !CIPHERTEXT.test(text) ? text : "");

export function delegatedBy(name: string, input: unknown): Delegated | undefined {
  if (name !== "spawn_agent" || !isObject(input)) return undefined;
  return { description: [readable(input.task_name), readable(input.message)].filter(Boolean).join(": ") };
}

/** What to describe a call by that addresses a subagent. Undefined for any other call. */
export function describeAddress(name: string, input: unknown): unknown {
  if (!isObject(input) || "cell_id" in input) return undefined;
  const target = input.targets ?? input.ids ?? input.target ?? input.id ?? "subagents";
  if (MESSAGE_TOOLS.has(name)) return readable(input.message) || target;
  return TARGET_TOOLS.has(name) ? target : undefined;
}

/** Notes a subagent's status, which is a word or an object such as `{completed: report}`, and puts it in words. */
function readStatus(codex: Codex, id: string, status: unknown): string {
  if (!RUNNING.has(status)) endDetached(codex.state, id);
  const [[state, words] = [String(status), null]] = isObject(status) ? Object.entries(status) : [];
  if (typeof words !== "string") return `Subagent ${id}: ${state}`;
  return subagentReport(state === "completed" ? words : `${state}: ${words}`, id);
}

/** The JSON with which a subagent tool answers, in words. Any other output is returned as it is. */
export function readSubagentOutput(codex: Codex, callId: string, output: string): string {
  const { name = "", input: description = "" } = codex.findCall(callId) ?? {};
  if (name !== "spawn_agent" && !MESSAGE_TOOLS.has(name) && !TARGET_TOOLS.has(name)) return output;
  const result = fit(records.SubagentOutput, parseObject(output));
  if (!result)
    return output.startsWith(FORKED) ? "This subagent begins here, after a copy of its parent's past." : output;
  const target = fit(records.SubagentTarget, codex.wholeInput(callId));
  const targetId = target?.target ?? target?.id ?? "";
  if (name === "spawn_agent") {
    if (result.agent_id) detach(codex.state, result.agent_id, description);
    // Newer releases answer with the task's name, and have just told the id in an item.
    const started = codex.state.detached.findLast((other) => other.description === description)?.sessionId;
    const id = result.agent_id ?? [result.task_name, started && `(${started})`].filter(Boolean).join(" ");
    return id ? launchReceipt(id) : output;
  }
  if (MESSAGE_TOOLS.has(name)) {
    if (codex.state.subagentIds.includes(targetId)) detach(codex.state, targetId, description);
    return "Sent to the subagent.";
  }
  if (name === "close_agent") {
    endDetached(codex.state, targetId);
    return `Closed subagent ${targetId}.`;
  }
  if (name === "resume_agent") return `Resumed subagent ${targetId}.`;
  const reports = Object.entries(result.status ?? {}).map(([id, status]) => readStatus(codex, id, status));
  return reports.join("\n\n") || result.message || (result.timed_out ? "No subagent has finished yet." : output);
}

/** Newer releases log each start and end of a subagent's work as an item. */
export function readSubagentItem(codex: Codex, item: JsonObject): void {
  const { id, kind, agent_thread_id: threadId, agent_path: path } = fieldsOf(records.SubagentActivity, item);
  if (!threadId) return;
  const call = codex.findCall(id ?? "");
  if (kind === "started" || call?.name === "followup_task") detach(codex.state, threadId, call?.input || path || "");
  else if (kind !== "interacted") endDetached(codex.state, threadId);
}

/** What another agent of the same tree says to this one: a task for a subagent, or a report for its parent. */
export function readAgentMessage(codex: Codex, item: JsonObject): void {
  const message = fit(records.AgentMail, item);
  if (!message) return;
  const text = textOf(message.content);
  const [envelope = "", type] = ENVELOPE.exec(text) ?? [];
  const words =
    text.slice(envelope.length) || message.content.map((part) => readable(part?.encrypted_content)).join("");
  if (type === "NEW_TASK") codex.prompt(words || `[encrypted task ${message.recipient}]`);
  else if (words) codex.notice(`${message.author}: ${words}`);
}

/** A thread's id begins with the time of its start, whose local date names its folder. */
function foldersOf(home: string, id: string): string[] {
  const time = Number.parseInt(id.replace("-", "").slice(0, 12), 16);
  const days = [time - DAY_MS, time, time + DAY_MS].map((day) => new Date(day).toJSON()?.slice(0, 10));
  return days.flatMap((day) => (day ? join(home, "sessions", ...day.split("-")) : []));
}

export async function subagentLogs({ kind, path }: LogLocation, summary: LogSummary): Promise<SubagentLogFile[]> {
  const ids = new Set(summary.subagentIds);
  if (ids.size === 0) return [];
  const home = homeOf(path);
  const dated = home === undefined ? [] : [...ids].flatMap((id) => foldersOf(home, id));
  const paths: string[] = [];
  for (const folder of new Set([dirname(path), ...dated])) {
    const names = await readdir(folder).catch(() => []);
    for (const name of names.sort()) if (ids.delete(ROLLOUT_ID.exec(name)?.[1] ?? "")) paths.push(join(folder, name));
  }
  return subagentFiles(kind, paths);
}
