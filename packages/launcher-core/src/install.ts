import { closeSync, openSync } from "node:fs";
import { join } from "node:path";
import type { Environment } from "@shepherd/base/environment";
import { type ProcessRef, processRef } from "@shepherd/system/processes";

/** The installed package, whose `dist/` holds every bundle. Tests run this file from source, in the package beside it. */
export const PACKAGE_ROOT = join(
  import.meta.dirname,
  import.meta.dirname.endsWith("dist") ? ".." : "../../shepherd-launcher",
);
export const bundle = (name: string) => join(PACKAGE_ROOT, "dist", name);
export const LAUNCHER_BIN = bundle("cli.mjs");
/** Pi also ships as a Bun executable, which cannot run a script. */
const NODE = process.versions.bun ? "node" : process.execPath;

/** Starts a bundle from `dist/` that outlives the caller, with its errors in `logFile`. */
export function spawnDetached(name: string, args: string[], env: Environment, logFile: string): ProcessRef | null {
  // It is loaded only now, since `list` seldom starts anything.
  const { spawn } = process.getBuiltinModule("node:child_process");
  const log = openSync(logFile, "a", 0o600);
  const child = spawn(NODE, [bundle(name), ...args], { cwd: "/", env, detached: true, stdio: ["ignore", log, log] });
  child.on("error", () => {}).unref();
  closeSync(log);
  return processRef(child.pid);
}
