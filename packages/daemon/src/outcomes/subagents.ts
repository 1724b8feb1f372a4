// A background subagent writes a log of its own. The parent's says nothing of it between its launch and its report.
import { stat } from "node:fs/promises";
import { dirname, join } from "node:path";
import { type LogLocation, type LogSummary, previewLog } from "@shepherd/transcripts";
import type { StoredLog } from "../indexing/stored-log.ts";
import type { SubagentView } from "./evaluation.ts";

/** Claude gives a command ten minutes at most, so a subagent that has been silent for longer has died. */
const SILENCE_MS = 11 * 60_000;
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

/** The logs of a conversation's background subagents. One that has not grown is taken from `known`. */
export async function readSubagents({ location, summary }: StoredLog, known: SubagentLog[]): Promise<SubagentLog[]> {
  const paths = (summary?.background ?? []).flatMap(({ path }) => (path ? join(dirname(location.path), path) : []));
  const reads = paths.map((path) =>
    readSubagent({ kind: location.kind, path, sessionId: null }, known).catch(() => []),
  );
  return (await Promise.all(reads)).flat();
}

/** Both times are timestamps. Of several with an open call, the one that asks fell silent as the block began. */
export function viewSubagents(logs: SubagentLog[], blockedAt: number, timestamp: number): SubagentView {
  const distance = ({ writtenAt }: SubagentLog) => Math.abs(writtenAt - blockedAt);
  const [asking] = logs.filter(({ activity }) => activity).sort((a, b) => distance(a) - distance(b));
  const isRunning = logs.some(
    ({ turn, writtenAt }) => timestamp - writtenAt < (turn === "working" ? SILENCE_MS : REPORT_MS),
  );
  return { isRunning, activity: asking?.activity ?? null };
}
