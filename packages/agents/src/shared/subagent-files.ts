import { statSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { basename, join } from "node:path";
import { attempt } from "@shepherd/base/attempt";
import type { SubagentLogFile } from "../agent-logs.ts";

/** The paths in and below a folder whose file names fit. None if it cannot be read. */
export async function filesBelow(folder: string, name: RegExp): Promise<string[]> {
  const paths = await readdir(folder, { recursive: true }).catch(() => []);
  return paths.filter((path) => name.test(basename(path))).map((path) => join(folder, path));
}

/** Those of these logs that exist. */
export function subagentFiles(kind: string, paths: string[]): SubagentLogFile[] {
  return paths.flatMap((path) => {
    const file = attempt(() => statSync(path, { throwIfNoEntry: false }));
    return file?.isFile() ? { location: { kind, path, sessionId: null }, stamp: `${file.size} ${file.mtimeMs}` } : [];
  });
}
