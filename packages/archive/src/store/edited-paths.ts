import type { Database } from "./open-database.ts";

export function pathContains(path: string, text: string): boolean {
  return text === "" || path.toLowerCase().includes(text.toLowerCase());
}

/** Finds the paths that any conversation has edited, the latest first. */
export class EditedPaths {
  readonly #statements;
  /**
   * Each path's latest edit, as of these rows. It is made at the first search, since no index can find a part of a path.
   * It does not hear of erased edits, so a time may be too late.
   */
  #known = { lastRow: 0, lastKey: 0, times: new Map<string, number>() };

  constructor({ $client: sqlite }: Database) {
    this.#statements = {
      latest: sqlite.prepare<[number], string>("select path from file_edits where at >= ? order by at desc").pluck(),
      latestOf: sqlite.prepare<[string], number | null>("select max(at) from file_edits where path = ?").pluck(),
      key: sqlite.prepare<[number], number>("select after_id from file_edits where rowid = ?").pluck(),
      after: sqlite.prepare<[number], { path: string; at: number; lastRow: number }>(
        `select path, max(at) as at, max(rowid) as lastRow from file_edits not indexed
        where rowid > ? group by path`,
      ),
    };
  }

  /** Up to `limit` that have been edited since a time and that contain `text`. */
  find(since: number, text: string, limit: number): string[] {
    if (text !== "") return this.#containing(since, text, limit);
    const paths = new Set<string>();
    for (const path of this.#statements.latest.iterate(since)) if (paths.add(path).size >= limit) break;
    return [...paths];
  }

  #containing(since: number, text: string, limit: number): string[] {
    const times = this.#times();
    const found: [string, number][] = [];
    for (const entry of times) if (entry[1] >= since && pathContains(entry[0], text)) found.push(entry);
    const latest = found.sort((one, other) => other[1] - one[1]).slice(0, limit);
    if (latest.every(([path, at]) => this.#statements.latestOf.get(path) === at)) return latest.map(([path]) => path);
    this.#forget();
    return this.#containing(since, text, limit);
  }

  #forget(): void {
    this.#known = { lastRow: 0, lastKey: 0, times: new Map() };
  }

  #times(): Map<string, number> {
    // The ids of the last rows are used again once those have been deleted.
    if ((this.#statements.key.get(this.#known.lastRow) ?? 0) !== this.#known.lastKey) this.#forget();
    const known = this.#known;
    for (const { path, at, lastRow } of this.#statements.after.all(known.lastRow)) {
      known.times.set(path, Math.max(known.times.get(path) ?? 0, at));
      known.lastRow = Math.max(known.lastRow, lastRow);
    }
    known.lastKey = this.#statements.key.get(known.lastRow) ?? 0;
    return known.times;
  }
}
