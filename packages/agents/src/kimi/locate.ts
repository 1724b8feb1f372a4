import { createHash } from "node:crypto";
import { basename } from "node:path";
import { commandLineOf, isPlainId, readArguments } from "../shared/locate/arguments.ts";
import { type FileCache, jsonFile, realFolder } from "../shared/locate/file-cache.ts";
import {
  type AgentProcess,
  type Locator,
  type Session,
  type SessionFinder,
  sessionOf,
} from "../shared/locate/locator.ts";
import { isOfThisRun } from "../shared/locate/process-files.ts";
import { createdSince, sessionAt } from "../shared/locate/session-folders.ts";
import { SessionFile } from "./records.ts";

const sessionFile = jsonFile(SessionFile);

function createFinder(agent: AgentProcess, cache: FileCache): SessionFinder {
  const { roots, folder, pids, since } = agent;
  // The sessions of a working folder are in `wd_<its name>_<this>`.
  const hash = createHash("sha256")
    .update((folder ?? "").replace(/\/$/, ""))
    .digest("hex")
    .slice(0, 12);
  const groupsIn = (root: string) => cache.names(`${root}/sessions`).map((name) => `${root}/sessions/${name}`);
  const places = new Map<string, string>();

  function placeOf(id: string): string | undefined {
    const search = () =>
      roots
        .flatMap(groupsIn)
        .map((group) => `${group}/${id}`)
        .find((path) => cache.stat(path));
    const place = places.get(id) ?? (isPlainId(id) ? search() : undefined);
    if (place) places.set(id, place);
    return place;
  }

  function find(id: string): Session {
    const place = placeOf(id);
    if (!place) return sessionOf(id);
    const file = cache.read(`${place}/state.json`, sessionFile);
    return sessionAt(cache, "kimi", id, `${place}/agents/main/wire.jsonl`, {
      folder: file?.cwd ? realFolder(file.cwd) : null,
      createdAt: new Date(file?.createdAt ?? 0).getTime() || null,
    });
  }

  /** When this process announced itself in the session; 0 if it is not there. */
  function enteredAt(id: string): number {
    const place = placeOf(id);
    const notes = place
      ? cache.names(`${place}/presence`).filter((name) => pids.includes(Number.parseInt(name, 10)))
      : [];
    const own = notes.map((name) => `${place}/presence/${name}`).find((path) => isOfThisRun(path, agent, cache));
    return (own && cache.stat(own)?.mtimeMs) || 0;
  }

  return {
    find,

    async selfReport() {
      // Only a session that is open has a lock, so the others need no look.
      const open = cache.names(`${roots[0]}/locks/sessions`).map((name) => basename(name, ".lock"));
      const [id] = open.filter(enteredAt).sort((a, b) => enteredAt(b) - enteredAt(a));
      return id
        ? { session: find(id), code: "pid_file", reason: "the session's folder has a file for this process" }
        : null;
    },

    candidates: () =>
      groupsIn(roots[0])
        .flatMap((group) => (group.endsWith(hash) ? createdSince(cache, group, since) : []))
        .map(find)
        .filter((session) => session.exists),
  };
}

export const locator: Locator = {
  parseArguments(args) {
    const line = readArguments(args, ["session", "S", "resume", "r"]);
    return commandLineOf({
      session: line.value("session", "S", "resume", "r"),
      // Kimi erases its arguments as it starts.
      resumes: args.length === 0 ? null : line.has("session", "S", "resume", "r", "continue", "c"),
      headless: line.has("prompt", "p"),
    });
  },
  advice: "Update Kimi Code, and restart it",
  createFinder,
};
