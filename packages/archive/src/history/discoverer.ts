import { AGENTS } from "@shepherd/agents/kinds";
import type { Environment } from "@shepherd/base/environment";
import type { IndexStore } from "../store/index-store.ts";
import type { Unreadable } from "./folder-survey.ts";
import type { Footprint } from "./footprint.ts";
import { type DiscoveredLog, Root, realIdOf } from "./root.ts";
import { shortlist } from "./shortlist.ts";
import { TimeSlice } from "./time-slice.ts";

/** Where to look, besides the folders that panes have shown. */
export interface Places {
  /** The daemon's environment, which gives each agent's usual folder. */
  env: Environment;
  /** Further folders, by kind. */
  roots: Partial<Record<string, string[]>>;
}

/** Updates the footprints, and returns those that have changed. */
async function changedAmong(footprints: Footprint[]): Promise<Set<Footprint>> {
  const changed = new Set<Footprint>();
  const slice = new TimeSlice();
  for (const footprint of footprints) {
    if (footprint.update()) changed.add(footprint);
    if (slice.isOver) await slice.next();
  }
  return changed;
}

/** Knows every log in every agent folder. It watches nothing: each look asks the file system what has changed. */
export class Discoverer {
  /** By conversation id. */
  logs = new Map<string, DiscoveredLog>();
  readonly #store: IndexStore;
  readonly #roots = new Map<string, Root>();
  #footprints: Footprint[] = [];
  /** Undefined when it has to be made again. */
  #shortlist: Footprint[] | undefined;

  constructor(store: IndexStore, { env, roots }: Places) {
    this.#store = store;
    for (const { kind, homes } of AGENTS) {
      for (const path of [homes.rootOf({ HOME: env.HOME }), homes.rootOf(env), ...(roots[kind] ?? [])]) {
        if (path) this.#add(kind, path);
      }
    }
  }

  get unreadable(): Unreadable[] {
    return [...this.#roots.values()].flatMap((root) => root.unreadable);
  }

  /**
   * Returns the logs that may have changed since the last look, and whether any may have come or gone. Unless the look
   * `isFull`, it covers only the shortlist.
   */
  async look(isFull: boolean): Promise<{ changed: DiscoveredLog[]; isRelisted: boolean }> {
    for (const { kind, path } of this.#store.discovery.roots) this.#add(kind, path);
    const before = this.logs;
    const footprints = await changedAmong(isFull ? this.#footprints : this.#currentShortlist());
    let isRelisted = false;
    for (const root of this.#roots.values()) isRelisted = (await root.discover(footprints)) || isRelisted;
    if (isRelisted) {
      this.logs = this.#merge();
      const files = [...this.logs.values()].flatMap(({ version, file }) => (version ? [] : file));
      this.#footprints = files.concat(...this.#roots.values().map((root) => root.footprints));
    }
    if (isRelisted || (isFull && footprints.size > 0)) this.#shortlist = undefined;
    const isChanged = (log: DiscoveredLog) => footprints.has(log.file) || (isRelisted && before.get(log.id) !== log);
    return { changed: isRelisted || footprints.size > 0 ? [...this.logs.values()].filter(isChanged) : [], isRelisted };
  }

  #currentShortlist(): Footprint[] {
    const roots = [...this.#roots.values()];
    for (const root of roots) if (root.updatePrompted()) this.#shortlist = undefined;
    this.#shortlist ??= shortlist(
      this.#footprints,
      roots.flatMap(({ prompted }) => prompted),
    );
    return this.#shortlist;
  }

  #add(kind: string, path: string): void {
    const key = `${kind} ${path}`;
    if (!this.#roots.has(key)) this.#roots.set(key, new Root(kind, path));
  }

  /** Links can lead to one log by several paths, each of which gives another id. The path that a pane used wins. */
  #merge(): Map<string, DiscoveredLog> {
    const distinct = new Map<string, DiscoveredLog>();
    for (const { logs } of this.#roots.values()) {
      for (const log of logs) if (!distinct.has(log.realId)) distinct.set(log.realId, log);
    }
    const merged = new Map(distinct.values().map((log) => [log.id, log]));
    for (const { id, location } of this.#store.catalog.followedBut((id) => merged.has(id))) {
      const twin = distinct.get(realIdOf(location));
      if (twin && merged.delete(twin.id)) merged.set(id, { ...twin, id, location });
    }
    return merged;
  }
}
