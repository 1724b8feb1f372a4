import { crc32 } from "node:zlib";
import type { Discovery, FoundLog } from "../shared/discover/discovery.ts";
import { withDatabase } from "../shared/sqlite/connection.ts";
import { DATABASE, IS_SUBAGENT, latest } from "./tables.ts";

const SESSIONS = `SELECT id, 1000 * coalesce(${latest("timestamp")}, started_at) AS updatedAt,
  json_array(${latest("id")}, message_count, title, input_tokens, output_tokens, end_reason) AS stamp FROM sessions s`;

/** All the sessions of a database, or only the subagents of one. */
export async function sessionsIn(
  path: string,
  parentId?: string,
): Promise<Required<Pick<FoundLog, "location" | "version">>[]> {
  const sql = parentId ? `${SESSIONS} WHERE parent_session_id = ? AND ${IS_SUBAGENT} ORDER BY started_at` : SESSIONS;
  const rows = await withDatabase(path, (connection) =>
    connection.query<{ id: string; updatedAt: number; stamp: string }>(sql).all(...(parentId ? [parentId] : [])),
  );
  return (rows ?? []).map(({ id, updatedAt, stamp }) => ({
    location: { kind: "hermes", path, sessionId: id },
    // The stamp is stored, and a title must not outlive its conversation there.
    version: { stamp: `${crc32(stamp)}`, updatedAt: Math.floor(updatedAt) },
  }));
}

export const discovery: Discovery = {
  async logsIn(root, survey) {
    const found: FoundLog[][] = [];
    for (const folder of [root, ...(await survey.folders(`${root}/profiles`))]) {
      const path = `${folder}/${DATABASE}`;
      found.push((await survey.read([path, `${path}-wal`], () => sessionsIn(path))) ?? []);
    }
    return found.flat();
  },
};
