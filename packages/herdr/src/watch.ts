import { basename, dirname, join, sep } from "node:path";
import { type FSWatcher, watch } from "chokidar";
import { type Environment, herdrConfigDir, SESSIONS_DIR, SOCKET_FILE } from "./sessions.ts";

/** A socket file appears just before its server listens, so each change is told twice. */
const CUE_DELAYS_MS = [20, 500];
const REOPEN_DELAY_MS = 50;

export interface SessionWatcher {
  close(): Promise<void>;
}

/**
 * Calls `onChange` whenever `listSessions` may have a new answer, and once when watching has begun.
 * A crash changes no file: only its dropped connections tell of that.
 */
export function watchSessions(env: Environment, onChange: () => void): SessionWatcher {
  const config = herdrConfigDir(env);
  const sessions = join(config, SESSIONS_DIR);
  const leadsToSocket = (path: string) => (sessions + sep).startsWith(join(path, sep)) || dirname(path) === sessions;

  let timers: NodeJS.Timeout[] = [];
  const cancel = () => timers.forEach(clearTimeout);
  const cue = () => {
    cancel();
    timers = CUE_DELAYS_MS.map((delay) => setTimeout(onChange, delay));
  };

  // Folders only: macOS cannot watch a socket, and its folder reports it by name anyway.
  const open = (): FSWatcher =>
    watch(config, { depth: 2, ignoreInitial: true, ignored: (path) => !leadsToSocket(path) })
      .on("raw", (event, path) => {
        if (path && basename(path) === SOCKET_FILE) cue();
        else if (event === "rename") reopenSoon();
      })
      .on("all", reopenSoon)
      .on("ready", cue)
      .on("error", cue);

  // chokidar can miss the inner folders of a `mkdir -p`, which is how Herdr makes a session's,
  // and goes deaf to a folder that is deleted and made again at once.
  let reopening: NodeJS.Timeout | undefined;
  const reopenSoon = () => {
    clearTimeout(reopening);
    reopening = setTimeout(() => {
      void watcher.close();
      watcher = open();
    }, REOPEN_DELAY_MS);
  };
  let watcher = open();

  return {
    close() {
      cancel();
      clearTimeout(reopening);
      return watcher.close();
    },
  };
}
