import { AGENTS } from "@shepherd/agents/kinds";
import type { Environment } from "@shepherd/base/environment";
import type { IndexStore } from "../store/index-store.ts";
import type { Unreadable } from "./folder-survey.ts";
import { type DiscoveredLog, Root, realIdOf } from "./root.ts";
import { TimeSlice } from "./time-slice.ts";

/** Where to look, besides the folders that panes have shown. */
export interface Places {
  /** The daemon's environment, which gives each agent's usual folder. */
  env: Environment;
  /** Further folders, by kind. */
  roots: Partial<Record<string, string[]>>;
}

/** Knows every log in every agent folder. It watches nothing: each look asks the file system what has changed. */
export class Discoverer {
  /** By conversation id. */
  logs = new Map<string, DiscoveredLog>();
  readonly #store: IndexStore;
  readonly #roots = new Map<string, Root>();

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

  /** Returns the logs that may have changed since the last look, and whether any may have come or gone. */
  async look(): Promise<{ changed: Iterable<DiscoveredLog>; isRelisted: boolean }> {
    for (const { kind, path } of this.#store.discovery.roots) this.#add(kind, path);
    const changed: DiscoveredLog[] = [];
    const slice = new TimeSlice();
    for (const log of this.logs.values()) {
      if (!log.version && log.file.update()) changed.push(log);
      if (slice.isOver) await slice.next();
    }
    let isRelisted = false;
    for (const root of this.#roots.values()) isRelisted = (await root.discover()) || isRelisted;
    if (isRelisted) this.logs = this.#merge();
    return { changed: isRelisted ? this.logs.values() : changed, isRelisted };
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
