import type { AgentLogs } from "../agent-logs.ts";
import type { LineFormat } from "../shared/tail/line-format.ts";
import { LineReader } from "../shared/tail/line-reader.ts";
import { previewLines } from "../shared/tail/preview.ts";
import { type PiState, reducePi } from "./reduce.ts";

const format: LineFormat<PiState> = {
  version: "pi 2",
  hasHeader: true,
  start: () => ({ forkedAt: 0 }),
  reduce: reducePi,
};

export const logs: AgentLogs = {
  open: (location, checkpoint) => new LineReader(format, location, checkpoint),
  preview: (location, messages) => previewLines(format, location, messages),
};
