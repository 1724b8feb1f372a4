import { discoveredLogs, meta, roots } from "./index-schema.ts";
import type { Database } from "./open-database.ts";

/** What is stored of the search for logs: whether it is wanted, where to look, and what has been read. */
export class DiscoveryStore {
  /** The folders that panes have shown. */
  readonly roots: { kind: string; path: string }[];
  isOn: boolean;
  /** Logs are known to be waiting, so a new daemon must go on with them. */
  isUnfinished: boolean;
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
    const row = db.select().from(meta).get();
    this.isOn = (row?.historySince ?? null) !== null;
    this.isUnfinished = row?.isBackfilling ?? false;
    this.roots = db.select().from(roots).all();
  }

  turnOn(now: number): void {
    this.#db.update(meta).set({ historySince: now, isBackfilling: true }).run();
    this.isOn = true;
    this.isUnfinished = true;
  }

  setUnfinished(isBackfilling: boolean): void {
    if (isBackfilling !== this.isUnfinished) this.#db.update(meta).set({ isBackfilling }).run();
    this.isUnfinished = isBackfilling;
  }

  addRoot(kind: string, path: string): void {
    if (this.roots.some((root) => root.kind === kind && root.path === path)) return;
    this.#db.insert(roots).values({ kind, path }).run();
    this.roots.push({ kind, path });
  }

  /** What each log looked like when it was last read, by conversation id. */
  stamps(): Map<string, string> {
    return new Map(this.#db.select().from(discoveredLogs).values() as [string, string][]);
  }

  putLogs(stamps: Map<string, string>): void {
    const sql = "replace into discovered_logs select value ->> 0, value ->> 1 from json_each(?)";
    this.#db.$client.prepare(sql).run(JSON.stringify([...stamps]));
  }

  removeLogs(ids: string[]): void {
    const sql = "delete from discovered_logs where id in (select value from json_each(?))";
    this.#db.$client.prepare(sql).run(JSON.stringify(ids));
  }
}
