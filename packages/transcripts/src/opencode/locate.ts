import { join, resolve } from "node:path";
import { commandLineOf, isPlainId, readArguments } from "../locate/arguments.ts";
import type { FileCache } from "../locate/file-cache.ts";
import { type AgentProcess, type Locator, type SessionFinder, sessionOf } from "../locate/locator.ts";
import { TitleHistory } from "../locate/pane-title.ts";
import type { ProcessTable } from "../processes/table.ts";
import { describeSessionFile, SessionTable, type TitledSession } from "./locate-sessions.ts";

const TITLE = /^OC \| (.+?)(\.\.\.)?$/;
/** Shown with no session open, and until the open one has a title of its own. */
const BARE_TITLE = "OpenCode";
const UNTITLED = /^New session - /;
const VALUED = "s session m model agent prompt port hostname log-level dir mdns-domain cors";

function createFinder(
  { roots, folder, since, env, pids, process }: AgentProcess,
  cache: FileCache,
  processes: ProcessTable,
): SessionFinder {
  let database = resolve(roots[0], env.OPENCODE_DB || "opencode.db");
  let nextLookAt = 0;
  let titled = { title: null as string | null, ids: [] as string[] };
  const titles = new TitleHistory();
  const table = (path = database) => cache.shared(`opencode ${path}`, () => new SessionTable(path, cache));
  const projectsIn = (root: string) =>
    cache.names(`${root}/storage/session`).map((name) => `${root}/storage/session/${name}`);

  /** Its open files name the database whatever channel or variable chose it. */
  async function findDatabase(): Promise<void> {
    if (!process || cache.now < nextLookAt) return;
    const files = (await Promise.all(pids.map((pid) => processes.openFiles(pid)))).flat();
    const open = files.find((path) => /\/opencode[^/]*\.db$/.test(path));
    if (open && cache.stat(open)?.ino !== cache.stat(database)?.ino) database = open;
    nextLookAt = open ? Number.POSITIVE_INFINITY : cache.now + Math.max(1000, (cache.now - since) / 4);
  }

  function stored(id: string): TitledSession | undefined {
    const found = table().byId(id);
    if (found || !isPlainId(id)) return found;
    const inTables = roots.values().map((root) => table(`${root}/opencode.db`).byId(id));
    const inTrees = roots
      .values()
      .flatMap(projectsIn)
      .map((project) => cache.read(`${project}/${id}.json`, describeSessionFile));
    return inTables.find(Boolean) ?? inTrees.find(Boolean) ?? undefined;
  }

  const fits = (shown: RegExpMatchArray, { title }: TitledSession) =>
    shown[2] ? title.startsWith(shown[1] ?? "") : title.trim() === shown[1];

  /** Undefined when the title is no session's. */
  function shows(title: string | null, id: string): boolean | undefined {
    const shown = title?.match(TITLE);
    const session = shown && stored(id);
    return shown && session ? fits(shown, session) : undefined;
  }

  return {
    find: (id) => stored(id) ?? sessionOf(id),

    async selfReport(title) {
      await findDatabase();
      const shown = title?.match(TITLE);
      if (!shown?.[1] || !folder) return null;
      if (title !== titled.title)
        titled = {
          title,
          ids: table()
            .titled(folder, shown[1])
            .map(({ key }) => key),
        };
      const recent = table()
        .updatedSince(folder, since)
        .filter(({ key }) => !titled.ids.includes(key));
      const known = titled.ids.flatMap((id) => table().byId(id) ?? []);
      const [session, another] = [...known, ...recent].filter((each) => fits(shown, each));
      if (!session || another) return null;
      return { session, reason: "the pane's title is that of one session in this folder", waitingFor: null };
    },

    candidates(includeOld) {
      if (!folder) return [];
      const rows = table().updatedSince(folder, since);
      const files = projectsIn(roots[0]).flatMap((project) =>
        cache
          .changedSince(project, since, includeOld)
          .flatMap((name) => cache.read(`${project}/${name}`, describeSessionFile) ?? []),
      );
      return [...rows, ...files.filter((file) => file.folder === folder && !table().byId(file.key))];
    },

    titleRulesOut: (title, { key }) =>
      title === BARE_TITLE ? !UNTITLED.test(stored(key)?.title ?? "") : shows(title, key) === false,

    hasLeft: (title, session) =>
      titles.hasLeft(session, title === BARE_TITLE ? "bare" : shows(title, session.key) ? "its own" : "other"),
  };
}

export const opencodeLocator: Locator = {
  program: /(^|\/)\.?opencode2?(\.exe)?$/,
  rootOf(env) {
    if (env.XDG_DATA_HOME) return join(env.XDG_DATA_HOME, "opencode");
    return env.HOME ? join(env.HOME, ".local/share/opencode") : null;
  },
  parseArguments(args) {
    const line = readArguments(args, VALUED.split(" "));
    const [first = null] = line.positionals;
    const isCommand = /^(run|attach|serve|web|acp|pr)$/.test(first ?? "");
    const forks = line.has("fork");
    return commandLineOf({
      session: forks ? null : line.value("s", "session"),
      resumes: !forks && line.has("s", "session", "c", "continue"),
      headless: first === "run",
      folder: isCommand ? line.value("dir") : first,
    });
  },
  // A session is dated by its first prompt, not by the start.
  startupMs: 0,
  advice: "Run `herdr integration install opencode` and restart OpenCode",
  createFinder,
};
