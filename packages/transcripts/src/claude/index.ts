import { basename } from "node:path";
import type { AgentLogs } from "../agent-logs.ts";
import type { LineFormat } from "../tail/line-format.ts";
import { LineReader } from "../tail/line-reader.ts";
import { previewLines } from "../tail/preview.ts";
import { reduceClaude, skipNoise } from "./reduce.ts";
import type { ClaudeState } from "./state.ts";

const format: LineFormat<ClaudeState> = {
  version: "claude 1",
  hasHeader: false,
  start: ({ path }) => ({
    subagent: /^agent-[0-9a-f]{7,}\./.test(basename(path)),
    reply: null,
    round: null,
    titleRank: 0,
    countsSubagents: false,
  }),
  shortcut: skipNoise,
  reduce: reduceClaude,
};

export const claudeLogs: AgentLogs = {
  open: (location, checkpoint) => new LineReader(format, location, checkpoint),
  preview: (location) => previewLines(format, location),
  recognises: (record) => "type" in record && ("parentUuid" in record || "sessionId" in record || "leafUuid" in record),
};
