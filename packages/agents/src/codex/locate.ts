import { readdirSync, readFileSync } from "node:fs";
import { basename, dirname } from "node:path";
import { parseAs } from "@shepherd/base/attempt";
import type { ProcessTable } from "@shepherd/system/processes/table";
import { commandLineOf, readArguments, uuidOrNull } from "../shared/locate/arguments.ts";
import { FILE_CLOCK_LAG_MS, type FileCache, type Parser } from "../shared/locate/file-cache.ts";
import {
  type AgentProcess,
  type Locator,
  type Session,
  type SessionFinder,
  sessionOf,
} from "../shared/locate/locator.ts";
import { TitleHistory, withoutSpinner } from "../shared/locate/pane-title.ts";
import { findUnreadableLog } from "../shared/locate/unreadable-log.ts";
import { createdAtOf, dayFolders, describeRollout, Rollouts, threadOfFile } from "./locate-rollouts.ts";
import { IndexEntry } from "./records.ts";

/** A list of open files that was made for another pane this recently is still good, unless a thread has begun since. */
const SHARED_LIST_MS = 1400;
const LOG_SHAPE = { name: /\.jsonl$/, fields: ["cwd"] };
const LOCKS = "thread-writer-locks";
/** An empty file appears here for each thread that a terminal opens, before the thread has a log. */
const SHOWN = "tui-thread-reference-capabilities";
const TITLE_ID = /[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{5}/;
const VALUED = "c config m model p profile s sandbox a ask-for-approval C cd i image add-dir enable disable remote";

/** The latest name of each thread. Only the lines of threads that are asked for are parsed. */
const threadNames: Parser<(id: string) => string | undefined> = (path) => {
  const index = readFileSync(path, "utf8");
  const names = new Map<string, string | undefined>();
  return (id) => {
    if (!names.has(id)) {
      const at = index.lastIndexOf(`"${id}"`);
      const [line = ""] = at < 0 ? [] : index.slice(index.lastIndexOf("\n", at) + 1).split("\n", 1);
      names.set(id, parseAs(IndexEntry, line)?.thread_name);
    }
    return names.get(id);
  };
};

/** By default the title is `<thread name> | <project>`, after a spinner while the agent works. */
function showsName(title: string, name: string): boolean {
  const parts = withoutSpinner(title).split(" | ").slice(0, -1);
  return parts.some(
    (part) => part === name || (/.(…|\.{3})$/.test(part) && name.startsWith(part.replace(/(…|\.{3})$/, ""))),
  );
}

const lockedThreads: Parser<string[]> = (path) =>
  readdirSync(path).flatMap((name) => uuidOrNull(basename(name, ".lock")) ?? []);

function threadOfOpenFile(path: string): string | null | undefined {
  return basename(dirname(path)) === LOCKS ? uuidOrNull(basename(path, ".lock")) : threadOfFile(basename(path));
}

function createFinder(
  { roots, folder, since, pids, process }: AgentProcess,
  cache: FileCache,
  processes: ProcessTable,
): SessionFinder {
  const [root] = roots;
  const titles = new TitleHistory();
  const nameOf = (id: string) => cache.read(`${root}/session_index.jsonl`, threadNames)?.(id);
  const lockedIds = () => cache.read(`${root}/${LOCKS}`, lockedThreads) ?? [];
  /** The last part of the title, which is all of it while no thread has a name. */
  let project = folder ? basename(folder) : undefined;
  let held = { ids: [] as string[], folderTimes: "", checkedAt: 0 };
  let days = { until: 0, folders: [] as string[] };

  function find(id: string): Session {
    for (const place of roots) {
      const path = cache.shared(`codex ${place}`, () => new Rollouts(place, cache)).pathOf(id);
      const session = path && cache.read(path, describeRollout);
      if (session) return session;
    }
    return sessionOf(id, { createdAt: createdAtOf(id) });
  }

  function daysSinceStart(): string[] {
    const until = cache.now + 3_600_000;
    if (cache.now > days.until) days = { until, folders: dayFolders(root, since, until) };
    return days.folders;
  }

  /** Listing open files is slow, so it is repeated only when a folder that a new thread changes has changed. */
  async function heldThreads(): Promise<string[]> {
    if (!process) return [];
    const times = [`${root}/${LOCKS}`, ...daysSinceStart().slice(-3)].map((path) => cache.stat(path)?.mtimeMs ?? 0);
    const folderTimes = times.join();
    const pause = cache.stat(`${root}/${LOCKS}`) ? 30_000 : 1500;
    if (folderTimes !== held.folderTimes || Math.abs(cache.now - held.checkedAt) >= pause) {
      const notBefore = Math.max(cache.now - SHARED_LIST_MS, ...times.map((time) => time + FILE_CLOCK_LAG_MS));
      const files = (await Promise.all(pids.map((pid) => processes.openFiles(pid, notBefore)))).flat();
      held = {
        ids: [...new Set(files.flatMap((path) => threadOfOpenFile(path) ?? []))],
        folderTimes,
        checkedAt: cache.now,
      };
    }
    return held.ids;
  }

  const lastUsed = (session: Session) =>
    Math.max(
      session.activeAt,
      session.createdAt ?? 0,
      cache.stat(`${root}/${LOCKS}/${session.key}.lock`)?.mtimeMs ?? 0,
    );

  /** After `/clear` the old thread stays open too. A subagent's thread is locked a moment before its log says so. */
  async function openThread(): Promise<Session | undefined> {
    const threads = (await heldThreads()).map(find).filter((session) => session.origin !== "subagent");
    const shown = threads.filter(({ key, exists }) => exists || cache.stat(`${root}/${SHOWN}/${key}`));
    return (shown.length > 0 ? shown : threads).sort((a, b) => lastUsed(b) - lastUsed(a))[0];
  }

  function titledThread(title: string | null): Session | undefined {
    const prefix = title?.match(TITLE_ID)?.[0];
    if (!prefix) return undefined;
    const named = [...cache.names(`${root}/${LOCKS}`), ...cache.names(`${root}/${SHOWN}`)];
    const id = named.find((name) => name.startsWith(prefix))?.slice(0, 36);
    return id ? find(id) : candidates(true).find(({ key }) => key.startsWith(prefix));
  }

  function shows(title: string | null, id: string): boolean | undefined {
    const name = title?.includes(" | ") ? nameOf(id) : undefined;
    return title && name ? showsName(title, name) : undefined;
  }

  /** The shared server keeps a lock on every thread that one of its terminals has open. */
  const threadsNamed = (title: string | null) =>
    title?.includes(" | ") ? lockedIds().filter((id) => shows(title, id)) : [];

  /** A pane can open a thread of any folder, but of several with one name it is taken to be in its own folder's. */
  function namedThread(title: string | null): Session | undefined {
    const named = threadsNamed(title)
      .map(find)
      .filter(({ origin }) => origin !== "subagent");
    const [session, another] = named.length > 1 ? named.filter((thread) => thread.folder === folder) : named;
    return another ? undefined : session;
  }

  const showsAnother = (title: string | null, { key }: Session) =>
    shows(title, key) === false && threadsNamed(title).length > 0;

  function candidates(includeOld: boolean): Session[] {
    const written = daysSinceStart().flatMap((day) => cache.changedSince(day, since, includeOld).map(threadOfFile));
    // A resumed thread stays in the folder of its first day; only its lock shows that it is in use.
    return [...new Set([...written, ...lockedIds()])]
      .flatMap((id) => (id ? find(id) : []))
      .filter((session) => session.exists && session.folder === folder);
  }

  return {
    find,
    candidates,
    unreadableLog: () => findUnreadableLog(cache, daysSinceStart(), since, LOG_SHAPE),

    async selfReport(title) {
      const titled = titledThread(title);
      const open = titled ? undefined : await openThread();
      const session = titled ?? open ?? namedThread(title);
      if (!session) return null;
      return open
        ? { session, code: "open_file", reason: "the Codex process holds the thread open" }
        : { session, code: "pane_title", reason: "the pane's title names the thread" };
    },

    sharesHooks: () => process !== null && cache.stat(`${root}/app-server-daemon/daemon.pid`) !== null,

    titleRulesOut: showsAnother,

    hasLeft(title, session, wasTitled) {
      const isOwn = shows(title, session.key);
      if (isOwn) project = title?.split(" | ").at(-1);
      const kind = isOwn ? "its own" : title === project ? "bare" : "other";
      return titles.hasLeft(session, kind, wasTitled) || showsAnother(title, session);
    },
  };
}

export const locator: Locator = {
  parseArguments(args) {
    const line = readArguments(args, VALUED.split(" "));
    const headless = /^(e|exec|review|app-server|mcp-server)$/.test(line.positionals[0] ?? "");
    const [command, id] = line.positionals.slice(headless ? 1 : 0);
    const resumes = command === "resume";
    return commandLineOf({
      session: resumes ? uuidOrNull(id) : null,
      resumes,
      headless,
      isServer: /-server$/.test(line.positionals[0] ?? ""),
      folder: line.value("C", "cd"),
    });
  },
  // The banner at the top of every thread. It matters where the title is set to show no thread.
  sessionChangeNotice: />_ OpenAI Codex \(v/,
  // Herdr tells that Codex is working by the spinner in its title.
  advice:
    'Start Codex with `--no-daemon`, or put `terminal_title = ["spinner", "session-id"]` under `[tui]` in its config.toml',
  createFinder,
};
