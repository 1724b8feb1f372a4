import { basename } from "node:path";
import { commandLineOf, isPlainId, readArguments, uuidOrNull } from "../shared/locate/arguments.ts";
import { type FileCache, type Parser, realFolder } from "../shared/locate/file-cache.ts";
import { statOrNull } from "../shared/locate/folder-watch.ts";
import {
  type AgentProcess,
  type Locator,
  type SelfReport,
  type Session,
  type SessionFinder,
  sessionOf,
} from "../shared/locate/locator.ts";
import { lastActivity, readHead, readTail, stringField, timeOf } from "../shared/locate/log-ends.ts";
import { findUnreadableLog } from "../shared/locate/unreadable-log.ts";
import { ShownJob } from "./locate-job.ts";
import { type PidFile, ProcessRecords } from "./locate-processes.ts";

/** A log may begin with bookkeeping, which names no folder. */
const LOG_SHAPE = { name: /\.jsonl$/, fields: ["sessionId", "parentUuid", "messageId", "leafUuid"] };
const MAX_FOLDER_NAME = 200;
const SEARCH_PAUSE_MS = { least: 1000, most: 60_000 };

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

function statusOf({ status, waitingFor }: PidFile): Pick<SelfReport, "waitingFor" | "isBusy"> {
  if (status === undefined) return {};
  return { waitingFor: status === "waiting" ? (waitingFor ?? "input needed") : null, isBusy: status !== "idle" };
}

function createFinder(agentProcess: AgentProcess, cache: FileCache): SessionFinder {
  const { roots, folder, since, env, commandLine } = agentProcess;
  const sources = roots.map((root) => {
    const records = new ProcessRecords(root, agentProcess, cache);
    return { records, shownJob: new ShownJob(records, commandLine.viewer?.target ?? commandLine.session) };
  });
  const projectOf = (cwd: string) => env.CLAUDE_CODE_PROJECT_DIR_NAME || projectName(cwd);
  // A folder that the Finder named has decomposed accents, which Claude may compose.
  const names = new Set(folder ? [folder.normalize(), folder].map(projectOf) : []);
  const usualProjects = roots.flatMap((root) => Array.from(names, (name) => `${root}/projects/${name}`));
  const ownProjects = usualProjects.slice(0, names.size);
  const places = new Map<string, { path: string | null; missingSince: number; searchedAt: number }>();

  /** A session that was resumed or moved to a worktree is in another project than its process's. */
  function search(id: string): string | undefined {
    return roots
      .values()
      .flatMap((root) => cache.names(`${root}/projects`).map((name) => `${root}/projects/${name}/${id}.jsonl`))
      .find(statOrNull);
  }

  function find(id: string, projects = usualProjects): Session {
    if (!isPlainId(id)) return sessionOf(id);
    const place = places.get(id) ?? { path: null, missingSince: cache.now, searchedAt: 0 };
    places.set(id, place);
    if (place.path && cache.stat(place.path)) place.missingSince = cache.now;
    else {
      let found = projects.map((name) => `${name}/${id}.jsonl`).find((path) => cache.stat(path));
      // The longer a log has been missing, the less often every project is searched for it.
      const { least, most } = SEARCH_PAUSE_MS;
      const pause = Math.min(most, Math.max(least, (place.searchedAt - place.missingSince) / 2));
      if (!found && Math.abs(cache.now - place.searchedAt) >= pause) {
        place.searchedAt = cache.now;
        found = search(id);
      }
      place.path = found ?? place.path;
    }
    const path = place.path ?? (projects[0] && `${projects[0]}/${id}.jsonl`);
    if (!path) return sessionOf(id);
    return cache.read(path, describeLog) ?? sessionOf(id, { log: { kind: "claude", path, sessionId: id } });
  }

  const sessionIn = (root: string, { sessionId, cwd }: PidFile) =>
    find(sessionId, cwd ? [`${root}/projects/${projectOf(cwd)}`] : undefined);

  return {
    find,

    async selfReport(title, pickShown) {
      const found = sources.find(({ records }) => records.own() ?? records.attachment());
      // `claude attach` and `claude agents` write no pid file.
      const source = found ?? (commandLine.viewer ? sources[0] : undefined);
      if (!source) return null;
      const { records, shownJob } = source;
      const own = records.own();
      if (own && !own.parkedJobId && !records.attachment()) {
        const reason = "Claude's file for this process names the session";
        return { session: sessionIn(records.root, own), code: "pid_file", reason, ...statusOf(own) };
      }
      const job = await shownJob.find(title, async (jobs) => {
        const shown = await pickShown(jobs.map((each) => sessionIn(records.root, each)));
        return jobs.find(({ sessionId }) => sessionId === shown?.key);
      });
      if (!job) {
        const reason = "the pane views Claude's background sessions, and nothing shows that it has one open";
        return { session: null, code: "no_session_open", reason };
      }
      const reason = "the pane views this background session";
      return { session: sessionIn(records.root, job), code: "background_session", reason, ...statusOf(job) };
    },

    candidates: (includeOld) =>
      ownProjects
        .flatMap((logs) => cache.changedSince(logs, since, includeOld).map((name) => `${logs}/${name}`))
        .filter((path) => path.endsWith(".jsonl") && uuidOrNull(basename(path, ".jsonl")))
        .flatMap((path) => cache.read(path, describeLog) ?? [])
        .flatMap((session) => (session.folder?.normalize() === folder?.normalize() ? { ...session, folder } : [])),

    unreadableLog: () => findUnreadableLog(cache, ownProjects, since, LOG_SHAPE),
  };
}

export const locator: Locator = {
  parseArguments(args) {
    const line = readArguments(args, ["resume", "r", "session-id"]);
    const [command, target = null] = line.positionals;
    const resumed = line.has("fork-session") ? null : uuidOrNull(line.value("resume", "r"));
    return commandLineOf({
      session: uuidOrNull(line.value("session-id")) ?? resumed,
      resumes: line.has("resume", "r", "continue", "c"),
      headless: line.has("print", "p"),
      viewer: command === "attach" || command === "agents" ? { target: command === "attach" ? target : null } : null,
    });
  },
  advice: "Update Claude Code, or run `herdr integration install claude` and restart it",
  createFinder,
};
