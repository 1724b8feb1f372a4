import { readFileSync } from "node:fs";
import type { ProcessTable } from "@shepherd/system/processes/table";
import { commandLineOf, isPlainId, readArguments, uuidOrNull } from "../shared/locate/arguments.ts";
import { type FileCache, type Parser, realFolder } from "../shared/locate/file-cache.ts";
import { type AgentProcess, type Locator, type SessionFinder, sessionOf } from "../shared/locate/locator.ts";
import { timeOf } from "../shared/locate/log-ends.ts";
import {
  createdSince,
  isTitleOf,
  type NamedSession,
  reportShown,
  sessionAt,
} from "../shared/locate/session-folders.ts";
import { WORKSPACE, workspaceField } from "./workspace.ts";

/** The process keeps this open in the folder of every session that it has opened, not only the one that it shows. */
const HOLD = /\/session-state\/([^/]+)\/inuse\.\d+\.hold$/;
const TITLE = /^(?:(.+) - )?GitHub Copilot$/;
const RELIST_MS = 10_000;

const workspaceFile: Parser<Pick<NamedSession, "title" | "folder" | "createdAt">> = (path) => {
  const yaml = readFileSync(path, "utf8");
  const cwd = workspaceField(yaml, "cwd");
  return {
    title: workspaceField(yaml, "name"),
    folder: cwd && realFolder(cwd),
    createdAt: timeOf(workspaceField(yaml, "created_at")),
  };
};

function createFinder(agent: AgentProcess, cache: FileCache, processes: ProcessTable): SessionFinder {
  const { roots, folder, pids, since } = agent;
  let held = { signs: "", at: 0, ids: [] as string[] };

  function find(id: string): NamedSession {
    if (!isPlainId(id)) return { ...sessionOf(id), title: null };
    const places = roots.map((root) => `${root}/session-state/${id}`);
    const place = places.find((path) => cache.stat(path)) ?? places[0];
    const { title = null, ...known } = cache.read(`${place}/${WORKSPACE}`, workspaceFile) ?? {};
    return { ...sessionAt(cache, "copilot", id, `${place}/events.jsonl`, known), title };
  }

  /** Listing open files is costly, so it waits for a sign that some session has been opened. */
  async function heldIds(title: string | null): Promise<string[]> {
    const times = ["session-state", "open-sessions-state.json"].map(
      (name) => cache.stat(`${roots[0]}/${name}`)?.mtimeMs,
    );
    const signs = `${title} ${times}`;
    if (signs !== held.signs || held.ids.length === 0 || Math.abs(cache.now - held.at) > RELIST_MS) {
      const files = (await Promise.all(pids.map((pid) => processes.openFiles(pid, cache.now)))).flat();
      held = { signs, at: cache.now, ids: [...new Set(files.flatMap((path) => HOLD.exec(path)?.[1] ?? []))] };
    }
    return held.ids;
  }

  return {
    find,

    async selfReport(title, pickShown) {
      const open = (await heldIds(title)).map(find);
      const shown = title?.match(TITLE);
      // A session is named at its first prompt, and until then the title is bare.
      const isInTitle = ({ title: name }: NamedSession) =>
        shown?.[1] ? isTitleOf(shown[1], name) : Boolean(shown) && !name;
      return reportShown(
        open,
        { code: "open_file", reason: "the agent holds the session's lock open" },
        isInTitle,
        pickShown,
      );
    },

    candidates: () =>
      createdSince(cache, `${roots[0]}/session-state`, since)
        .map(find)
        .filter((session) => session.exists && session.folder === folder),
  };
}

export const locator: Locator = {
  parseArguments(args) {
    const line = readArguments(args, ["resume", "r", "session-id", "config-dir"]);
    const root = line.value("config-dir");
    return commandLineOf({
      session: uuidOrNull(line.value("resume", "r", "session-id")),
      resumes: line.has("resume", "r", "continue"),
      headless: line.has("prompt", "p"),
      env: root ? { COPILOT_HOME: root } : {},
    });
  },
  advice: "Update GitHub Copilot CLI, and restart it",
  createFinder,
};
