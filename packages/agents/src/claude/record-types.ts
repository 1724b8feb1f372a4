import { isObject, type JsonObject } from "../shared/json.ts";

/** Types of record that have no id and say nothing about the conversation. */
export const NOISE = [
  "agent-color",
  "agent-name",
  "agent-setting",
  "api-request",
  "api-request-blob",
  "api-request-route",
  "api-request-shape",
  "atis-latch",
  "attribution-snapshot",
  "bridge-session",
  "call-started",
  "content-replacement",
  "declined-call",
  "file-history-delta",
  "file-history-snapshot",
  "frame-link",
  "last-prompt",
  "mode",
  "permission-mode",
  "pr-link",
  "queue-operation",
  "tag",
  "tools-used",
  "worktree-state",
];

/** Types of record that give a title. A later one in this list outranks an earlier one. */
export const TITLES = ["summary", "ai-title", "custom-title"];

export function isBookkeeping({ type }: JsonObject): boolean {
  return typeof type === "string" && (NOISE.includes(type) || TITLES.includes(type) || type === "cost-state");
}

/** Other agents use the same envelope, so what it holds must fit too. */
export function isClaudeRecord(record: JsonObject): boolean {
  const { type, message } = record;
  if (!("parentUuid" in record)) return isBookkeeping(record) && ("sessionId" in record || "leafUuid" in record);
  if (type === "user" || type === "assistant") return isObject(message) && "content" in message;
  return "isSidechain" in record;
}
