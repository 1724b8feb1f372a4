import { join } from "node:path";
import { parseAs } from "@shepherd/base/attempt";
import type { AgentLogs } from "../agent-logs.ts";
import { filesBelow, subagentFiles } from "../shared/subagent-files.ts";
import type { LineFormat } from "../shared/tail/line-format.ts";
import { LineReader } from "../shared/tail/line-reader.ts";
import { previewLines } from "../shared/tail/preview.ts";
import { SessionFile } from "./records.ts";
import { reduceKimi, skipNoise } from "./reduce.ts";
import { idOf, type Kimi, type KimiState } from "./state.ts";

/** The log names no session. Its place does. */
const PLACE = /([^/]+)\/agents\/([^/]+)\/wire\.jsonl$/;

function readSessionFile(kimi: Kimi, text: string): void {
  const file = parseAs(SessionFile, text);
  const { session, agent } = kimi.own;
  if (!file || !session) return;
  kimi.setFact("cwd", file.cwd ?? file.workDir);
  if (file.forkedFrom) kimi.own.forkedAt = new Date(file.createdAt ?? 0).getTime() || 0;
  if (agent === "main") {
    kimi.setFact("title", file.title);
    kimi.setParent("fork", file.forkedFrom);
  } else kimi.setParent("subagent", idOf(session, file.agents?.[agent]?.parentAgentId ?? "main"));
}

const format: LineFormat<KimiState> = {
  version: "kimi 3",
  hasHeader: false,
  start({ path }) {
    const [, session = null, agent = "main"] = PLACE.exec(path) ?? [];
    return { session, agent, forkedAt: 0, command: null };
  },
  skipLine: skipNoise,
  reduce: reduceKimi,
  companions: [{ path: "../../state.json", read: readSessionFile }],
};

export const logs: AgentLogs = {
  open: (location, checkpoint) => new LineReader(format, location, checkpoint),
  preview: (location) => previewLines(format, location),
  async subagentLogs({ kind, path }) {
    const all = path.endsWith("/agents/main/wire.jsonl") ? await filesBelow(join(path, "../.."), /^wire\.jsonl$/) : [];
    return subagentFiles(
      kind,
      all.filter((other) => other !== path),
    );
  },
};
