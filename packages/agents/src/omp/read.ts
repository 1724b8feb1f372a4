import { basename } from "node:path";
import type { AgentLogs } from "../agent-logs.ts";
import { filesBelow, subagentFiles } from "../shared/subagent-files.ts";
import type { LineFormat } from "../shared/tail/line-format.ts";
import { LineReader } from "../shared/tail/line-reader.ts";
import { previewLines } from "../shared/tail/preview.ts";
import { LOG } from "./discover.ts";
import { reduceOmp } from "./reduce.ts";
import type { OmpState } from "./state.ts";

const format: LineFormat<OmpState> = {
  version: "omp 2",
  hasHeader: true,
  overwrittenBytes: 256,
  start: ({ path }) => ({ forkedAt: 0, name: basename(path, ".jsonl"), isSubagent: false }),
  reduce: reduceOmp,
};

export const logs: AgentLogs = {
  open: (location, checkpoint) => new LineReader(format, location, checkpoint),
  preview: (location, messages) => previewLines(format, location, messages),
  subagentLogs: async ({ kind, path }) => subagentFiles(kind, await filesBelow(path.replace(/\.jsonl$/, ""), LOG)),
};
