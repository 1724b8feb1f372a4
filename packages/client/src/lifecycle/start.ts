// Starts the daemon that is bundled beside this code. A program that is installed apart uses `startThroughCommand`.
import { spawn } from "node:child_process";
import { rmSync } from "node:fs";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { ShepherdError } from "@shepherd/base/errors";
import { isNewerRelease, RELEASE } from "@shepherd/base/release";
import type { StartReport } from "@shepherd/protocol/routes";
import { stopMarkerOf } from "../environment.ts";
import { recordedInstall, startThroughCommand } from "../reconnect.ts";
import { daemonArguments, daemonEnvironment, type StartOptions } from "./command.ts";
import { type DaemonStatus, probe, unresponsive } from "./probe.ts";
import { endProcess, markStopped, stopDaemon } from "./stop.ts";

const START_LIMIT_MS = 60_000;
const RESPAWN_MS = 1000;
const SEE_WHY = "Run `shepherd daemon run` to see why.";

function spawnDaemon(options: StartOptions, limitMs: number): Promise<StartReport> {
  const child = spawn(process.execPath, daemonArguments(options.home), {
    cwd: "/",
    detached: true,
    env: daemonEnvironment(process.env, options),
    stdio: ["ignore", "ignore", "ignore", "ipc"],
  });
  let timer: NodeJS.Timeout;
  return new Promise<StartReport>((resolve) => {
    const fail = (why: string) => resolve({ state: "failed", code: "start_failed", message: `${why} ${SEE_WHY}` });
    timer = setTimeout(fail, limitMs, "The daemon did not start in time.");
    child.once("message", (report) => resolve(report as StartReport));
    child.once("error", (error) => fail(`The daemon could not be started (${error.message}).`));
    child.once("close", (code, signal) => fail(`The daemon ended as it started (${signal ?? `exit code ${code}`}).`));
  }).finally(() => {
    clearTimeout(timer);
    if (child.connected) child.disconnect();
    child.unref();
  });
}

/** Throws what would keep a daemon from starting, such as a typo in the config. False if another daemon holds the lock. */
async function trySpawn(options: StartOptions, limitMs = START_LIMIT_MS): Promise<boolean> {
  const report = await spawnDaemon(options, limitMs);
  if (report.state === "failed") throw new ShepherdError(report.code, report.message);
  return report.state === "ready";
}

/** Ends the running daemon only once its successor is known to be able to start. */
async function replace(options: StartOptions, end: () => Promise<unknown>): Promise<void> {
  if (await trySpawn(options)) return;
  try {
    await end();
    await trySpawn(options);
  } finally {
    // Waiting clients take the marker to mean that no daemon is wanted.
    rmSync(stopMarkerOf(options.home), { force: true });
  }
}

async function replaceOutdated(options: StartOptions): Promise<void> {
  const { home } = options;
  // The pid is taken before the release is checked, so that two racing upgrades never end each other's new daemon.
  const old = await probe(home);
  if (old.state !== "running" || (await probe(home, RELEASE)).state !== "outdated") return;
  await replace(options, () => {
    // Without the marker, a client of the older install would start its own daemon again at once.
    markStopped(home);
    return endProcess(old.pid);
  });
}

/** A command of an older install leaves the start to the newer install that ran here last. */
async function startNewerInstall({ home, isExplicit }: StartOptions): Promise<boolean> {
  const recorded = recordedInstall(home);
  const isOther = recorded?.argv.every((path) => dirname(path) !== import.meta.dirname);
  if (isExplicit || !isOther || !isNewerRelease(recorded?.release)) return false;
  await startThroughCommand(home);
  return true;
}

export async function restartDaemon(options: StartOptions): Promise<DaemonStatus> {
  await replace(options, () => stopDaemon(options.home));
  return (await startDaemon(options)).status;
}

/** Resolves once a daemon of this release serves requests. Any number of callers may race. */
export async function startDaemon(options: StartOptions): Promise<{ status: DaemonStatus; started: boolean }> {
  const { home } = options;
  const deadline = performance.now() + START_LIMIT_MS;
  let started = false;
  let nextSpawnAt = 0;
  while (performance.now() < deadline) {
    const found = await probe(home, RELEASE);
    if (found.state === "running") return { status: found, started };
    if (found.state === "unresponsive") throw unresponsive();
    if (found.state === "outdated") {
      await replaceOutdated(options);
      started = true;
    } else if (performance.now() >= nextSpawnAt) {
      // If it does not start, another daemon is starting and will answer, or is stopping and never will.
      started = (await startNewerInstall(options)) || (await trySpawn(options, deadline - performance.now()));
      nextSpawnAt = performance.now() + RESPAWN_MS;
      if (started) continue;
    }
    await sleep(20);
  }
  const why = `Another daemon holds ${home} but does not answer.`;
  throw new ShepherdError("start_failed", `${why} Run \`shepherd daemon restart\`.`);
}
