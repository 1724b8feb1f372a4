import { stat } from "node:fs/promises";
import { dirname, join } from "node:path";
import { type LogLocation, previewLog } from "@shepherd/agents";
import { capabilitiesOf } from "@shepherd/agents/kinds";
import type { ConversationView } from "@shepherd/archive/archive";
import type { SubagentLog } from "../outcomes/subagents.ts";

async function readSubagent(location: LogLocation, known: SubagentLog[]): Promise<SubagentLog[]> {
  const { path } = location;
  const { size, mtimeMs: writtenAt } = await stat(path);
  const state = known.find((log) => log.path === path && log.size === size) ?? (await previewLog(location))?.summary;
  return state ? [{ path, size, writtenAt, turn: state.turn, activity: state.activity }] : [];
}

/** For a subagent in its parent's database, whose size and time say nothing of any one conversation. */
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
