import type { ProcessTable } from "@shepherd/system/processes/table";
import * as z from "zod";
import { commandLineOf, readArguments } from "../shared/locate/arguments.ts";
import { type FileCache, realFolder } from "../shared/locate/file-cache.ts";
import {
  type AgentProcess,
  type Locator,
  type Session,
  type SessionFinder,
  sessionOf,
} from "../shared/locate/locator.ts";
import { DatabaseCache } from "../shared/sqlite/database-cache.ts";
import { DATABASE, FOLDER, IS_SUBAGENT, latest, SESSION_TABLE } from "./tables.ts";

const Row = z.object({
  id: z.string(),
  folder: z.string().nullable(),
  createdAt: z.number(),
  activeAt: z.number().nullable(),
  isSubagent: z.number(),
  isCalling: z.number().nullable(),
});

const SESSIONS = `SELECT id, ${FOLDER} AS folder, 1000 * started_at AS createdAt, 1000 * ${latest("timestamp")} AS activeAt,
  ${IS_SUBAGENT} AS isSubagent, ${latest("tool_calls IS NOT NULL")} AS isCalling FROM ${SESSION_TABLE} s`;
/** Its other sources are chat services and timers. */
const ACTIVE_SINCE = `source IN ('cli', 'tui') AND 1000 * coalesce(${latest("timestamp")}, started_at) >= ?`;
const SESSION_ID = /^\d{8}_\d{6}_\w+$/;

function toSession(
  path: string,
  { id, folder, createdAt, activeAt, isSubagent, isCalling }: z.infer<typeof Row>,
): Session {
  return sessionOf(id, {
    log: { kind: "hermes", path, sessionId: id },
    exists: true,
    folder: folder && realFolder(folder),
    createdAt: Math.floor(createdAt),
    activeAt: Math.floor(activeAt ?? createdAt),
    origin: isSubagent ? "subagent" : "unknown",
    // A turn that fails leaves its prompt as the last row, so only an open call shows that one goes on.
    midTurn: isCalling === 1,
    isEmpty: activeAt === null,
  });
}

function createFinder(agent: AgentProcess, cache: FileCache, processes: ProcessTable): SessionFinder {
  const { roots, folder, pids, since } = agent;
  let database = `${roots[0]}/${DATABASE}`;
  let nextLookAt = 0;

  function select(path: string, condition: string, value: string | number): Session[] {
    return cache
      .shared(`hermes ${path}`, () => new DatabaseCache<Session>(path, cache))
      .rows(`${condition} ${value}`, (open) =>
        open
          .prepare(`${SESSIONS} WHERE ${condition}`)
          .all(value)
          .flatMap((row) => Row.safeParse(row).data ?? [])
          .map((row) => toSession(path, row)),
      );
  }

  return {
    /** It names no session. But the database that it holds open is its profile's, however that was chosen. */
    async selfReport() {
      if (cache.now < nextLookAt) return null;
      const files = (await Promise.all(pids.map((pid) => processes.openFiles(pid, cache.now)))).flat();
      const open = files.find((path) => path.endsWith(`/${DATABASE}`));
      nextLookAt = open ? Number.POSITIVE_INFINITY : cache.now + (cache.now - since) / 4;
      if (open && open !== realFolder(database)) database = open;
      return null;
    },

    find: (id) =>
      [database, ...roots.map((root) => `${root}/${DATABASE}`)]
        .values()
        .map((path) => select(path, "id = ?", id)[0])
        .find(Boolean) ?? sessionOf(id),

    candidates: () =>
      select(database, ACTIVE_SINCE, since).filter(
        (session) => session.origin !== "subagent" && (session.folder ?? folder) === folder,
      ),
  };
}

export const locator: Locator = {
  parseArguments(args) {
    const line = readArguments(args, ["resume", "r"]);
    const named = line.value("resume", "r");
    return commandLineOf({
      // It also takes a title.
      session: named && SESSION_ID.test(named) ? named : null,
      resumes: line.has("resume", "r", "continue", "c"),
      headless: line.has("query", "q", "oneshot", "z"),
    });
  },
  sessionChangeNotice: /^.{0,12}(New session started|↻ Resumed session|⑂ Branched session)/mu,
  keepsEarlierScreen: true,
  advice: "Run `herdr integration install hermes`, and restart Hermes",
  createFinder,
};
