import type { AgentLogs } from "../agent-logs.ts";
import { isObject, type JsonObject } from "../shared/reduce/fields.ts";
import type { LineFormat } from "../shared/tail/line-format.ts";
import { LineReader } from "../shared/tail/line-reader.ts";
import { previewLines } from "../shared/tail/preview.ts";
import { isBookkeeping } from "./bookkeeping.ts";
import { reduceClaude, skipNoise } from "./reduce.ts";
import { type ClaudeState, startClaude } from "./state.ts";

const format: LineFormat<ClaudeState> = {
  version: "claude 2",
  hasHeader: false,
  start: startClaude,
  shortcut: skipNoise,
  reduce: reduceClaude,
};

export const claudeLogs: AgentLogs = {
  open: (location, checkpoint) => new LineReader(format, location, checkpoint),
  preview: (location) => previewLines(format, location),
  recognises: isClaudeRecord,
};

/** Other agents use the same envelope, so what it holds must fit too. */
function isClaudeRecord(record: JsonObject): boolean {
  const { type, message } = record;
  if (!("parentUuid" in record)) return isBookkeeping(record) && ("sessionId" in record || "leafUuid" in record);
  if (type === "user" || type === "assistant") return isObject(message) && "content" in message;
  return "isSidechain" in record;
}
