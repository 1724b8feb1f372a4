import { watch } from "node:fs";

/**
 * Calls `onChange` with the name of each entry of the folder that may have changed, and gives the function that stops
 * it. Unlike chokidar it never lists the folder, which may hold thousands of old logs. It does not keep the process alive.
 *
 * `onFailure` hears that there will be no more events, as when the folder is missing or the system is out of watches.
 * It may be called before this returns. Events can be lost, so callers must also check on a timer.
 */
export function watchFolder(
  folder: string,
  onChange: (name: string | null) => void,
  onFailure?: (error: unknown) => void,
): () => void {
  try {
    const watcher = watch(folder, { persistent: false }, (_event, name) => onChange(name));
    watcher.on("error", (error) => onFailure?.(error));
    return () => watcher.close();
  } catch (error) {
    onFailure?.(error);
    return () => {};
  }
}
