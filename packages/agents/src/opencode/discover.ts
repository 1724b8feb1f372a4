import { basename } from "node:path";
import { crc32 } from "node:zlib";
import type { Discovery, FoundLog } from "../shared/discover/discovery.ts";
import { withDatabase } from "../shared/sqlite/connection.ts";
import { unknownTables } from "./database-source.ts";
import { type Layout, latestCopies, tablesOf } from "./tables.ts";

const SESSION_FILE = /^ses.*\.json$/;
/** A reply that is still being written can have a few queued prompts after it. */
const OPEN_MESSAGES = 3;

interface SessionRow {
  id: string;
  updatedAt: number;
  state: string;
}

/** A session's own time does not move as a reply is written, so its last messages and their parts are looked at too. */
function selectFrom(sessions: string, { messages, order, parts }: Layout, hasParts: boolean): string {
  const ofParts = hasParts ? `(SELECT count(*) + total(time_updated) FROM ${parts} WHERE message_id = m.id)` : "0";
  return `SELECT id, time_updated AS updatedAt, json_array(title, revert, (
      SELECT group_concat(concat_ws(' ', m.id, m.time_updated, m.bytes, ${ofParts})) FROM (
        SELECT id, time_updated, octet_length(data) AS bytes FROM ${messages} WHERE session_id = s.id
        ORDER BY ${order} DESC LIMIT ${OPEN_MESSAGES}) m
    )) AS state FROM ${sessions} s`;
}

/** All the sessions of a database, or only the subagents of one. */
export async function sessionsIn(kind: string, path: string, parentId?: string): Promise<FoundLog[]> {
  const found = await withDatabase(path, (connection) => {
    const { sessions, names, hasUnknownShape } = tablesOf(connection.database);
    const [filter, ...values] = parentId === undefined ? [""] : [" WHERE parent_id = ?", parentId];
    const copies = sessions.flatMap(({ name, layout }) =>
      layout
        ? connection.query<SessionRow>(selectFrom(name, layout, names.has(layout.parts)) + filter).all(...values)
        : [],
    );
    if (copies.length === 0 && hasUnknownShape) throw unknownTables(path);
    return latestCopies(copies).map(({ id, updatedAt, state }) => ({
      location: { kind, path, sessionId: id },
      version: { stamp: `${updatedAt}:${crc32(state)}`, updatedAt },
    }));
  });
  return found ?? [];
}

export const discoveryOf = (kind: string): Discovery => ({
  /** `root` is OpenCode's folder, or a database that a pane has used under any name. */
  async logsIn(root, survey) {
    const inDatabases: FoundLog[][] = [];
    // A build outside the usual channels has its channel in the name.
    for (const path of [root, ...(await survey.files(root, new RegExp(`^${kind}.*\\.db$`)))]) {
      inDatabases.push((await survey.read([path, `${path}-wal`], () => sessionsIn(kind, path))) ?? []);
    }
    const stored = inDatabases.flat();
    const ids = new Set(stored.map(({ location }) => location.sessionId));
    // The release that brought the database copied the older files into it, and left them.
    const inFiles = (await survey.files(`${root}/storage/session`, SESSION_FILE, 1))
      .map((path) => ({ location: { kind, path, sessionId: basename(path, ".json") } }))
      .filter(({ location }) => !ids.has(location.sessionId));
    return [...stored, ...inFiles];
  },
});

export const discovery = discoveryOf("opencode");
