import type { AgentLogs } from "../agent-logs.ts";
import type { LineFormat } from "../shared/tail/line-format.ts";
import { LineReader } from "../shared/tail/line-reader.ts";
import { previewLines } from "../shared/tail/preview.ts";
import { reduceClaude, skipNoise } from "./reduce.ts";
import { type ClaudeState, startClaude } from "./state.ts";
import { subagentLogs } from "./subagents.ts";

const format: LineFormat<ClaudeState> = {
  version: "claude 2",
  hasHeader: false,
  start: startClaude,
  skipLine: skipNoise,
  reduce: reduceClaude,
};

export const logs: AgentLogs = {
  open: (location, checkpoint) => new LineReader(format, location, checkpoint),
  preview: (location, messages) => previewLines(format, location, messages),
  subagentLogs,
};
