import { stat } from "node:fs/promises";
import { dirname, join } from "node:path";
import { type LogLocation, type LogSummary, logsOf, previewLog } from "@shepherd/agents";
import { capabilitiesOf } from "@shepherd/agents/kinds";
import type { ConversationView } from "@shepherd/archive/archive";
import type { SubagentLog } from "../outcomes/subagents.ts";

const MAX_GROUP = 16;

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

/** A task that is no session stands for a group of subagents, which are among the conversation's latest. */
async function readChildSessions(parent: LogLocation, summary: LogSummary, id: string): Promise<SubagentLog[]> {
  const own = await readChildSession({ ...parent, sessionId: id });
  if (own.length > 0) return own;
  const children = (await (await logsOf(parent.kind)).subagentLogs?.(parent, summary)) ?? [];
  return (await Promise.all(children.slice(-MAX_GROUP).map(({ location }) => readChildSession(location)))).flat();
}

/** The logs of a conversation's background subagents. One that has not grown is taken from `known`. */
export async function readSubagents(
  { location, summary }: ConversationView,
  known: SubagentLog[],
): Promise<SubagentLog[]> {
  if (!summary) return [];
  const reads = (summary.background ?? []).flatMap(({ kind, id, path }) => {
    if (path)
      return readSubagent({ kind: location.kind, path: join(dirname(location.path), path), sessionId: null }, known);
    return kind === "subagent" && capabilitiesOf(location.kind).sharedDatabase
      ? readChildSessions(location, summary, id)
      : [];
  });
  return (await Promise.all(reads.map((read) => read.catch(() => [])))).flat();
}
