import type { AgentLogs } from "../agent-logs.ts";
import type { LineFormat } from "../shared/tail/line-format.ts";
import { LineReader } from "../shared/tail/line-reader.ts";
import { previewLines } from "../shared/tail/preview.ts";
import { reduceCopilot } from "./reduce.ts";
import type { CopilotState } from "./state.ts";
import { WORKSPACE, workspaceField } from "./workspace.ts";

const format: LineFormat<CopilotState> = {
  version: "copilot 1",
  hasHeader: true,
  start: () => ({ startedAt: 0, isAnswered: false, command: null }),
  reduce: reduceCopilot,
  companions: [{ path: WORKSPACE, read: (copilot, yaml) => copilot.setFact("title", workspaceField(yaml, "name")) }],
};

export const logs: AgentLogs = {
  open: (location, checkpoint) => new LineReader(format, location, checkpoint),
  preview: (location) => previewLines(format, location),
};
