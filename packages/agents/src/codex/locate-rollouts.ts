import { readdirSync } from "node:fs";
import { basename } from "node:path";
import { constants, zstdDecompressSync } from "node:zlib";
import { attempt } from "@shepherd/base/attempt";
import { DAY_MS } from "@shepherd/base/duration";
import { UUID } from "../shared/locate/arguments.ts";
import { type FileCache, type Parser, realFolder } from "../shared/locate/file-cache.ts";
import { type Session, sessionOf } from "../shared/locate/locator.ts";
import { lastActivity, readHead, readTail, stringField, timeOf } from "../shared/locate/log-ends.ts";

const SEARCH_AGAIN_MS = 700;
const ROLLOUT = new RegExp(`^rollout-[\\dT-]{19}-(${UUID.source})(?:_(${UUID.source}))?\\.jsonl(?:\\.zst)?$`);

export function threadOfFile(name: string): string | undefined {
  return ROLLOUT.exec(name)?.[1];
}

/** A thread id is a version 7 UUID, which begins with the time at which it was made. */
export function createdAtOf(id: string): number | null {
  return id[14] === "7" ? Number.parseInt(id.slice(0, 13).replace("-", ""), 16) || null : null;
}

/** The day folders that can hold what was made between two times, in any time zone. */
export function dayFolders(root: string, from: number, to: number): string[] {
  const folders: string[] = [];
  for (let day = Math.floor(from / DAY_MS - 0.5); day <= Math.floor(to / DAY_MS + 0.6); day++) {
    folders.push(`${root}/sessions/${new Date(day * DAY_MS).toISOString().slice(0, 10).replaceAll("-", "/")}`);
  }
  return folders;
}

function headOf(path: string): string {
  if (!path.endsWith(".zst")) return readHead(path, 64 << 10).toString();
  const options = { finishFlush: constants.ZSTD_e_flush, maxOutputLength: 32 << 20 };
  return attempt(() => zstdDecompressSync(readHead(path, 160 << 10), options).toString("utf8", 0, 64 << 10)) ?? "";
}

function originOf(header: string): Session["origin"] {
  if (/"source": ?\{\s*"(subagent|internal)"|"thread_source": ?"(?!user")/.test(header)) return "subagent";
  const originator = stringField(header, "originator");
  if (originator === null) return "unknown";
  return /exec|sdk|vscode|desktop|mcp/i.test(originator) || stringField(header, "source") === "exec"
    ? "headless"
    : "interactive";
}

export const describeRollout: Parser<Session> = (path, stats) => {
  const id = threadOfFile(basename(path)) ?? "";
  const [header = ""] = headOf(path).split("\n", 1);
  const cwd = stringField(header, "cwd");
  const startedAt = timeOf(stringField(header.slice(header.indexOf('"payload"')), "timestamp"));
  return sessionOf(id, {
    log: { kind: "codex", path, sessionId: id },
    exists: true,
    folder: cwd && realFolder(cwd),
    createdAt: basename(path).includes("_") ? (createdAtOf(id) ?? startedAt) : startedAt,
    activeAt: lastActivity(path.endsWith(".zst") ? header : readTail(path, stats), stats),
    origin: originOf(header),
  });
};

/** A rewind gives a thread another file. The newest is current, and a plain file beats its compressed copy. */
export function currentFile(paths: string[]): string | null {
  const rank = (path: string) => `${ROLLOUT.exec(basename(path))?.[2] ?? ""} ${path.endsWith(".zst") ? 0 : 1}`;
  return paths.reduce<string | null>(
    (best, path) => (best && (best === path || rank(best) >= rank(path)) ? best : path),
    null,
  );
}

const list = (folder: string) => (attempt(() => readdirSync(folder)) ?? []).map((name) => `${folder}/${name}`);

/** Finds the current file of a thread under one root, by file names alone. */
export class Rollouts {
  readonly #root: string;
  readonly #cache: FileCache;
  readonly #threads = new Map<string, string | null>();
  readonly #searchedAt = new Map<string, number>();
  #today = { hour: 0, folders: [] as string[] };

  constructor(root: string, cache: FileCache) {
    this.#root = root;
    this.#cache = cache;
  }

  pathOf(id: string): string | null {
    const known = this.#threads.get(id);
    const mustSearch = known ? !this.#cache.stat(known) : this.#isSearchDue(id);
    const earlier = mustSearch ? this.#search(id) : known ? [known] : [];
    const path = currentFile([...earlier, ...this.#filesIn(this.#freshFolders(), id)]);
    this.#threads.set(id, path);
    return path;
  }

  /** A log is filed under the day its thread began, and its first prompt may come days later. */
  #isSearchDue(id: string): boolean {
    const { now } = this.#cache;
    if (Math.abs(now - (this.#searchedAt.get(id) ?? 0)) < SEARCH_AGAIN_MS) return false;
    this.#searchedAt.set(id, now);
    return true;
  }

  /** Where the file of a new thread, or a thread's further file, goes. */
  #freshFolders(): string[] {
    const { now } = this.#cache;
    const hour = Math.floor(now / 3_600_000);
    if (hour !== this.#today.hour) this.#today = { hour, folders: dayFolders(this.#root, now, now + 3_600_000) };
    return this.#today.folders;
  }

  #filesIn(folders: string[], id: string): string[] {
    return folders.flatMap((folder) => this.#cache.read(folder, filesByThread)?.get(id) ?? []);
  }

  #search(id: string): string[] {
    const madeAt = createdAtOf(id);
    const { now } = this.#cache;
    const isDated = madeAt !== null && madeAt <= now && now - madeAt < 365 * DAY_MS;
    const days = isDated
      ? dayFolders(this.#root, madeAt, now)
      : list(`${this.#root}/sessions`).flatMap(list).flatMap(list);
    return this.#filesIn([...days, `${this.#root}/archived_sessions`], id);
  }
}

const filesByThread: Parser<Map<string | undefined, string[]>> = (folder) =>
  Map.groupBy(list(folder), (path) => threadOfFile(basename(path)));
