// Finds logs of Pi's format by name and by folder, for Pi and its forks.
import { basename, dirname, isAbsolute, join, resolve } from "node:path";
import { expandTilde } from "@shepherd/base/paths";
import { type FileCache, type Parser, realFolder } from "../shared/locate/file-cache.ts";
import { type AgentProcess, type Session, type SessionFinder, sessionOf } from "../shared/locate/locator.ts";
import { lastActivity, readHead, readTail, stringField, timeOf } from "../shared/locate/log-ends.ts";
import { findUnreadableLog } from "../shared/locate/unreadable-log.ts";

const LOG_SHAPE = { name: /\.jsonl$/, fields: ["cwd"] };

/** The name of a working folder under `sessions`. Many folders can share one. */
export function sessionFolderName(cwd: string): string {
  return `--${cwd.replace(/^[/\\]/, "").replace(/[/\\:]/g, "-")}--`;
}

function isMidTurn(tail: string): boolean {
  const last = tail.split("\n").findLast((line) => /"role":"(user|assistant|toolResult)"/.test(line));
  return last !== undefined && [null, "toolUse"].includes(stringField(last, "stopReason"));
}

const describeLog: Parser<Session> = (path, stats) => {
  // A fork may put a line ahead of the header.
  const lines = readHead(path, 16 << 10)
    .toString()
    .split("\n", 2);
  const header = lines.find((line) => stringField(line, "type") === "session") ?? "";
  const tail = readTail(path, stats);
  const cwd = stringField(header, "cwd");
  const createdAt = timeOf(stringField(header, "timestamp"));
  return sessionOf(path, {
    exists: true,
    folder: cwd && realFolder(cwd),
    createdAt,
    // A fork begins with copies of older records.
    activeAt: Math.max(lastActivity(tail, stats), createdAt ?? 0),
    size: stats.size,
    midTurn: isMidTurn(tail),
  });
};

export const absoluteFor = ({ folder, env }: AgentProcess, path: string) =>
  resolve(folder ?? "/", expandTilde(path, env.HOME));

/** The folders that hold a process's logs, its own first, and the one that a root gives its working folder. */
export interface LogFolders {
  logFolders: [string, ...string[]];
  folderIn(root: string): string;
}

export function logFinder(
  kind: string,
  { logFolders, folderIn }: LogFolders,
  agent: AgentProcess,
  cache: FileCache,
): SessionFinder {
  const { roots, folder, since } = agent;
  const paths = new Map<string, string>();

  /** A name is a path, or an id or the start of one. */
  function pathOf(name: string): string | undefined {
    if (isAbsolute(name) || /\/|\.jsonl$/.test(name)) return absoluteFor(agent, name);
    const matches = [...new Set([...logFolders, ...roots.map(folderIn)])].flatMap((place) =>
      cache.names(place).flatMap((file) => (file.includes(`_${name}`) ? `${place}/${file}` : [])),
    );
    return matches.length === 1 ? matches[0] : undefined;
  }

  /** One log must have one key, by whichever link it is reached. */
  function sessionAt(path: string): Session {
    const session = cache.read(path, describeLog) ?? sessionOf(path);
    let key = paths.get(`real ${path}`);
    if (!key && session.exists) {
      key = join(realFolder(dirname(path)), basename(path));
      paths.set(`real ${path}`, key);
    }
    return { ...session, key: key ?? path, log: { kind, path, sessionId: null } };
  }

  return {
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

    unreadableLog: () => findUnreadableLog(cache, [logFolders[0]], since, LOG_SHAPE),
  };
}
