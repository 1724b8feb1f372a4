// How each system is asked to report changes to one file.
import { existsSync, type FSWatcher, statSync, watch as watchItself } from "node:fs";
import { basename, dirname } from "node:path";
import { codeOf } from "@shepherd/base/errors";
import { watch } from "chokidar";
import { watchFolder } from "./folder-watcher.ts";

/** Gives the function that stops the watch. */
type WatchFile = (path: string, onChange: () => void, onError: (error: unknown) => void) => () => void;

const watchOnLinux: WatchFile = (path, onChange, onError) => {
  // `raw` is the one event that is not throttled, and `ready` covers a write made while the watch was set up.
  const watcher = watch(path, { ignoreInitial: true, depth: 0 });
  watcher.on("raw", onChange).on("all", onChange).on("ready", onChange).on("error", onError);
  return () => void watcher.close().catch(onError);
};

/** Closing any descriptor of a file drops all of this process's locks on it, and SQLite locks these. */
const mayBeLocked = (path: string) => /\.(db|sqlite3?)$|-shm$/.test(path) || existsSync(`${path}-shm`);

/**
 * On macOS a folder's watch says nothing of appends to a file that is held open, and only a watch on the file itself
 * does. That one opens the file, and stays with it when another takes its name. chokidar would open a database too.
 */
const watchOnMacos: WatchFile = (path, onChange, onError) => {
  let own: { watcher: FSWatcher; inode: number } | undefined;
  const followName = () => {
    try {
      const inode = statSync(path, { throwIfNoEntry: false })?.ino;
      if (inode === own?.inode) return;
      own?.watcher.close();
      own = undefined;
      if (inode === undefined || mayBeLocked(path)) return;
      own = { watcher: watchItself(path, { persistent: false }, onEvent).on("error", onError), inode };
    } catch (error) {
      if (codeOf(error) !== "ENOENT") onError(error);
    }
  };
  const onEvent = () => {
    followName();
    onChange();
  };
  const isOurs = (name: string | null) => name === null || name.normalize() === basename(path).normalize();
  const stopFolder = watchFolder(dirname(path), (name) => isOurs(name) && onEvent(), onError);
  followName();
  return () => {
    stopFolder();
    own?.watcher.close();
  };
};

export const watchFile = process.platform === "darwin" ? watchOnMacos : watchOnLinux;
