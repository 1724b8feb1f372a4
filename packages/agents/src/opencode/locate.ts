import type { ProcessTable } from "@shepherd/system/processes/table";
import { commandLineOf, isPlainId, readArguments } from "../shared/locate/arguments.ts";
import type { FileCache } from "../shared/locate/file-cache.ts";
import { type AgentProcess, type Locator, type SessionFinder, sessionOf } from "../shared/locate/locator.ts";
import { TitleHistory } from "../shared/locate/pane-title.ts";
import { PLACEHOLDER_TITLE } from "./apply.ts";
import { OPENCODE } from "./homes.ts";
import { DatabaseFinder } from "./locate-database.ts";
import { describeSessionFile, SessionTable, type TitledSession } from "./locate-sessions.ts";
import type { Product } from "./product.ts";

/** A long title is cut and ends in dots, possibly in the middle of a character. */
const SESSION_TITLE = /^(.+?)(\uFFFD*(?:\.\.\.|…))?$/;
const VALUED = "s session m model agent prompt port hostname log-level dir mdns-domain cors server replay-limit";

function createFinder(
  product: Product,
  agentProcess: AgentProcess,
  cache: FileCache,
  processes: ProcessTable,
): SessionFinder {
  const { roots, folder, since } = agentProcess;
  const { kind, titlePrefix, bareTitle } = product;
  const database = new DatabaseFinder(product, agentProcess, cache, processes);
  const mayBeRemote = agentProcess.process?.argv.some((word) => /^(attach$|--server\b)/.test(word));
  let titled = { asked: "", ids: [] as string[] };
  const titles = new TitleHistory();
  const table = (path = database.path) => cache.shared(`${kind} ${path}`, () => new SessionTable(kind, path, cache));
  const projectsIn = (root: string) =>
    cache.names(`${root}/storage/session`).map((name) => `${root}/storage/session/${name}`);

  const shownIn = (title: string | null) =>
    title?.startsWith(titlePrefix) ? title.slice(titlePrefix.length).match(SESSION_TITLE) : null;

  function stored(id: string): TitledSession | undefined {
    const found = table().byId(id);
    if (found || !isPlainId(id)) return found;
    const inTables = roots.values().map((root) => table(`${root}/${kind}.db`).byId(id));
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
    const shown = shownIn(title);
    const session = shown && stored(id);
    return shown && session ? fits(shown, session) : undefined;
  }

  /** The sessions that a title may stand for. A session can be opened from another folder, or move to one. */
  function sessionsTitled(title: string | null): TitledSession[] {
    const shown = shownIn(title);
    if (!shown?.[1] || !folder) return [];
    const asked = `${database.path} ${title}`;
    if (asked !== titled.asked)
      titled = {
        asked,
        ids: table()
          .titled(folder, shown[1])
          .map(({ key }) => key),
      };
    const known = titled.ids.flatMap((id) => table().byId(id) ?? []);
    const recent = table()
      .activeSince(since)
      .filter(({ key }) => !titled.ids.includes(key));
    const fitting = [...known, ...recent].filter((session) => fits(shown, session));
    const local = fitting.filter((session) => session.folder === folder);
    return local.length > 0 || mayBeRemote ? local : fitting;
  }

  return {
    find: (id) => stored(id) ?? sessionOf(id),

    async selfReport(title) {
      await database.update();
      const [session, another] = sessionsTitled(title);
      if (!session || another) return null;
      const where = session.folder === folder ? "in this folder" : "that was active since it started";
      return { session, code: "pane_title", reason: `the pane's title is that of one session ${where}` };
    },

    candidates(includeOld) {
      if (!folder) return [];
      const rows = table()
        .activeSince(since)
        .filter((session) => session.folder === folder);
      const files = projectsIn(roots[0]).flatMap((project) =>
        cache
          .changedSince(project, since, includeOld)
          .flatMap((name) => cache.read(`${project}/${name}`, describeSessionFile) ?? []),
      );
      return [...rows, ...files.filter((file) => file.folder === folder && !table().byId(file.key))];
    },

    titleRulesOut(title, { key }) {
      if (title !== bareTitle) return shows(title, key) === false;
      const own = stored(key)?.title;
      return Boolean(own) && !PLACEHOLDER_TITLE.test(own ?? "");
    },

    hasLeft(title, session, wasTitled) {
      if (shows(title, session.key)) return titles.hasLeft(session, "its own");
      // A title that fits several other sessions does not say where the pane is, but it does say where it is not.
      const isElsewhere = title === bareTitle || sessionsTitled(title).length > 0;
      return titles.hasLeft(session, isElsewhere ? "bare" : "other", wasTitled);
    },

    unreadableLog(title) {
      // An upgrade leaves the old tables, so a title that is in none of them is the only sign of new ones.
      const shown = mayBeRemote ? undefined : shownIn(title)?.[1];
      const isMissing = shown !== undefined && table().lacksTitle(shown) && projectsIn(roots[0]).length === 0;
      return isMissing || table().hasUnknownShape ? database.path : null;
    },
  };
}

export const locatorOf = (product: Product): Locator => ({
  parseArguments(args) {
    const line = readArguments(args, VALUED.split(" "));
    const [first = null] = line.positionals;
    const isCommand = /^(run|mini|attach|serve|web|acp|pr)$/.test(first ?? "");
    const forks = line.has("fork");
    return commandLineOf({
      session: forks ? null : line.value("s", "session"),
      resumes: !forks && line.has("s", "session", "c", "continue"),
      headless: first === "run",
      // Version 2 starts these for its own terminals. Any other server may have a client that no pane shows.
      isServer: first === "serve" && line.has("service", "stdio"),
      folder: isCommand ? line.value("dir") : first,
    });
  },
  advice: "Give its session a title of its own with `/rename`",
  createFinder: (...context) => createFinder(product, ...context),
});

export const locator = locatorOf(OPENCODE);
