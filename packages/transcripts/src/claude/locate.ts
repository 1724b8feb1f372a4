import { basename, join } from "node:path";
import * as z from "zod";
import { isPlainId, launchOf, readArguments, uuidOrNull } from "../locate/arguments.ts";
import { type Disk, jsonFile, type Parser, realFolder } from "../locate/disk.ts";
import { statOrNull } from "../locate/folder-watch.ts";
import { type Locator, type Session, type Subject, sessionOf, type Trail } from "../locate/locator.ts";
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
function isCurrent(file: PidFile, { process: agent, folder }: Subject): boolean {
  if (!agent) return file.cwd !== undefined && realFolder(file.cwd) === folder;
  if (file.procStart !== undefined && process.platform === "linux") return file.procStart === agent.stamp;
  return file.startedAt === undefined || file.startedAt >= agent.startedAt - 1000;
}

function follow(subject: Subject, disk: Disk): Trail {
  const { roots, folder, since, env } = subject;
  const pidFiles = roots.flatMap((root) => subject.pids.map((pid) => ({ root, path: `${root}/sessions/${pid}.json` })));
  const projectOf = (cwd: string) => env.CLAUDE_CODE_PROJECT_DIR_NAME || projectName(cwd);
  const project = folder && projectOf(folder);
  const usualProjects = project ? roots.map((root) => `${root}/projects/${project}`) : [];
  const places = new Map<string, { path: string | null; missingSince: number; searchAt: number }>();

  /** A session that was resumed or moved to a worktree is in another project than its process's. */
  function search(id: string): string | undefined {
    return roots
      .values()
      .flatMap((root) => disk.names(`${root}/projects`).map((name) => `${root}/projects/${name}/${id}.jsonl`))
      .find(statOrNull);
  }

  function find(id: string, projects = usualProjects): Session {
    if (!isPlainId(id)) return sessionOf(id);
    const place = places.get(id) ?? { path: null, missingSince: disk.now, searchAt: 0 };
    places.set(id, place);
    if (place.path && disk.stat(place.path)) place.missingSince = disk.now;
    else {
      let found = projects.map((name) => `${name}/${id}.jsonl`).find((path) => disk.stat(path));
      if (!found && disk.now >= place.searchAt) {
        const { least, most } = SEARCH_PAUSE_MS;
        place.searchAt = disk.now + Math.min(most, Math.max(least, (disk.now - place.missingSince) / 2));
        found = search(id);
      }
      place.path = found ?? place.path;
    }
    const path = place.path ?? (projects[0] && `${projects[0]}/${id}.jsonl`);
    if (!path) return sessionOf(id);
    return disk.read(path, describeLog) ?? sessionOf(id, { log: { kind: "claude", path, sessionId: id } });
  }

  return {
    find,

    async own() {
      for (const { root, path } of pidFiles) {
        const file = disk.read(path, pidFile);
        if (!file || !isCurrent(file, subject)) continue;

        return {
          session: find(file.sessionId, file.cwd ? [`${root}/projects/${projectOf(file.cwd)}`] : undefined),
          reason: "Claude's file for this process names the session",
          waitingFor: file.status === "waiting" ? (file.waitingFor ?? "input needed") : null,
        };
      }
      return null;
    },

    candidates(thorough) {
      const [logs] = usualProjects;
      if (!logs) return [];
      return disk
        .changedSince(logs, since, thorough)
        .filter((name) => name.endsWith(".jsonl") && uuidOrNull(basename(name, ".jsonl")))
        .flatMap((name) => disk.read(`${logs}/${name}`, describeLog) ?? [])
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
    return launchOf({
      session: uuidOrNull(line.value("session-id")) ?? resumed,
      resumes: line.has("resume", "r", "continue", "c"),
      headless: line.has("print", "p"),
    });
  },
  // Its log is dated by the first prompt, not by the start.
  startupMs: 0,
  advice: "Update Claude Code, or run `herdr integration install claude` and restart it",
  follow,
};
