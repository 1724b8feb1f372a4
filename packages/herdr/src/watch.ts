import { existsSync, readdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { attempt } from "@shepherd/base/attempt";
import type { Environment } from "@shepherd/base/environment";
import { watchFolder } from "@shepherd/system/folder-watcher";
import { herdrConfigDir, SESSIONS_DIR, SOCKET_FILE } from "./sessions.ts";

/** A socket file appears just before its server listens, so each change is reported twice. */
const NOTIFY_DELAYS_MS = [20, 500];

export interface SessionWatcher {
  close(): void;
}

/**
 * Calls `onChange` whenever `listSessions` may have a new answer, and once when watching has begun. A server that
 * crashes changes no file, so only its dropped connections show that.
 */
export function watchSessions(env: Environment, onChange: () => void): SessionWatcher {
  const config = herdrConfigDir(env);
  const sessions = join(config, SESSIONS_DIR);
  let timers: NodeJS.Timeout[] = [];
  const stops: (() => void)[] = [];

  function close(): void {
    for (const timer of timers) clearTimeout(timer);
    for (const stop of stops.splice(0)) stop();
  }

  function watchFor(folder: string, isWanted: (name: string) => boolean): void {
    // A folder reports its own removal under its own name.
    stops.push(
      watchFolder(folder, (name) => (name === null || name === basename(folder) || isWanted(name)) && restart()),
    );
  }

  /** Waits for a missing folder by watching the nearest one above it that exists. */
  function watchWayTo(folder: string): void {
    if (existsSync(folder)) return;
    watchWayTo(dirname(folder));
    watchFor(dirname(folder), (name) => name === basename(folder));
  }

  /** Any folder on the way to a socket may have come or gone, so each change sets up every watch afresh. */
  function restart(): void {
    close();
    // Each folder is watched before the one inside it, so none that `mkdir -p` makes meanwhile is missed.
    watchWayTo(config);
    watchFor(config, (name) => name === SOCKET_FILE || name === SESSIONS_DIR);
    watchFor(sessions, () => true);
    for (const session of attempt(() => readdirSync(sessions)) ?? [])
      watchFor(join(sessions, session), (name) => name === SOCKET_FILE);
    timers = NOTIFY_DELAYS_MS.map((delay) => setTimeout(onChange, delay));
  }

  restart();
  return { close };
}
