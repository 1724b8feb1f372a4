import type { AgentLogs } from "../agent-logs.ts";
import type { LineFormat } from "../shared/tail/line-format.ts";
import { LineReader } from "../shared/tail/line-reader.ts";
import { previewLines } from "../shared/tail/preview.ts";
import { reduceCopilot } from "./reduce.ts";
import type { Copilot, CopilotState } from "./state.ts";
import { WORKSPACE, workspaceField } from "./workspace.ts";

/** Earlier releases call it a summary. */
function readTitle(copilot: Copilot, yaml: string): void {
  copilot.setFact("title", workspaceField(yaml, "name") ?? workspaceField(yaml, "summary"));
}

const format: LineFormat<CopilotState> = {
  version: "copilot 2",
  hasHeader: true,
  start: () => ({ startedAt: 0, isAnswered: false, command: null, totals: [], replies: 0 }),
  reduce: reduceCopilot,
  companions: [{ path: WORKSPACE, read: readTitle }],
};

export const logs: AgentLogs = {
  open: (location, checkpoint) => new LineReader(format, location, checkpoint),
  preview: (location) => previewLines(format, location),
};
