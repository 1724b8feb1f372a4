import { mkdirSync, readdirSync } from "node:fs";
import { codeOf } from "@shepherd/base/errors";

/** Makes the folder and its parents, for this user alone. */
export function makeFolder(path: string): void {
  mkdirSync(path, { recursive: true, mode: 0o700 });
}

/** Undefined when the file or folder that `read` wants is not there. */
export function ifPresent<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (codeOf(error) === "ENOENT" || codeOf(error) === "ENOTDIR") return undefined;
    throw error;
  }
}

/** Sorted. A missing folder has none. */
export function namesIn(folder: string, suffix = ""): string[] {
  return (ifPresent(() => readdirSync(folder)) ?? []).filter((name) => name.endsWith(suffix)).sort();
}
