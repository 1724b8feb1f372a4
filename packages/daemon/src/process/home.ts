import { chmodSync, lstatSync, mkdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { stat } from "node:fs/promises";
import { dirname, join } from "node:path";
import { codeOf, ShepherdError } from "@shepherd/base/errors";
import { RELEASE } from "@shepherd/base/release";
import { socketPathOf, stopMarkerOf } from "@shepherd/client/environment";
import { namesIn } from "@shepherd/system/files";
import Sqlite from "better-sqlite3";

const PRIVATE = 0o700;
const LOCK_CHECK_MS = 3000;

export function prepareHome(home: string): void {
  mkdirSync(home, { recursive: true, mode: PRIVATE });
  // Only others' access is taken away: a folder that its owner made read-only stays so.
  const { mode } = lstatSync(`${home}/`);
  if (mode & 0o077) chmodSync(home, mode & PRIVATE);

  const socketFolder = dirname(socketPathOf(home));
  if (socketFolder === home) return;
  mkdirSync(socketFolder, { recursive: true, mode: PRIVATE });
  const folder = lstatSync(socketFolder);
  if (!folder.isDirectory() || folder.uid !== process.getuid?.() || folder.mode & 0o077) {
    const advice = "Remove it, or choose a shorter SHEPHERD_HOME.";
    throw new ShepherdError("home_unwritable", `${socketFolder} should be a folder of yours alone. ${advice}`);
  }
}

/**
 * An exclusive transaction that never ends, which the system releases when the process dies. Undefined when another
 * daemon holds it. The lock is lost if the result is garbage-collected, or if this process opens that file any other way.
 * `system`'s lock names a pid, so it would not keep out a daemon of an earlier release or in another pid namespace.
 */
export function takeLock(home: string): Sqlite.Database | undefined {
  const path = join(home, "daemon.lock");
  // Of two racing starters, each could see the other's passing read lock; a short wait lets one through.
  const lock = new Sqlite(path, { timeout: 20 });
  try {
    lock.pragma("journal_mode = MEMORY");
    return lock.exec("begin exclusive");
  } catch (error) {
    lock.close();
    if (codeOf(error) === "SQLITE_BUSY") return undefined;
    if (codeOf(error) !== "SQLITE_NOTADB") throw error;
    writeFileSync(path, "");
    return takeLock(home);
  }
}

/**
 * Checks now and then that the lock's file is still there. A lock on a deleted file keeps nobody out, so a daemon whose
 * home is removed must end. `onHeld` may repair what only the lock's holder is allowed to.
 */
export function watchLock(home: string, { onHeld, onLost }: { onHeld(): void; onLost(): void }): void {
  const path = join(home, "daemon.lock");
  const held = statSync(path).ino;
  const check = () =>
    stat(path).then(
      ({ ino }) => (ino === held ? onHeld() : onLost()),
      (error) => codeOf(error) === "ENOENT" && onLost(),
    );
  setInterval(check, LOCK_CHECK_MS).unref();
}

/** The databases that were found corrupt and renamed, for as long as those files are there. */
export function setAsideDatabases(home: string): { name: string; path: string; at: string }[] {
  return namesIn(home).flatMap((file) => {
    const [, name, time] = /^(\w+\.db)\.ruined-(\d{1,15})$/.exec(file) ?? [];
    return name ? { name, path: join(home, file), at: new Date(Number(time)).toISOString() } : [];
  });
}

/** Tells clients who runs here, and how to start the next daemon. */
export function announceStart(home: string): void {
  writeFileSync(join(home, "daemon.pid"), `${process.pid}\n`);
  const argv = [process.execPath, join(import.meta.dirname, "cli.cjs")];
  writeFileSync(join(home, "command.json"), JSON.stringify({ argv, release: RELEASE }));
  rmSync(stopMarkerOf(home), { force: true });
}

export function announceStop(home: string): void {
  rmSync(join(home, "daemon.pid"), { force: true });
}
