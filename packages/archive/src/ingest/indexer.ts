import { existsSync } from "node:fs";
import { setImmediate as nextTick, setTimeout as sleep } from "node:timers/promises";
import { type LogLocation, logKey } from "@shepherd/agents";
import { FileWatcher } from "@shepherd/system/file-watcher";
import type { Logger } from "pino";
import type { Health } from "../store/health.ts";
import type { IndexStore } from "../store/index-store.ts";
import { FollowedLog } from "./followed-log.ts";
import { StoredLog } from "./stored-log.ts";

/** A watched log at rest is looked at in one sweep of this many. */
const SWEEPS_PER_LOOK = 8;
/** How often a log that does not exist yet is looked for while its agent works. */
const MISSING_POLL_MS = 50;

interface Follow {
  log: FollowedLog;
  listeners: Set<() => void>;
  watched: Set<string>;
  /** Callers of `catchUp`. */
  waiting: (() => void)[];
  /** The file has changed since its tail was read. */
  isTailStale: boolean;
  cue(): void;
}

/** Keeps the index up with the logs of live agents, a batch at a time, new lines before any backlog. */
export class Indexer {
  bytesRead = 0;
  readonly #store: IndexStore;
  readonly #health: Health;
  readonly #onCommit: () => void;
  readonly #watcher: FileWatcher;
  readonly #follows = new Map<string, Follow>();
  readonly #cued = new Set<Follow>();
  readonly #backlog = new Set<Follow>();
  #reading: Promise<void> | undefined;
  #watchersFailed = false;
  #sweeps = 0;

  constructor(store: IndexStore, health: Health, log: Logger, onCommit: () => void) {
    this.#store = store;
    this.#health = health;
    this.#onCommit = onCommit;
    this.#watcher = new FileWatcher((err) => {
      if (!this.#watchersFailed) log.warn({ err }, "a file cannot be watched; every log is now swept");
      this.#watchersFailed = true;
    });
  }

  get watchedFiles(): number {
    return this.#watcher.size;
  }

  get backlog(): number {
    return this.#backlog.size;
  }

  /** Follows a log until each listener has been released. The listener hears of every change. */
  follow(location: LogLocation, listener: () => void): FollowedLog {
    const follow = this.#follows.get(logKey(location)) ?? this.#add(location);
    if (follow.log.location.path !== location.path) {
      follow.log.location = location;
      follow.log.close();
    }
    follow.listeners.add(listener);
    follow.cue();
    return follow.log;
  }

  release(log: FollowedLog, listener: () => void): void {
    const follow = this.#follows.get(log.key);
    follow?.listeners.delete(listener);
    if (follow?.listeners.size === 0) this.#drop(follow);
  }

  /** Any log, live or not, read to its end first. One that the index has lost is read again. */
  async read(location: LogLocation): Promise<StoredLog> {
    const key = logKey(location);
    const stored = this.#follows.get(key)?.log ?? new StoredLog(this.#store, key, location);
    // An ended agent's log is not read on: whatever follows was said by whoever resumed it.
    if (stored.row && !this.#follows.has(key)) return stored;
    const listener = () => {};
    const log = this.follow(stored.location, listener);
    await log.catchUp();
    this.release(log, listener);
    return log;
  }

  /** Looks at the logs for which no event can be expected, and at the others in turn. */
  sweep(isWorking: (log: FollowedLog) => boolean): void {
    let turn = this.#sweeps++;
    for (const follow of this.#follows.values()) {
      const isWatched = follow.watched.size > 0 && !this.#watchersFailed && follow.log.isCurrent && !follow.log.error;
      if (turn++ % SWEEPS_PER_LOOK === 0 || !isWatched || isWorking(follow.log)) this.#look(follow);
    }
  }

  /** Looks often, for a moment, for a log that is about to be created. */
  async expect(log: FollowedLog, ms: number): Promise<void> {
    for (let waited = 0; waited < ms && !log.row && this.#follows.has(log.key); waited += MISSING_POLL_MS) {
      await sleep(MISSING_POLL_MS);
      await log.catchUp();
    }
  }

  /** Resolves once every log has been read to its end or has its tail standing in. */
  async settled(): Promise<void> {
    const isSettled = ({ log }: Follow) => log.isCurrent || log.hasPreview;
    while (this.#reading && ![...this.#follows.values()].every(isSettled)) await nextTick();
  }

  async close(): Promise<void> {
    for (const follow of this.#follows.values()) this.#drop(follow);
    await this.#reading;
  }

  #add(location: LogLocation): Follow {
    const catchUp = (log: FollowedLog) =>
      new Promise<void>((resolve) => {
        if (this.#follows.get(log.key) !== follow) return resolve();
        follow.waiting.push(resolve);
        this.#look(follow);
      });
    const follow: Follow = {
      log: new FollowedLog(this.#store, logKey(location), location, catchUp),
      listeners: new Set(),
      watched: new Set(),
      waiting: [],
      isTailStale: true,
      cue: () => {
        follow.isTailStale = true;
        this.#look(follow);
      },
    };
    this.#follows.set(follow.log.key, follow);
    return follow;
  }

  #drop(follow: Follow): void {
    this.#follows.delete(follow.log.key);
    this.#cued.delete(follow);
    this.#backlog.delete(follow);
    this.#watch(follow, []);
    follow.log.close();
    for (const resolve of follow.waiting.splice(0)) resolve();
  }

  #look(follow: Follow): void {
    if (this.#follows.get(follow.log.key) !== follow) return;
    this.#cued.add(follow);
    this.#reading ??= this.#readAll();
  }

  #next(): Follow | undefined {
    const left = ({ log }: Follow) => (log.indexing ? log.indexing.total - log.indexing.done : 0);
    const [cued] = this.#cued;
    return cued ?? [...this.#backlog].sort((a, b) => left(a) - left(b))[0];
  }

  async #readAll(): Promise<void> {
    await nextTick();
    for (let follow = this.#next(); follow; follow = this.#next()) {
      this.#cued.delete(follow);
      this.#backlog.delete(follow);
      const hasRead = await this.#readOnce(follow).catch(this.#health.fault);
      if (hasRead) await nextTick();
    }
    this.#reading = undefined;
  }

  async #readOnce(follow: Follow): Promise<boolean> {
    const { log } = follow;
    const { error, isCurrent } = log;
    // Only a read that begins after a caller has asked can answer it.
    const waiting = follow.waiting.splice(0);
    const bytes = await this.#readBatch(log);
    const isFollowed = this.#follows.get(log.key) === follow;
    if (isFollowed && log.indexing) {
      this.#backlog.add(follow);
      follow.waiting.push(...waiting.splice(0));
      if (follow.isTailStale) {
        follow.isTailStale = false;
        await log.readTail();
      }
    }
    if (this.#follows.get(log.key) === follow) this.#watch(follow, log.files);
    // They resume after the listeners below have run.
    for (const resolve of waiting) resolve();
    if (bytes === null && error === log.error && isCurrent === log.isCurrent) return false;
    for (const listener of follow.listeners) listener();
    return true;
  }

  async #readBatch(log: FollowedLog): Promise<number | null> {
    try {
      const bytes = await log.readBatch();
      log.storageError = null;
      if (bytes === null) return null;
      this.bytesRead += bytes;
      this.#health.succeeded("index");
      this.#onCommit();
      return bytes;
    } catch (error) {
      log.indexing = null;
      this.#health.failed("index", error);
      log.storageError = this.#health.failure?.message ?? null;
      return null;
    }
  }

  #watch(follow: Follow, files: string[]): void {
    const wanted = new Set(files.filter((file) => follow.watched.has(file) || existsSync(file)));
    for (const file of follow.watched) if (!wanted.has(file)) this.#watcher.remove(file, follow.cue);
    for (const file of wanted) this.#watcher.add(file, follow.cue);
    follow.watched = wanted;
  }
}
