import { type FSWatcher, watch } from "chokidar";

/** SQLite writes its log a moment before the commit can be read, so the last event of a burst is repeated. */
const ECHO_MS = 30;

/** Tells listeners that a file may have changed. Events can be lost, so callers must also check on a timer. */
export class FileWatcher {
  readonly #watches = new Map<string, { watcher: FSWatcher; listeners: Set<() => void> }>();
  readonly #onError: (error: unknown) => void;

  constructor(onError: (error: unknown) => void) {
    this.#onError = onError;
  }

  get size(): number {
    return this.#watches.size;
  }

  /** The file must exist: for a missing one chokidar would list its folder, which may hold thousands of old logs. */
  add(path: string, listener: () => void): void {
    const known = this.#watches.get(path);
    if (known) {
      known.listeners.add(listener);
      return;
    }
    const listeners = new Set([listener]);
    const tellOnce = () => {
      for (const each of listeners) each();
    };
    const echo = setTimeout(tellOnce, ECHO_MS).unref();
    const tell = () => {
      tellOnce();
      echo.refresh();
    };
    // `raw` is the one event that is not throttled, and `ready` covers a write made while the watch was set up.
    const watcher = watch(path, { ignoreInitial: true, depth: 0 }).on("raw", tell).on("all", tell).on("ready", tell);
    this.#watches.set(path, { watcher: watcher.on("error", this.#onError), listeners });
  }

  remove(path: string, listener: () => void): void {
    const known = this.#watches.get(path);
    known?.listeners.delete(listener);
    if (known?.listeners.size !== 0) return;
    this.#watches.delete(path);
    known.watcher.close().catch(this.#onError);
  }
}
