import { readdirSync, readFileSync, realpathSync, type Stats } from "node:fs";
import { attempt, parseAs } from "@shepherd/base/attempt";
import type * as z from "zod";
import { FolderWatch, statOrNull } from "./folder-watch.ts";

const UNUSED_MS = 30_000;
// File times come from a coarser clock than process start times.
export const FILE_CLOCK_LAG_MS = 20;

/** Turns a file into a value. The function itself is the cache key, so it must be a constant. */
export type Parser<T> = (path: string, stats: Stats) => T;

/** What is known of one path as of the last round that asked for it. */
interface CachedPath {
  round: number;
  stats: Stats | null;
  settled: boolean;
  values: Map<Parser<unknown>, unknown>;
}

function isSame(a: Stats | null, b: Stats | null): boolean {
  return a?.ino === b?.ino && a?.size === b?.size && a?.ctimeMs === b?.ctimeMs;
}

export function realFolder(path: string): string {
  return attempt(() => realpathSync.native(path)) ?? path;
}

export function jsonFile<Schema extends z.ZodType>(schema: Schema): Parser<z.output<Schema> | null> {
  return (path) => parseAs(schema, readFileSync(path, "utf8"));
}

const listing: Parser<string[]> = (path) => readdirSync(path);

/** The file system as one round of binding sees it: a path costs one `stat` a round, and is read only once changed. */
export class FileCache {
  readonly #paths = new Map<string, CachedPath>();
  readonly #shared = new Map<string, { round: number; value: object }>();
  #round = 0;
  #sweep = { round: 0, at: 0 };

  /** The time at which this round began. */
  now = 0;

  get round(): number {
    return this.#round;
  }

  /** A watched folder has changed since the last round. */
  get hasChanges(): boolean {
    return this.#shared
      .values()
      .some(({ round, value }) => round === this.#round && value instanceof FolderWatch && value.hasChanges);
  }

  beginRound(now: number): void {
    this.now = now;
    if (Math.abs(now - this.#sweep.at) > UNUSED_MS) {
      this.#forgetBefore(this.#sweep.round);
      this.#sweep = { round: this.#round + 1, at: now };
    }
    this.#round += 1;
  }

  stat(path: string): Stats | null {
    return this.#lookUp(path).stats;
  }

  /** Null when the file is missing or the parser throws. The same object comes back until the file changes. */
  read<T>(path: string, parse: Parser<T>): T | null {
    const { stats, values } = this.#lookUp(path);
    // Opening a pipe or a device could block for ever.
    if (!stats || !(stats.isFile() || stats.isDirectory())) return null;
    const read = () => parse(path, stats);
    if (!values.has(parse)) values.set(parse, attempt(read));
    return values.get(parse) as T | null;
  }

  names(folder: string): string[] {
    return this.read(folder, listing) ?? [];
  }

  /** Names of a folder's files that changed since then; see `FolderWatch`. */
  changedSince(folder: string, since: number, includeOld: boolean): string[] {
    const folderWatch = this.shared(`watch ${folder}`, () => new FolderWatch(folder));
    return folderWatch.changedSince(since - FILE_CLOCK_LAG_MS, includeOld, this.stat(folder));
  }

  /** An object that lasts from round to round. It is dropped, and closed if it can be, once it has long been unused. */
  shared<T extends object>(key: string, open: () => T): T {
    const kept = this.#shared.get(key) ?? { round: 0, value: open() };
    kept.round = this.#round;
    this.#shared.set(key, kept);
    return kept.value as T;
  }

  close(): void {
    this.#forgetBefore(Number.POSITIVE_INFINITY);
  }

  #lookUp(path: string): CachedPath {
    const before = this.#paths.get(path);
    if (before?.round === this.#round) return before;
    const stats = statOrNull(path);
    // A second change within one tick of the file clock would leave no trace, so a fresh file is read again.
    const settled = !stats || this.now - stats.ctimeMs > FILE_CLOCK_LAG_MS;
    const values = before?.settled && isSame(before.stats, stats) ? before.values : new Map();
    const cached = { round: this.#round, stats, values, settled };
    this.#paths.set(path, cached);
    return cached;
  }

  #forgetBefore(round: number): void {
    for (const [path, cached] of this.#paths) if (cached.round < round) this.#paths.delete(path);
    for (const [key, kept] of this.#shared) {
      if (kept.round >= round) continue;
      if ("close" in kept.value && typeof kept.value.close === "function") kept.value.close();
      this.#shared.delete(key);
    }
  }
}
