import { basename, dirname, isAbsolute, join, resolve } from "node:path";
import type { Environment } from "@shepherd/base/environment";
import { expandTilde } from "@shepherd/base/paths";
import * as z from "zod";
import { commandLineOf, readArguments } from "../shared/locate/arguments.ts";
import { type FileCache, jsonFile, type Parser, realFolder } from "../shared/locate/file-cache.ts";
import {
  type AgentProcess,
  type Locator,
  type Session,
  type SessionFinder,
  sessionOf,
} from "../shared/locate/locator.ts";
import { lastActivity, readHead, readTail, stringField, timeOf } from "../shared/locate/log-ends.ts";
import { findUnreadableLog } from "../shared/locate/unreadable-log.ts";
import { notePathOf } from "./note.ts";
import { Settings } from "./settings.ts";

const LOG_SHAPE = { name: /\.jsonl$/, fields: ["cwd"] };
const settingsFile = jsonFile(Settings);

/** What a Pi that the launcher started says of its session. */
const noteFile = jsonFile(z.object({ version: z.literal(1), sessionFile: z.string() }));
const CLOCK_SLACK_MS = 2000;

/** The name of a working folder under `sessions`. Many folders can share one. */
function sessionFolderName(cwd: string): string {
  return `--${cwd.replace(/^[/\\]/, "").replace(/[/\\:]/g, "-")}--`;
}

function isMidTurn(tail: string): boolean {
  const last = tail.split("\n").findLast((line) => /"role":"(user|assistant|toolResult)"/.test(line));
  return last !== undefined && [null, "toolUse"].includes(stringField(last, "stopReason"));
}

const describeLog: Parser<Session> = (path, stats) => {
  const [header = ""] = readHead(path, 16 << 10)
    .toString()
    .split("\n", 1);
  const tail = readTail(path, stats);
  const cwd = stringField(header, "cwd");
  const createdAt = timeOf(stringField(header, "timestamp"));
  return sessionOf(path, {
    log: { kind: "pi", path, sessionId: null },
    exists: true,
    folder: cwd && realFolder(cwd),
    createdAt,
    // A fork begins with copies of older records.
    activeAt: Math.max(lastActivity(tail, stats), createdAt ?? 0),
    size: stats.size,
    midTurn: isMidTurn(tail),
  });
};

function createFinder(agent: AgentProcess, cache: FileCache): SessionFinder {
  const { roots, folder, since, env, parentEnv, pids } = agent;
  const absolute = (path: string) => resolve(folder ?? "/", expandTilde(path, env.HOME));
  const setting = (place: string) => cache.read(`${place}/settings.json`, settingsFile)?.sessionDir;
  const folderIn = (root: string) => `${root}/sessions/${sessionFolderName(folder ?? "")}`;
  const logsOf = (root: string, { PI_CODING_AGENT_SESSION_DIR: variable }: Environment) =>
    absolute(variable || setting(`${folder}/.pi`) || setting(root) || folderIn(root));
  const logs = logsOf(roots[0], env);
  // Pi sets its title, after which macOS hides its variables. Its logs may then be those of any account.
  const guesses = parentEnv ? [logsOf(roots[0], parentEnv), ...roots.map((root) => logsOf(root, {}))] : [];
  const logFolders = [...new Set([logs, ...guesses])];
  const paths = new Map<string, string>();

  /** A name is a path, or an id or the start of one. */
  function pathOf(name: string): string | undefined {
    if (isAbsolute(name) || /\/|\.jsonl$/.test(name)) return absolute(name);
    const matches = [...new Set([...logFolders, ...roots.map(folderIn)])].flatMap((place) =>
      cache.names(place).flatMap((file) => (file.includes(`_${name}`) ? `${place}/${file}` : [])),
    );
    return matches.length === 1 ? matches[0] : undefined;
  }

  /** One log must have one key, by whichever link it is reached. */
  function sessionAt(path: string): Session {
    const session = cache.read(path, describeLog) ?? sessionOf(path, { log: { kind: "pi", path, sessionId: null } });
    let key = paths.get(`real ${path}`);
    if (!key && session.exists) {
      key = join(realFolder(dirname(path)), basename(path));
      paths.set(`real ${path}`, key);
    }
    return key && key !== path ? { ...session, key } : session;
  }

  return {
    async selfReport() {
      const notes = pids.flatMap((pid) => [
        ...((parentEnv ?? env).PI_CODING_AGENT_SESSION_DIR ? [`${guesses[0] ?? logs}/${pid}.json`] : []),
        ...(parentEnv && env.SHEPHERD_HOME ? [notePathOf(env.SHEPHERD_HOME, pid)] : []),
      ]);
      // An older note is that of an earlier process with the same pid.
      const note = notes.find((path) => (cache.stat(path)?.mtimeMs ?? 0) >= since - CLOCK_SLACK_MS);
      const path = note && cache.read(note, noteFile)?.sessionFile;
      if (!path) return null;
      return {
        session: sessionAt(path),
        code: "pid_file",
        reason: "the launcher's note for this process names the session",
      };
    },

    find(name) {
      const path = paths.get(name) ?? pathOf(name);
      if (!path) return sessionOf(name);
      paths.set(name, path);
      return sessionAt(path);
    },

    candidates: (includeOld) =>
      logFolders
        .flatMap((place) => cache.changedSince(place, since, includeOld).map((name) => `${place}/${name}`))
        .flatMap((path) => (path.endsWith(".jsonl") ? sessionAt(path) : []))
        .filter((session) => session.exists && session.folder === folder),

    unreadableLog: () => findUnreadableLog(cache, [logs], since, LOG_SHAPE),
  };
}

export const locator: Locator = {
  logFolderOf: ({ PI_CODING_AGENT_SESSION_DIR: folder }) => (folder && isAbsolute(folder) ? folder : null),
  parseArguments(args) {
    const line = readArguments(args, ["session", "session-id", "session-dir", "agent-dir"]);
    const [sessions, root] = [line.value("session-dir"), line.value("agent-dir")];
    return commandLineOf({
      session: line.value("session", "session-id"),
      // Pi erases its arguments as it starts.
      resumes: args.length === 0 ? null : line.has("session", "continue", "c", "resume", "r"),
      headless: line.has("print", "p"),
      env: { ...(sessions && { PI_CODING_AGENT_SESSION_DIR: sessions }), ...(root && { PI_CODING_AGENT_DIR: root }) },
    });
  },
  sessionChangeNotice: /^ *(✓ New session started|Resumed session|(Forked|Cloned) to new session|Session imported)/m,
  advice: "Install Shepherd's Pi extension, or run `herdr integration install pi`, and restart Pi",
  loggingAdvice: "Start Pi without `--no-session`.",
  createFinder,
};
