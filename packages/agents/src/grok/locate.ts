import { readFileSync } from "node:fs";
import * as z from "zod";
import { commandLineOf, isPlainId, readArguments, uuidOrNull } from "../shared/locate/arguments.ts";
import { type FileCache, jsonFile, type Parser, realFolder } from "../shared/locate/file-cache.ts";
import { type AgentProcess, type Locator, type SessionFinder, sessionOf } from "../shared/locate/locator.ts";
import { timeOf } from "../shared/locate/log-ends.ts";
import { isSinceStart } from "../shared/locate/process-files.ts";
import {
  createdSince,
  isTitleOf,
  type NamedSession,
  reportShown,
  sessionAt,
} from "../shared/locate/session-folders.ts";
import { listOf } from "../shared/reduce/fields.ts";
import { Summary } from "./records.ts";

/** The sessions that are open at a terminal. A process has several after `/fork`, or from its dashboard. */
const activeFile = jsonFile(
  listOf(z.object({ session_id: z.string(), pid: z.number(), cwd: z.string(), opened_at: z.string() })),
);
const summaryFile = jsonFile(Summary);
const folderNote: Parser<string> = (path) => readFileSync(path, "utf8").trim();
const MAX_NAME_BYTES = 255;

const encode = (folder: string) =>
  encodeURIComponent(folder.toWellFormed()).replace(
    /[!'()*]/g,
    (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`,
  );

function createFinder(agent: AgentProcess, cache: FileCache): SessionFinder {
  const { roots, folder, pids, since } = agent;

  /** The folder that holds a working folder's sessions. One whose name would be too long has a note of its path. */
  function groupOf(root: string, cwd: string | null): string {
    const [sessions, name] = [`${root}/sessions`, encode(cwd ?? "")];
    if (name.length <= MAX_NAME_BYTES) return `${sessions}/${name}`;
    const noted = cache.names(sessions).find((other) => cache.read(`${sessions}/${other}/.cwd`, folderNote) === cwd);
    return `${sessions}/${noted ?? name}`;
  }

  function find(id: string, cwd = folder): NamedSession {
    if (!isPlainId(id)) return { ...sessionOf(id), title: null };
    const places = roots.map((root) => `${groupOf(root, cwd)}/${id}`);
    const place = places.find((path) => cache.stat(path)) ?? places[0];
    const summary = cache.read(`${place}/summary.json`, summaryFile);
    const session = sessionAt(cache, "grok", id, `${place}/updates.jsonl`, {
      folder: summary?.info?.cwd ? realFolder(summary.info.cwd) : null,
      createdAt: timeOf(summary?.created_at),
      origin: summary?.session_kind?.startsWith("subagent") ? "subagent" : "unknown",
    });
    return { ...session, title: summary?.generated_title ?? null };
  }

  return {
    find,

    selfReport(title, pickShown) {
      const open = (cache.read(`${roots[0]}/active_sessions.json`, activeFile) ?? []).flatMap((entry) =>
        entry && pids.includes(entry.pid) && isSinceStart(timeOf(entry.opened_at), agent)
          ? find(entry.session_id, entry.cwd)
          : [],
      );
      // The title is `<what it is doing> - <name> - grok`, of which only the last is always there.
      const isInTitle = ({ title: name }: NamedSession) =>
        name
          ? ` - ${title}`.endsWith(` - ${name} - grok`) || isTitleOf(title?.split(" - ").at(-2) ?? "", name)
          : title === "grok";
      return reportShown(
        open,
        { code: "pid_file", reason: "the agent's list of open sessions names it for this process" },
        isInTitle,
        pickShown,
      );
    },

    candidates: () =>
      createdSince(cache, groupOf(roots[0], folder), since)
        .map((id) => find(id))
        .filter((session) => session.exists),
  };
}

export const locator: Locator = {
  parseArguments(args) {
    const line = readArguments(args, ["resume", "r", "session-id", "s", "cwd"]);
    const forks = line.has("fork-session");
    return commandLineOf({
      session: uuidOrNull(line.value("session-id", "s", ...(forks ? [] : ["resume", "r"]))),
      resumes: !forks && line.has("resume", "r", "continue", "c"),
      headless: line.has("single", "p"),
      folder: line.value("cwd"),
    });
  },
  advice: "Update Grok, and restart it",
  createFinder,
};
