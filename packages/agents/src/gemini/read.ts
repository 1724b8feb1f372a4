import type { AgentLogs } from "../agent-logs.ts";
import type { LogLocation } from "../model.ts";
import type { LineFormat } from "../shared/tail/line-format.ts";
import { LineReader } from "../shared/tail/line-reader.ts";
import { previewLines } from "../shared/tail/preview.ts";
import { LegacyGeminiReader } from "./legacy-reader.ts";
import { reduceGemini, skipNoise } from "./reduce.ts";
import { type GeminiState, startGemini } from "./state.ts";
import { subagentLogs } from "./subagents.ts";

const format: LineFormat<GeminiState> = {
  version: "gemini 2",
  hasHeader: true,
  start: startGemini,
  skipLine: skipNoise,
  reduce: reduceGemini,
};

const isLegacy = ({ path, layout }: LogLocation) => (layout ? layout === "document" : path.endsWith(".json"));

export const logs: AgentLogs = {
  open: (location, checkpoint) =>
    isLegacy(location)
      ? new LegacyGeminiReader(location.path, checkpoint)
      : new LineReader(format, location, checkpoint),
  preview: async (location, messages) => (isLegacy(location) ? null : previewLines(format, location, messages)),
  subagentLogs,
};
