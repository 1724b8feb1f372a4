import { basename, join } from "node:path";
import type { AgentLogs } from "../agent-logs.ts";
import { filesBelow, subagentFiles } from "../shared/subagent-files.ts";
import type { LineFormat } from "../shared/tail/line-format.ts";
import { LineReader } from "../shared/tail/line-reader.ts";
import { previewLines } from "../shared/tail/preview.ts";
import { reduceQwen } from "./reduce.ts";
import type { QwenState } from "./state.ts";
import { applyRequest, readTelemetry } from "./telemetry.ts";

const format: LineFormat<QwenState> = {
  version: "qwen 4",
  hasHeader: false,
  start: () => ({ command: null, hasResponse: false, requests: [], appliedEventId: null }),
  reduce: reduceQwen,
  companions: [
    { path: (log) => log.replace(/(\.jsonl)?$/, ".telemetry.json"), lastBytes: 64 * 1024, read: readTelemetry },
  ],
  atEnd: applyRequest,
  places: (path) => [
    path,
    path.replace(/\/chats\/(archive\/)?(?=[^/]+$)/, (_, archive) => (archive ? "/chats/" : "/chats/archive/")),
  ],
};

export const logs: AgentLogs = {
  open: (location, checkpoint) => new LineReader(format, location, checkpoint),
  preview: (location) => previewLines(format, location),
  async subagentLogs({ kind, path }) {
    const folder = join(path, "../../subagents", basename(path, ".jsonl"));
    return subagentFiles(kind, await filesBelow(folder, /^agent-.+\.jsonl$/));
  },
};
