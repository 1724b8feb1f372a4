import { readdirSync, readFileSync, realpathSync, type Stats } from "node:fs";
import type * as z from "zod";
import { attempt, parseAs } from "./attempt.ts";
import { FolderWatch, statOrNull } from "./folder-watch.ts";

const UNUSED_MS = 30_000;
// File times come from a coarser clock than process start times.
const FILE_CLOCK_LAG_MS = 20;

/** Turns a file into a value. The function itself is the cache key, so it must be a constant. */
export type Parser<T> = (path: string, stats: Stats) => T;

interface Visit {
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
  readonly #visits = new Map<string, Visit>();
  readonly #kept = new Map<string, { round: number; value: { close(): void } }>();
  #round = 0;
  #sweep = { round: 0, at: 0 };

  /** The time at which this round began. */
  now = 0;

  get round(): number {
    return this.#round;
  }

  /** A watched folder has changed since the last round. */
  get hasNews(): boolean {
    return this.#kept
      .values()
      .some(({ round, value }) => round === this.#round && value instanceof FolderWatch && value.hasNews);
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
    return this.#visit(path).stats;
  }

  /** Null when the file is missing or the parser throws. The same object comes back until the file changes. */
  read<T>(path: string, parse: Parser<T>): T | null {
    const { stats, values } = this.#visit(path);
    // Opening a pipe or a device could block for ever.
    if (!stats || !(stats.isFile() || stats.isDirectory())) return null;
    if (!values.has(parse))
      values.set(
        parse,
        attempt(() => parse(path, stats)),
      );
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

  /** Something that runs share. It is closed once no round has asked for it for a while. */
  shared<T extends { close(): void }>(key: string, open: () => T): T {
    const kept = this.#kept.get(key) ?? { round: 0, value: open() };
    kept.round = this.#round;
    this.#kept.set(key, kept);
    return kept.value as T;
  }

  close(): void {
    this.#forgetBefore(Number.POSITIVE_INFINITY);
  }

  #visit(path: string): Visit {
    const before = this.#visits.get(path);
    if (before?.round === this.#round) return before;
    const stats = statOrNull(path);
    // A second change within one tick of the file clock would leave no trace, so a fresh file is read again.
    const settled = !stats || this.now - stats.ctimeMs > FILE_CLOCK_LAG_MS;
    const values = before?.settled && isSame(before.stats, stats) ? before.values : new Map();
    const visit = { round: this.#round, stats, values, settled };
    this.#visits.set(path, visit);
    return visit;
  }

  #forgetBefore(round: number): void {
    for (const [path, visit] of this.#visits) if (visit.round < round) this.#visits.delete(path);
    for (const [key, kept] of this.#kept) {
      if (kept.round >= round) continue;
      kept.value.close();
      this.#kept.delete(key);
    }
  }
}
