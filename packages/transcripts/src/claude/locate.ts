import { basename, join } from "node:path";
import * as z from "zod";
import { commandLineOf, isPlainId, readArguments, uuidOrNull } from "../locate/arguments.ts";
import { type FileCache, jsonFile, type Parser, realFolder } from "../locate/file-cache.ts";
import { statOrNull } from "../locate/folder-watch.ts";
import { type AgentProcess, type Locator, type Session, type SessionFinder, sessionOf } from "../locate/locator.ts";
import { lastActivity, readHead, readTail, stringField, timeOf } from "../locate/log-ends.ts";

const MAX_FOLDER_NAME = 200;
const SEARCH_PAUSE_MS = { least: 1000, most: 60_000 };

const pidFile = jsonFile(
  z.object({
    sessionId: z.string().refine(isPlainId),
    cwd: z.string().optional(),
    startedAt: z.number().optional(),
    procStart: z.coerce.string().optional(),
    status: z.string().optional(),
    waitingFor: z.string().nullish(),
  }),
);
type PidFile = NonNullable<ReturnType<typeof pidFile>>;

/** The name of a working folder under `projects`. Many folders can share one. */
function projectName(cwd: string): string {
  const name = cwd.replace(/[^A-Za-z0-9]/g, "-");
  if (name.length <= MAX_FOLDER_NAME) return name;
  const hash = cwd.split("").reduce((sum, unit) => (sum * 31 + unit.charCodeAt(0)) | 0, 0);
  return `${name.slice(0, MAX_FOLDER_NAME)}-${Math.abs(hash).toString(36)}`;
}

const describeLog: Parser<Session> = (path, stats) => {
  const sessionId = basename(path, ".jsonl");
  const head = readHead(path, 256 << 10).toString();
  const tail = readTail(path, stats);
  const cwd = stringField(head, "cwd");
  const entrypoint = stringField(tail, "entrypoint");
  return sessionOf(sessionId, {
    log: { kind: "claude", path, sessionId },
    exists: true,
    folder: cwd && realFolder(cwd),
    createdAt: timeOf(stringField(head, "timestamp")),
    activeAt: lastActivity(tail, stats),
    size: stats.size,
    isEmpty: cwd === null,
    origin: entrypoint === null ? "unknown" : entrypoint === "cli" ? "interactive" : "headless",
  });
};

/** A killed process leaves its file behind for the next one with that pid. */
function isCurrent(file: PidFile, { process: agent, folder }: AgentProcess): boolean {
  if (!agent) return file.cwd !== undefined && realFolder(file.cwd) === folder;
  if (file.procStart !== undefined && process.platform === "linux") return file.procStart === agent.stamp;
  return file.startedAt === undefined || file.startedAt >= agent.startedAt - 1000;
}

function createFinder(agentProcess: AgentProcess, cache: FileCache): SessionFinder {
  const { roots, folder, since, env } = agentProcess;
  const pidFiles = roots.flatMap((root) =>
    agentProcess.pids.map((pid) => ({ root, path: `${root}/sessions/${pid}.json` })),
  );
  const projectOf = (cwd: string) => env.CLAUDE_CODE_PROJECT_DIR_NAME || projectName(cwd);
  const project = folder && projectOf(folder);
  const usualProjects = project ? roots.map((root) => `${root}/projects/${project}`) : [];
  const places = new Map<string, { path: string | null; missingSince: number; searchAt: number }>();

  /** A session that was resumed or moved to a worktree is in another project than its process's. */
  function search(id: string): string | undefined {
    return roots
      .values()
      .flatMap((root) => cache.names(`${root}/projects`).map((name) => `${root}/projects/${name}/${id}.jsonl`))
      .find(statOrNull);
  }

  function find(id: string, projects = usualProjects): Session {
    if (!isPlainId(id)) return sessionOf(id);
    const place = places.get(id) ?? { path: null, missingSince: cache.now, searchAt: 0 };
    places.set(id, place);
    if (place.path && cache.stat(place.path)) place.missingSince = cache.now;
    else {
      let found = projects.map((name) => `${name}/${id}.jsonl`).find((path) => cache.stat(path));
      if (!found && cache.now >= place.searchAt) {
        const { least, most } = SEARCH_PAUSE_MS;
        place.searchAt = cache.now + Math.min(most, Math.max(least, (cache.now - place.missingSince) / 2));
        found = search(id);
      }
      place.path = found ?? place.path;
    }
    const path = place.path ?? (projects[0] && `${projects[0]}/${id}.jsonl`);
    if (!path) return sessionOf(id);
    return cache.read(path, describeLog) ?? sessionOf(id, { log: { kind: "claude", path, sessionId: id } });
  }

  return {
    find,

    async selfReport() {
      for (const { root, path } of pidFiles) {
        const file = cache.read(path, pidFile);
        if (!file || !isCurrent(file, agentProcess)) continue;

        return {
          session: find(file.sessionId, file.cwd ? [`${root}/projects/${projectOf(file.cwd)}`] : undefined),
          reason: "Claude's file for this process names the session",
          waitingFor: file.status === "waiting" ? (file.waitingFor ?? "input needed") : null,
        };
      }
      return null;
    },

    candidates(includeOld) {
      const [logs] = usualProjects;
      if (!logs) return [];
      return cache
        .changedSince(logs, since, includeOld)
        .filter((name) => name.endsWith(".jsonl") && uuidOrNull(basename(name, ".jsonl")))
        .flatMap((name) => cache.read(`${logs}/${name}`, describeLog) ?? [])
        .filter((session) => session.folder === folder);
    },
  };
}

export const claudeLocator: Locator = {
  program: /(^|\/)claude(-code)?(\.exe)?$|\/claude-code\/cli\.js$|\/claude\/versions\/[^/]+$/,
  rootOf: (env) => env.CLAUDE_CONFIG_DIR || (env.HOME ? join(env.HOME, ".claude") : null),
  parseArguments(args) {
    const line = readArguments(args, ["resume", "r", "session-id"]);
    const resumed = line.has("fork-session") ? null : uuidOrNull(line.value("resume", "r"));
    return commandLineOf({
      session: uuidOrNull(line.value("session-id")) ?? resumed,
      resumes: line.has("resume", "r", "continue", "c"),
      headless: line.has("print", "p"),
    });
  },
  // Its log is dated by the first prompt, not by the start.
  startupMs: 0,
  advice: "Update Claude Code, or run `herdr integration install claude` and restart it",
  createFinder,
};
