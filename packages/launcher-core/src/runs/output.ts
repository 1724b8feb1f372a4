// The file that `--output` names. It never replaces text that exists nowhere else.
import { accessSync, constants, existsSync, lstatSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { messageOf } from "@shepherd/base/errors";
import { ifPresent, isFolder } from "@shepherd/system/files";
import { trackingOf } from "@shepherd/system/git";
import type { Run } from "../records/run.ts";
import { usageError } from "../rules/errors.ts";
import { everyRun, readResult } from "../store/runs.ts";

function assertReplaceable(home: string, path: string): void {
  const stats = ifPresent(() => lstatSync(path));
  if (stats && !stats.isFile()) throw new Error("it is not a plain file");
  if (!stats?.size || trackingOf(path) === "unchanged") return;
  const isKept = (run: Run) => run.output === path && readResult(run) === readFileSync(path, "utf8");
  if (!everyRun(home).some(isKept)) throw new Error("it holds text that neither git nor an earlier run has");
}

/** The absolute path. It is checked now, so that a bad one is not found only after the child has done its work. */
export function outputPath(home: string, cwd: string, output: string | undefined): string | null {
  if (output === undefined) return null;
  const path = resolve(cwd, output);
  let existing = path;
  while (!existsSync(existing)) existing = dirname(existing);
  try {
    if (existing !== path && !isFolder(existing)) throw new Error(`${existing} is not a folder`);
    assertReplaceable(home, path);
    accessSync(existing, constants.W_OK);
    return path;
  } catch (error) {
    throw usageError(`--output cannot write ${path}: ${messageOf(error)}. Name another file, or move that one away.`);
  }
}

/** Checks the path again first, since the child or a person may have written there in the meantime. */
export function writeOutput(home: string, run: Run, path: string): void {
  assertReplaceable(home, path);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, readResult(run));
}
