import { existsSync } from "node:fs";
import { messageOf } from "@shepherd/base/errors";
import { FileWatcher } from "@shepherd/system/file-watcher";
import type { Logger } from "pino";

/** Keeps a watch on the files of each followed log, which can change as an agent moves or adds them. */
export class LogWatches {
  /** Why file events cannot be relied on, once a watch has failed. */
  pollingReason: string | null = null;
  readonly #watcher: FileWatcher;
  readonly #files = new Map<() => void, Set<string>>();

  constructor(logger: Logger) {
    this.#watcher = new FileWatcher((err) => {
      if (this.pollingReason === null) logger.warn({ err }, "a file cannot be watched; every log is now polled");
      this.pollingReason ??= messageOf(err);
    });
  }

  get size(): number {
    return this.#watcher.size;
  }

  /** Whether this listener can expect to hear of a change. */
  isWatching(listener: () => void): boolean {
    return this.pollingReason === null && this.#files.has(listener);
  }

  /** Replaces the listener's files with those of `files` that exist. */
  set(listener: () => void, files: string[]): void {
    const watched = this.#files.get(listener) ?? new Set();
    const wanted = new Set(files.filter((file) => watched.has(file) || existsSync(file)));
    for (const file of watched) if (!wanted.has(file)) this.#watcher.remove(file, listener);
    for (const file of wanted) this.#watcher.add(file, listener);
    if (wanted.size > 0) this.#files.set(listener, wanted);
    else this.#files.delete(listener);
  }
}
