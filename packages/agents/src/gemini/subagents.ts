// Gemini CLI's subagents run within their parent's call, and each has a log of its own.
import { basename, dirname, join } from "node:path";
import type { SubagentLogFile } from "../agent-logs.ts";
import type { LogLocation, LogSummary } from "../model.ts";
import { type Delegated, subagentReport } from "../shared/reduce/delegation.ts";
import { isObject, parseObject } from "../shared/reduce/fields.ts";
import { filesBelow, subagentFiles } from "../shared/subagent-files.ts";
import type { ToolCall } from "./records.ts";

/** Older releases have a tool for each subagent. */
const SUBAGENT_TOOLS = new Set([
  "invoke_agent",
  "delegate_to_agent",
  "codebase_investigator",
  "generalist",
  "cli_help",
]);
const REPORT = /^(?:Subagent '[^'\n]{1,200}'|Browser agent) finished\.\nTermination Reason: (\w+)\nResult:\n/;

export function delegatedBy({ name, args }: ToolCall): Delegated | undefined {
  if (!SUBAGENT_TOOLS.has(name) || !isObject(args)) return undefined;
  return { prompt: args.prompt ?? args.objective ?? args.request ?? args.question };
}

/** A subagent answers with an object, whose only field is usually its words. */
function wordsOf(answer: unknown, otherwise: string): string {
  const values = isObject(answer) ? Object.values(answer) : [answer];
  return values.length === 1 && typeof values[0] === "string" ? values[0] : otherwise;
}

/** A subagent's report without its wrapping. Any other output is returned as it is. */
export function unwrapReport({ name, args, agentId }: ToolCall, output: string): string {
  // In the subagent's own log, the report is the input of its last call.
  if (name === "complete_task" && isObject(args)) return wordsOf(Object.values(args)[0], output);
  const [header, reason] = REPORT.exec(output) ?? [];
  if (!header) return output;
  const body = output.slice(header.length);
  const words = wordsOf(parseObject(body), body);
  return subagentReport(reason === "GOAL" ? words : `Stopped (${reason}): ${words}`, agentId);
}

/** They are in `chats/<the parent's id>`, whether the parent is itself a subagent or not. */
export async function subagentLogs({ kind, path }: LogLocation, summary: LogSummary): Promise<SubagentLogFile[]> {
  if (!summary.sessionId || basename(summary.sessionId) !== summary.sessionId || summary.sessionId[0] === ".")
    return [];
  const chats = summary.parent?.relation === "subagent" ? dirname(dirname(path)) : dirname(path);
  return subagentFiles(kind, await filesBelow(join(chats, summary.sessionId), /\.jsonl?$/));
}
