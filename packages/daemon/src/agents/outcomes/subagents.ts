// A background subagent writes a log of its own. The parent's says nothing of it between its launch and its report.

import { stat } from "node:fs/promises";
import { dirname, join } from "node:path";
import { type LogLocation, type LogSummary, previewLog } from "@shepherd/agents";
import { capabilitiesOf } from "@shepherd/agents/kinds";
import type { ConversationView } from "@shepherd/archive/archive";
import type { SubagentView } from "./evaluation.ts";

/** Claude gives a command ten minutes at most, so a subagent that has been silent for longer has died. */
const SILENCE_MS = 11 * 60_000;
const LATELY_MS = 30_000;
/** The report of a subagent that has just finished may still be on its way to the parent. */
const REPORT_MS = 5000;

export interface SubagentLog extends Pick<LogSummary, "turn" | "activity"> {
  path: string;
  /** A timestamp. */
  writtenAt: number;
  size: number;
}

async function readSubagent(location: LogLocation, known: SubagentLog[]): Promise<SubagentLog[]> {
  const { path } = location;
  const { size, mtimeMs: writtenAt } = await stat(path);
  const state = known.find((log) => log.path === path && log.size === size) ?? (await previewLog(location))?.summary;
  return state ? [{ path, size, writtenAt, turn: state.turn, activity: state.activity }] : [];
}

/** OpenCode keeps a subagent in its parent's database, whose size and time say nothing of one session. */
async function readChildSession(location: LogLocation): Promise<SubagentLog[]> {
  const end = await previewLog(location);
  if (!end) return [];
  const { turn, activity, ending } = end.summary;
  const writtenAt = Math.max(end.entries.at(-1)?.at ?? 0, ending?.at ?? 0);
  return [{ path: location.path, size: 0, writtenAt, turn: ending?.held ? "working" : turn, activity }];
}

/** The logs of a conversation's background subagents. One that has not grown is taken from `known`. */
export async function readSubagents(
  { location, summary }: ConversationView,
  known: SubagentLog[],
): Promise<SubagentLog[]> {
  const reads = (summary?.background ?? []).flatMap(({ kind, id, path }) => {
    if (path)
      return readSubagent({ kind: location.kind, path: join(dirname(location.path), path), sessionId: null }, known);
    return kind === "subagent" && capabilitiesOf(location.kind).sharedDatabase
      ? readChildSession({ ...location, sessionId: id })
      : [];
  });
  return (await Promise.all(reads.map((read) => read.catch(() => [])))).flat();
}

/** Both times are timestamps. Of several with an open call, the one that asks fell silent as the block began. */
export function viewSubagents(logs: SubagentLog[], blockedAt: number, timestamp: number): SubagentView {
  const distance = ({ writtenAt }: SubagentLog) => Math.abs(writtenAt - blockedAt);
  const [asking] = logs.filter(({ activity }) => activity).sort((a, b) => distance(a) - distance(b));
  const hasWrittenWithin = (ms: number) =>
    logs.some(({ turn, writtenAt }) => timestamp - writtenAt < (turn === "working" ? ms : REPORT_MS));
  return {
    isRunning: hasWrittenWithin(SILENCE_MS),
    isWriting: hasWrittenWithin(LATELY_MS),
    activity: asking?.activity ?? null,
  };
}
