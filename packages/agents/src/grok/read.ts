import { globSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { parseAs } from "@shepherd/base/attempt";
import type { AgentLogs } from "../agent-logs.ts";
import { uuidOrNull } from "../shared/locate/arguments.ts";
import { count } from "../shared/reduce/usage.ts";
import { subagentFiles } from "../shared/subagent-files.ts";
import type { LineFormat } from "../shared/tail/line-format.ts";
import { LineReader } from "../shared/tail/line-reader.ts";
import { previewLines } from "../shared/tail/preview.ts";
import { Signals, Summary } from "./records.ts";
import { reduceGrok } from "./reduce.ts";
import type { Grok, GrokState } from "./state.ts";
import { diagnosticLog, endTurnIfTakenBack } from "./taken-back.ts";

/** Only the parent's folder links the two. It is beside the subagent's, unless that works in another folder. */
function parentOf(folder: string): string | undefined {
  const id = uuidOrNull(basename(folder));
  const find = (pattern: string, cwd: string) => globSync(`${pattern}/subagents/${id}`, { cwd })[0];
  return id ? (find("*", dirname(folder)) ?? find("*/*", join(folder, "../..")))?.split("/").at(-3) : undefined;
}

function readSummary(grok: Grok, text: string): void {
  const summary = parseAs(Summary, text);
  if (!summary) return;
  const { own, state } = grok;
  grok.setFact("cwd", summary.info?.cwd);
  grok.setFact("gitBranch", summary.head_branch);
  grok.setFact("title", summary.generated_title);
  own.forkedAt = Date.parse(summary.forked_at ?? "") || 0;
  if (!summary.session_kind?.startsWith("subagent")) grok.setParent("fork", summary.parent_session_id);
  else if (!state.parent) grok.setParent("subagent", summary.parent_session_id ?? parentOf(own.folder));
}

function readSignals({ own, state }: Grok, text: string): void {
  own.contextWindow = count(parseAs(Signals, text)?.contextWindowTokens) || own.contextWindow;
  if (state.usage) state.usage.contextWindow = own.contextWindow;
}

const format: LineFormat<GrokState> = {
  version: "grok 4",
  hasHeader: false,
  start: ({ path }) => ({
    folder: dirname(path),
    forkedAt: 0,
    context: 0,
    contextWindow: null,
    text: null,
    promptAt: 0,
    takenBackAt: 0,
    command: null,
    finished: [],
  }),
  reduce: reduceGrok,
  companions: [
    { path: "summary.json", read: readSummary },
    { path: "signals.json", read: readSignals },
  ],
  sidecar: diagnosticLog,
  atEnd: endTurnIfTakenBack,
};

export const logs: AgentLogs = {
  open: (location, checkpoint) => new LineReader(format, location, checkpoint),
  preview: (location) => previewLines(format, location),
  async subagentLogs({ kind, path }) {
    const ids = await readdir(join(path, "../subagents")).catch(() => []);
    return subagentFiles(
      kind,
      ids.map((id) => join(path, "../..", id, "updates.jsonl")),
    );
  },
};
