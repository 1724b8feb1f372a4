import { resolve } from "node:path";
import { setImmediate as nextTick } from "node:timers/promises";
import { ShepherdError } from "@shepherd/base/errors";
import { safeText } from "@shepherd/base/excerpt";
import { clip, oneLine } from "@shepherd/base/text";
import type { ListedSession } from "./agent-logs.ts";
import { AGENTS } from "./kinds.ts";
import { openLog } from "./logs.ts";
import { MemoryStore } from "./memory-store.ts";
import type { LogLocation, LogSummary, StoredEntry } from "./model.ts";
import { otherAgentOf } from "./other-agents.ts";
import { withPlainFile } from "./plain-file.ts";
import { type JsonObject, parseObject } from "./shared/reduce/fields.ts";
import { readDocument } from "./shared/tail/document.ts";
import { type FileFacts, inspect, readRange, unreadable } from "./shared/tail/files.ts";
import { eachLine, START, Tail } from "./shared/tail/tail.ts";

export interface WholeLog {
  location: LogLocation;
  entries: StoredEntry[];
  summary: LogSummary;
}

const BATCH_BYTES = 1024 * 1024;
const SAMPLE_LINES = 200;
const LISTED_SESSIONS = 20;
const FORKS_FIRST = AGENTS.toSorted((a, b) => Number(!a.forkOf) - Number(!b.forkOf));

/** Reads any supported log, telling its format from its content. `-` is standard input, and the log may be gzipped. */
export async function readWholeLog(path: string, options: { sessionId?: string | null } = {}): Promise<WholeLog> {
  const log = await withPlainFile(path, (file) => readFile(file, options.sessionId ?? null));
  return { ...log, location: { ...log.location, path: resolve(path) } };
}

async function readFile(path: string, sessionId: string | null): Promise<WholeLog> {
  const file = inspect(resolve(path));
  if (!file)
    throw new ShepherdError("log_not_found", `There is no file ${path}. Give the path of an agent's session log.`);
  const isDatabase = readRange(file.path, 0, 16).toString("latin1") === "SQLite format 3\0";
  const location = isDatabase ? await locateSession(file, sessionId) : await recognise(file);

  const store = new MemoryStore();
  const reader = await openLog(location, null);
  try {
    for (let batch = await reader.next(BATCH_BYTES); batch; batch = await reader.next(BATCH_BYTES)) {
      batch.apply(store);
      // A handler of Ctrl-C can run only between ticks.
      await nextTick();
    }
  } finally {
    reader.close();
  }
  const { summary } = reader;
  if (isDatabase && !summary.sessionId) {
    const message = `${path} has no session ${sessionId}. Leave out --session-id to list its sessions.`;
    throw new ShepherdError("session_not_found", message);
  }
  const entries = store.entries.map((entry) => store.withCall(entry));
  // A format that only looks like one of ours gives nothing but records that do not fit.
  if (entries.length === 0 && summary.skipped.malformed) throw unknownFormat(path);
  return { location: { ...location, sessionId: summary.sessionId }, entries, summary };
}

async function sessionsIn(path: string): Promise<{ kind: string; sessions: ListedSession[] }> {
  for (const { kind, read } of FORKS_FIRST.filter(({ capabilities }) => capabilities.sharedDatabase)) {
    const sessions = await (await read()).listSessions?.(path).catch((error: unknown) => {
      throw unreadable(path, error);
    });
    if (sessions) return { kind, sessions };
  }
  throw unknownFormat(path);
}

async function locateSession({ path }: FileFacts, sessionId: string | null): Promise<LogLocation> {
  const { kind, sessions } = await sessionsIn(path);
  if (sessionId) return { kind, path, sessionId, layout: "database" };
  if (sessions.length === 0) throw new ShepherdError("session_not_found", `${path} holds no session yet.`);

  const lines = sessions
    .slice(0, LISTED_SESSIONS)
    .map(({ id, title, directory }) => `  ${clip(oneLine(safeText(`${id} · ${title} · ${directory}`)), 200)}`);
  if (sessions.length > lines.length) lines.push(`  and ${sessions.length - lines.length} older`);
  const message = `${path} is a database of sessions. Choose one with --session-id:\n${lines.join("\n")}`;
  throw new ShepherdError("session_required", message);
}

async function recognise(file: FileFacts): Promise<LogLocation> {
  const { path } = file;
  if (file.size === 0)
    throw new ShepherdError("log_empty", `${path} is empty. The agent writes to it from the first prompt.`);
  let found: LogLocation | undefined;
  let sampled = 0;
  const tail = new Tail();
  for (let cursor = START; !found && sampled < SAMPLE_LINES && cursor.stampAtEnd === null; ) {
    const chunk = await tail.read(file, cursor, 64 * 1024);
    cursor = chunk.cursor;
    eachLine(chunk, (line) => {
      const record = parseObject(line);
      found = record && locationOf(path, record);
      return !found && ++sampled < SAMPLE_LINES;
    });
  }
  tail.close();
  if (found) return found;

  const document = /^\s*\{/.test(readRange(path, 0, 64).toString()) ? readDocument(file) : undefined;
  found = document && locationOf(path, document);
  if (!found) throw unknownFormat(path);
  return { ...found, layout: "document" };
}

/** Undefined when the record does not tell whose log this is. */
function locationOf(path: string, record: JsonObject): LogLocation | undefined {
  const other = otherAgentOf(record);
  if (other) {
    throw new ShepherdError("unknown_format", `${path} is a log of ${other.label}, which Shepherd cannot read.`);
  }
  for (const { kind, recognise } of FORKS_FIRST) {
    const layout = recognise(record);
    if (layout) return { kind, path, sessionId: null, layout };
  }
  return undefined;
}

function unknownFormat(path: string): ShepherdError {
  const labels = AGENTS.map(({ label }) => label);
  const agents = `${labels.slice(0, -1).join(", ")} or ${labels.at(-1)}`;
  const message = `${path} is not a session log of ${agents}, or is cut short. \`shepherd agent get TARGET\` shows where an agent's log is.`;
  return new ShepherdError("unknown_format", message);
}
