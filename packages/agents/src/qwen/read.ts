import { basename, join } from "node:path";
import type { AgentLogs } from "../agent-logs.ts";
import { filesBelow, subagentFiles } from "../shared/subagent-files.ts";
import type { LineFormat } from "../shared/tail/line-format.ts";
import { LineReader } from "../shared/tail/line-reader.ts";
import { previewLines } from "../shared/tail/preview.ts";
import { type QwenState, reduceQwen } from "./reduce.ts";

const format: LineFormat<QwenState> = {
  version: "qwen 2",
  hasHeader: false,
  start: () => ({ command: null, hasResponse: false }),
  reduce: reduceQwen,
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
