import { basename, isAbsolute, resolve } from "node:path";
import { expandTilde } from "@shepherd/base/paths";
import * as z from "zod";
import { commandLineOf, isPlainId, readArguments, uuidOrNull } from "../shared/locate/arguments.ts";
import { type FileCache, jsonFile, type Parser, realFolder } from "../shared/locate/file-cache.ts";
import type { AgentProcess, Locator, Session, SessionFinder } from "../shared/locate/locator.ts";
import { sessionOf } from "../shared/locate/locator.ts";
import { readHead, stringField, timeOf } from "../shared/locate/log-ends.ts";
import { isOfThisRun } from "../shared/locate/process-files.ts";
import { sessionAt } from "../shared/locate/session-folders.ts";
import { logFolderIn } from "./settings.ts";

/** `sessions/<pid>.json`. It also holds a token, which is not kept. */
const pidFile = jsonFile(z.object({ sessionId: z.string().refine(isPlainId), cwd: z.string().optional() }));

const describeStart: Parser<Partial<Session>> = (path) => {
  const head = readHead(path, 4096).toString();
  const cwd = stringField(head, "cwd");
  return { folder: cwd && realFolder(cwd), createdAt: timeOf(stringField(head, "timestamp")) };
};

function createFinder(agent: AgentProcess, cache: FileCache): SessionFinder {
  const { roots, folder, env, pids, since } = agent;
  const setting = (place: string) => cache.read(`${place}/settings.json`, logFolderIn);
  const chosen = env.QWEN_RUNTIME_DIR || setting(`${folder}/.qwen`) || setting(roots[0]);
  const base = chosen ? resolve(folder ?? "/", expandTilde(chosen, env.HOME)) : roots[0];
  const chatsOf = (cwd: string | null, root = base) => `${root}/projects/${cwd?.replace(/[^a-zA-Z0-9]/g, "-")}/chats`;

  /** A session stays in the folder in which it began, though the process may move, as into a worktree. */
  function find(id: string, cwd = folder): Session {
    if (!isPlainId(id)) return sessionOf(id);
    const usual = `${chatsOf(cwd)}/${id}.jsonl`;
    const others = [base, ...roots].map((root) => `${chatsOf(folder, root)}/${id}.jsonl`);
    const path = [usual, ...others].find((log) => cache.stat(log)) ?? usual;
    return sessionAt(cache, "qwen", id, path, cache.read(path, describeStart) ?? {});
  }

  return {
    find,

    async selfReport() {
      const path = pids
        .map((pid) => `${roots[0]}/sessions/${pid}.json`)
        .find((file) => isOfThisRun(file, agent, cache));
      const file = path && cache.read(path, pidFile);
      if (!file) return null;
      return {
        session: find(file.sessionId, file.cwd),
        code: "pid_file",
        reason: "the agent's pid file names the session",
      };
    },

    candidates: (includeOld) =>
      cache
        .changedSince(chatsOf(folder), since, includeOld)
        .flatMap((name) => (uuidOrNull(basename(name, ".jsonl")) ? find(basename(name, ".jsonl")) : []))
        .filter((session) => session.exists && session.folder === folder),
  };
}

export const locator: Locator = {
  logFolderOf: ({ QWEN_RUNTIME_DIR: folder }) => (folder && isAbsolute(folder) ? folder : null),
  parseArguments(args) {
    const line = readArguments(args, ["resume", "r", "session-id"]);
    const forks = line.has("fork-session");
    return commandLineOf({
      session: uuidOrNull(line.value("session-id", ...(forks ? [] : ["resume", "r"]))),
      resumes: !forks && line.has("resume", "r", "continue", "c"),
      headless: line.has("prompt", "p"),
    });
  },
  relaunches: 2,
  advice: "Update Qwen Code, or run `herdr integration install qwen`, and restart it",
  createFinder,
};
