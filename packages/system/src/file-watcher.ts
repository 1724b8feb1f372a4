import { watchFile } from "./file-events.ts";

/** SQLite writes its log a moment before the commit can be read, so the last event of a burst is repeated. */
const ECHO_MS = 30;

/** Tells listeners that a file may have changed. Events can be lost, so callers must also check on a timer. */
export class FileWatcher {
  readonly #watches = new Map<string, { stop: () => void; listeners: Set<() => void> }>();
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
    // Its first firing covers a write made while the watch was set up.
    const echo = setTimeout(tellOnce, ECHO_MS).unref();
    const tell = () => {
      tellOnce();
      echo.refresh();
    };
    this.#watches.set(path, { stop: watchFile(path, tell, this.#onError), listeners });
  }

  remove(path: string, listener: () => void): void {
    const known = this.#watches.get(path);
    known?.listeners.delete(listener);
    if (known?.listeners.size !== 0) return;
    this.#watches.delete(path);
    known.stop();
  }
}
