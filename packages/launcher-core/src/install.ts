import { spawn, spawnSync } from "node:child_process";
import { closeSync, existsSync, openSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import type { Environment } from "@shepherd/base/environment";
import { type ProcessStat, parseProcessStat } from "@shepherd/system/process-stat";
import type { ProcessRef } from "./records/run.ts";

/** The installed package, whose `dist/` holds every bundle. Tests run this file from source, in the package beside it. */
export const PACKAGE_ROOT = join(
  import.meta.dirname,
  import.meta.url.endsWith(".ts") ? "../../shepherd-launcher" : "..",
);
export const LAUNCHER_BIN = join(PACKAGE_ROOT, "dist", "cli.mjs");
/** Pi also ships as a Bun executable, which cannot run a script. */
const NODE = process.versions.bun ? "node" : process.execPath;

function statOf(pid: number): ProcessStat | undefined {
  if (process.platform !== "linux") {
    const env = { PATH: "/bin:/usr/bin", LC_ALL: "C", TZ: "UTC" };
    const { stdout } = spawnSync("ps", ["-o", "state=,ppid=,lstart=", "-p", String(pid)], { encoding: "utf8", env });
    const [, state, parent, stamp] = /^\s*(\S)\S*\s+(\d+)\s+(.*\S)/.exec(stdout) ?? [];
    return state && stamp ? { state, parentPid: Number(parent), stamp } : undefined;
  }
  try {
    return parseProcessStat(readFileSync(`/proc/${pid}/stat`, "latin1"));
  } catch {
    return undefined;
  }
}

/** Null once the process has ended, reaped or not. */
export function processRef(pid: number | undefined): ProcessRef | null {
  if (!pid || pid <= 1) return null;
  const stat = statOf(pid);
  return stat && stat.state !== "Z" ? { pid, start: stat.stamp } : null;
}

/** Running, or waiting for a core or a disk. */
export const isBusy = (pid: number) => /[RDU]/.test(statOf(pid)?.state ?? "");

export function ancestorsOf(pid: number): number[] {
  const parent = statOf(pid)?.parentPid ?? 0;
  return parent > 1 ? [parent, ...ancestorsOf(parent)] : [];
}

export function isAlive(ref: ProcessRef | null): ref is ProcessRef {
  return ref !== null && processRef(ref.pid)?.start === ref.start;
}

/** For a group that is known to be ours. One that has ended needs no signal. */
export function signalGroup(leader: number, signal: NodeJS.Signals): void {
  try {
    process.kill(-leader, signal);
  } catch {}
}

/** Signals the group that `ref` leads, and nothing if its pid now belongs to another process. */
export function signalIfSame(ref: ProcessRef | null, signal: NodeJS.Signals): void {
  if (isAlive(ref)) signalGroup(ref.pid, signal);
}

/** Starts a bundle from `dist/` that outlives the caller, with its errors in `logFile`. */
export function spawnDetached(bundle: string, args: string[], env: Environment, logFile: string): ProcessRef | null {
  const log = openSync(logFile, "a", 0o600);
  const script = join(PACKAGE_ROOT, "dist", bundle);
  const child = spawn(NODE, [script, ...args], { cwd: "/", env, detached: true, stdio: ["ignore", log, log] });
  child.on("error", () => {}).unref();
  closeSync(log);
  return processRef(child.pid);
}

export function isOnPath(program: string, env: Environment): boolean {
  return (env.PATH ?? "").split(delimiter).some((folder) => folder && existsSync(join(folder, program)));
}
