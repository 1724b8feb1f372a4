import { isAbsolute } from "node:path";
import type { Environment } from "@shepherd/base/environment";
import * as z from "zod";
import { commandLineOf, readArguments } from "../shared/locate/arguments.ts";
import { type FileCache, jsonFile } from "../shared/locate/file-cache.ts";
import type { AgentProcess, Locator, SessionFinder } from "../shared/locate/locator.ts";
import { isOfThisRun } from "../shared/locate/process-files.ts";
import { absoluteFor, logFinder, sessionFolderName } from "./locate-logs.ts";
import { notePathOf } from "./note.ts";
import { Settings } from "./settings.ts";

const settingsFile = jsonFile(Settings);

/** What a Pi that the launcher started says of its session. */
const noteFile = jsonFile(z.object({ version: z.literal(1), sessionFile: z.string() }));

function createFinder(agent: AgentProcess, cache: FileCache): SessionFinder {
  const { roots, folder, env, parentEnv, pids } = agent;
  const setting = (place: string) => cache.read(`${place}/settings.json`, settingsFile)?.sessionDir;
  const folderIn = (root: string) => `${root}/sessions/${sessionFolderName(folder ?? "")}`;
  const logsOf = (root: string, { PI_CODING_AGENT_SESSION_DIR: variable }: Environment) =>
    absoluteFor(agent, variable || setting(`${folder}/.pi`) || setting(root) || folderIn(root));
  const logs = logsOf(roots[0], env);
  // Pi sets its title, after which macOS hides its variables. Its logs may then be those of any account.
  const guesses = parentEnv ? [logsOf(roots[0], parentEnv), ...roots.map((root) => logsOf(root, {}))] : [];
  const others = new Set(guesses.filter((guess) => guess !== logs));
  const finder = logFinder("pi", { logFolders: [logs, ...others], folderIn }, agent, cache);

  return {
    ...finder,
    async selfReport() {
      const notes = pids.flatMap((pid) => [
        ...((parentEnv ?? env).PI_CODING_AGENT_SESSION_DIR ? [`${guesses[0] ?? logs}/${pid}.json`] : []),
        ...(parentEnv && env.SHEPHERD_HOME ? [notePathOf(env.SHEPHERD_HOME, pid)] : []),
      ]);
      const note = notes.find((path) => isOfThisRun(path, agent, cache));
      const path = note && cache.read(note, noteFile)?.sessionFile;
      if (!path) return null;
      return {
        session: finder.find(path),
        code: "pid_file",
        reason: "the launcher's note for this process names the session",
      };
    },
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
