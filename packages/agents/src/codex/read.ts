import { join } from "node:path";
import type { AgentLogs } from "../agent-logs.ts";
import type { LineFormat } from "../shared/tail/line-format.ts";
import { LineReader } from "../shared/tail/line-reader.ts";
import { previewLines } from "../shared/tail/preview.ts";
import { baseIncludes, basesOf, placesOf } from "./files.ts";
import { homeOf, TITLE_LIST } from "./paths.ts";
import { readIndexLine, reduceCodex, skipNoise, titledThread } from "./reduce.ts";
import type { CodexState } from "./state.ts";
import { subagentLogs } from "./subagents.ts";

const format: LineFormat<CodexState> = {
  version: "codex 2",
  hasHeader: true,
  hasTotals: true,
  start: () => ({
    logsTurns: false,
    forkedAt: 0,
    provider: null,
    tier: null,
    turnId: null,
    failed: [],
    patched: [],
    cwd: null,
    silent: [],
    objective: "",
    reviewing: false,
    total: null,
  }),
  skipLine: skipNoise,
  reduce: reduceCodex,
  places: placesOf,
  history: { bases: basesOf, includes: baseIncludes },
  sidecar: {
    path(logPath) {
      const home = homeOf(logPath);
      return home === undefined ? undefined : join(home, TITLE_LIST);
    },
    sessionOf: titledThread,
    reduce: readIndexLine,
  },
};

export const logs: AgentLogs = {
  open: (location, checkpoint) => new LineReader(format, location, checkpoint),
  preview: (location, messages) => previewLines(format, location, messages),
  subagentLogs,
};
