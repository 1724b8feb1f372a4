import { readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, isAbsolute, join, relative } from "node:path";
import { isWithin } from "@shepherd/base/paths";
import type { ProcessTable } from "@shepherd/system/processes/table";
import { absoluteFor, logFinder, sessionFolderName } from "../pi/locate-logs.ts";
import { commandLineOf, readArguments } from "../shared/locate/arguments.ts";
import { type FileCache, type Parser, realFolder } from "../shared/locate/file-cache.ts";
import type { AgentProcess, Locator, SessionFinder } from "../shared/locate/locator.ts";
import { readHead } from "../shared/locate/log-ends.ts";
import { profileFolderOf } from "./profile.ts";

const TERMINAL = /^\/dev\/(pts\/\d+|ttys\d+)$/;
/** The mark after the `π` of its title is `>` at rest, `!` in a dialog, and otherwise a spinner. */
const TITLE_MARK = /^π (\S) /u;

/** `terminal-sessions/<terminal>` has the working folder on its first line and the log on its second. */
const logOfTerminal: Parser<string | undefined> = (path) => /^.*\n(.+)\n/.exec(readFileSync(path, "utf8"))?.[1];

/** Where a person's session lies. A subagent's log is further down, and a security scan's is elsewhere. */
const SESSION_LOG = /\/sessions\/[^/]+\/[^/]+$/;
const isOfCleanse: Parser<boolean> = (path) => readHead(path, 4096).includes('"customType":"cleanse"');

/** Releases differ in which name they give a folder that is both below the home and temporary. */
function folderNames(cwd: string, home: string | undefined): string[] {
  const below = (base: string | undefined) =>
    base && isWithin(realFolder(base), cwd) ? relative(realFolder(base), cwd).replace(/[/\\:]/g, "-") : undefined;
  const [inHome, inTemporary] = [below(home), below(tmpdir())];
  const names = [
    ...(inHome === undefined ? [] : [`-${inHome}`]),
    ...(inTemporary === undefined ? [] : [`-tmp${inTemporary && "-"}${inTemporary}`]),
  ];
  return names.length > 0 ? names : [sessionFolderName(cwd)];
}

function createFinder(agent: AgentProcess, cache: FileCache, processes: ProcessTable): SessionFinder {
  const { roots, folder, env, since, process } = agent;
  const [name, ...otherNames] = folderNames(folder ?? "/", env.HOME);
  const folderIn = (root: string, own = name) => `${root}/sessions/${own}`;
  const logs = absoluteFor(agent, env.PI_CODING_AGENT_SESSION_DIR || folderIn(roots[0]));
  const others = otherNames.map((other) => folderIn(roots[0], other));
  const finder = logFinder("omp", { logFolders: [logs, ...others], folderIn: (root) => folderIn(root) }, agent, cache);
  const places = [roots[0], ...(env.XDG_STATE_HOME ? [join(env.XDG_STATE_HOME, "omp", profileFolderOf(env))] : [])];
  const noteFolders = places.map((place) => `${place}/terminal-sessions`);
  let terminal: Promise<string | undefined> | undefined;

  /** Some work that it does beside the conversation has a session of its own, and overwrites the terminal's note. */
  const isSideSession = (log: string) =>
    !(dirname(log) === logs || SESSION_LOG.test(log)) || cache.read(log, isOfCleanse);

  return {
    ...finder,
    async selfReport(title) {
      if (!process) return null;
      // Its standard input comes first among its open files.
      terminal ??= processes.openFiles(process.pid).then((files) => files.find((path) => TERMINAL.test(path)));
      const device = (await terminal)?.slice("/dev/".length).replace("/", "-");
      // Later releases name a terminal after its first process, which is the agent or the shell that started it.
      const leaders = [process.pid, process.parentPid].map((pid) => `term-${pid}_`);
      const isOfTerminal = (note: string) => note === device || leaders.some((leader) => note.startsWith(leader));
      const notes = noteFolders.flatMap((place) =>
        cache.names(place).flatMap((note) => (isOfTerminal(note) ? `${place}/${note}` : [])),
      );
      // An older note is that of the last agent on this terminal, which may have ended only a moment ago.
      const own = notes.find((path) => (cache.stat(path)?.mtimeMs ?? 0) >= since);
      const log = own && cache.read(own, logOfTerminal);
      if (!log || isSideSession(log)) return null;
      const mark = title?.match(TITLE_MARK)?.[1];
      return {
        session: finder.find(log),
        code: "pid_file",
        reason: "the agent's note for this terminal names the session",
        waitingFor: mark === "!" ? "an approval or an answer" : null,
      };
    },
  };
}

export const locator: Locator = {
  logFolderOf: ({ PI_CODING_AGENT_SESSION_DIR: folder }) => (folder && isAbsolute(folder) ? folder : null),
  parseArguments(args) {
    const line = readArguments(args, ["session", "resume", "r", "session-dir", "profile", "cwd"]);
    const [sessions, profile] = [line.value("session-dir"), line.value("profile")];
    return commandLineOf({
      session: line.value("session", "resume", "r"),
      resumes: line.has("session", "continue", "c", "resume", "r"),
      headless: line.has("print", "p"),
      folder: line.value("cwd"),
      env: { ...(sessions && { PI_CODING_AGENT_SESSION_DIR: sessions }), ...(profile && { OMP_PROFILE: profile }) },
    });
  },
  sessionChangeNotice: /^ *(✔ New session started|Resumed session)/m,
  advice: "Run `herdr integration install omp`, and restart Oh My Pi",
  createFinder,
};
