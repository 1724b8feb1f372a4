import type { Database } from "./open-database.ts";

export function pathContains(path: string, text: string): boolean {
  return text === "" || path.toLowerCase().includes(text.toLowerCase());
}

/** Finds the paths that any conversation has edited, the latest first. */
export class EditedPaths {
  readonly #statements;
  /** Each path's latest edit, as of these rows. It is made at the first search, since no index can find a part of a path. */
  #known = { rows: 0, lastRow: 0, lastKey: 0, times: new Map<string, number>() };

  constructor({ $client: sqlite }: Database) {
    this.#statements = {
      latest: sqlite.prepare<[number], string>("select path from file_edits where at >= ? order by at desc").pluck(),
      count: sqlite.prepare<[], number>("select count(*) from file_edits").pluck(),
      key: sqlite.prepare<[number], number>("select after_id from file_edits where rowid = ?").pluck(),
      after: sqlite.prepare<[number], { path: string; at: number; rows: number; lastRow: number }>(
        `select path, max(at) as at, count(*) as rows, max(rowid) as lastRow from file_edits not indexed
        where rowid > ? group by path`,
      ),
    };
  }

  /** Up to `limit` that have been edited since a time and that contain `text`. */
  find(since: number, text: string, limit: number): string[] {
    if (text !== "") {
      const found: [string, number][] = [];
      for (const entry of this.#times()) if (entry[1] >= since && pathContains(entry[0], text)) found.push(entry);
      return found
        .sort((one, other) => other[1] - one[1])
        .slice(0, limit)
        .map(([path]) => path);
    }
    const paths = new Set<string>();
    for (const path of this.#statements.latest.iterate(since)) if (paths.add(path).size >= limit) break;
    return [...paths];
  }

  #times(): Map<string, number> {
    const { count, key } = this.#statements;
    // Deleted rows show in the count, unless they were the last, whose ids are then used again.
    const isLastKept = (key.get(this.#known.lastRow) ?? 0) === this.#known.lastKey;
    this.#addNewRows();
    if (!isLastKept || this.#known.rows !== count.get()) {
      this.#known = { rows: 0, lastRow: 0, lastKey: 0, times: new Map() };
      this.#addNewRows();
    }
    return this.#known.times;
  }

  #addNewRows(): void {
    const known = this.#known;
    for (const { path, at, rows, lastRow } of this.#statements.after.all(known.lastRow)) {
      known.times.set(path, Math.max(known.times.get(path) ?? 0, at));
      known.rows += rows;
      known.lastRow = Math.max(known.lastRow, lastRow);
    }
    known.lastKey = this.#statements.key.get(known.lastRow) ?? 0;
  }
}
