import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { delimiter, dirname, join } from "node:path";
import type { Environment } from "@shepherd/base/environment";
import { codeOf } from "@shepherd/base/errors";

/** Runs `read`, and returns undefined if the file or folder that it wants is not there. */
export function ifPresent<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (codeOf(error) === "ENOENT" || codeOf(error) === "ENOTDIR") return undefined;
    throw error;
  }
}

export function readIfPresent(path: string): string | undefined {
  return ifPresent(() => readFileSync(path, "utf8"));
}

/** The sorted names in a folder, which need not exist. */
export function namesIn(folder: string, suffix = ""): string[] {
  return (ifPresent(() => readdirSync(folder)) ?? []).filter((name) => name.endsWith(suffix)).sort();
}

export function isFolder(path: string): boolean {
  return ifPresent(() => statSync(path))?.isDirectory() ?? false;
}

export function isFile(path: string): boolean {
  return ifPresent(() => statSync(path))?.isFile() ?? false;
}

/**
 * The path with its links followed, or unchanged if nothing is there. On macOS, where a name may be typed in any case
 * and with composed or decomposed accents, it is spelt as on the disk, so that two paths to one file are equal.
 */
export function realPath(path: string): string {
  return ifPresent(() => realpathSync.native(path)) ?? path;
}

export function isOnPath(program: string, env: Environment): boolean {
  return (env.PATH ?? "").split(delimiter).some((folder) => folder && existsSync(join(folder, program)));
}

/** Makes the folder and its parents, for this user alone. */
export function makeFolder(path: string): void {
  mkdirSync(path, { recursive: true, mode: 0o700 });
}

/** Replaces a file in one step, so that a reader sees the old text or the new, never a part. */
export function writeAtomic(path: string, text: string, mode = 0o600): void {
  makeFolder(dirname(path));
  // The global `crypto` loads on first use, so a command that only reads does not pay for it.
  const temporary = `${path}.${crypto.randomUUID().slice(0, 8)}.tmp`;
  try {
    writeFileSync(temporary, text, { mode });
    renameSync(temporary, path);
  } finally {
    rmSync(temporary, { force: true });
  }
}

export function writeJson(path: string, value: unknown): void {
  writeAtomic(path, `${JSON.stringify(value, null, 2)}\n`);
}

/** Replaces a file that the user maintains. It keeps its mode, and stays a link if it is one, as into their dotfiles. */
export function rewriteUserFile(path: string, text: string): void {
  const target = realPath(path);
  writeAtomic(target, text, statSync(target, { throwIfNoEntry: false })?.mode);
}
