import { spawn } from "node:child_process";
import { rmSync } from "node:fs";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { ShepherdError } from "@shepherd/base/errors";
import { isNewerRelease, RELEASE } from "@shepherd/base/release";
import { stopMarkerOf } from "@shepherd/client/environment";
import { recordedInstall, startThroughCommand } from "@shepherd/client/reconnect";
import type { StartReport } from "@shepherd/protocol/routes";
import { daemonArguments, daemonEnvironment, type StartKind } from "./environment.ts";
import { probe, type Running, unresponsive } from "./probe.ts";
import { endProcess, markStopped, stopDaemon } from "./stop.ts";

const START_LIMIT_MS = 60_000;
const RESPAWN_MS = 1000;
const SEE_WHY = "Run `shepherd daemon run` to see why.";

function spawnDaemon(home: string, kind: StartKind, limitMs: number): Promise<StartReport> {
  const child = spawn(process.execPath, daemonArguments(home), {
    cwd: "/",
    detached: true,
    env: daemonEnvironment(process.env, home, kind),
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

/** Throws what would keep a daemon from starting, such as a typo in the config. True if it did start, as none ran. */
async function trySpawn(home: string, kind: StartKind, limitMs = START_LIMIT_MS): Promise<boolean> {
  const report = await spawnDaemon(home, kind, limitMs);
  if (report.state === "failed") throw new ShepherdError(report.code, report.message);
  return report.state === "ready";
}

/** Ends the running daemon only once its successor is known to be able to start. */
async function replace(home: string, kind: StartKind, end: () => Promise<unknown>): Promise<void> {
  if (await trySpawn(home, kind)) return;
  try {
    await end();
    await trySpawn(home, kind);
  } finally {
    // Waiting clients take the marker to mean that no daemon is wanted.
    rmSync(stopMarkerOf(home), { force: true });
  }
}

async function replaceOutdated(home: string, kind: StartKind): Promise<void> {
  // The pid is taken before the release is checked, so that two racing upgrades never end each other's new daemon.
  const old = await probe(home);
  if (old.state !== "running" || (await probe(home, RELEASE)).state !== "outdated") return;
  await replace(home, kind, () => {
    // Without the marker, a client of the older install would start its own daemon again at once.
    markStopped(home);
    return endProcess(old.pid);
  });
}

/** A command of an older install leaves the start to the newer install that ran here last. */
async function startNewerInstall(home: string, kind: StartKind): Promise<boolean> {
  const recorded = recordedInstall(home);
  const isOther = recorded?.argv.every((path) => dirname(path) !== import.meta.dirname);
  if (kind === "explicit" || !isOther || !isNewerRelease(recorded?.release)) return false;
  await startThroughCommand(home);
  return true;
}

export async function restartDaemon(home: string): Promise<Running> {
  await replace(home, "explicit", () => stopDaemon(home));
  return (await startDaemon(home, "explicit")).status;
}

/** Resolves once a daemon of this release serves requests. Any number of callers may race. */
export async function startDaemon(home: string, kind: StartKind): Promise<{ status: Running; started: boolean }> {
  const deadline = performance.now() + START_LIMIT_MS;
  let started = false;
  let nextSpawnAt = 0;
  while (performance.now() < deadline) {
    const found = await probe(home, RELEASE);
    if (found.state === "running") return { status: found, started };
    if (found.state === "unresponsive") throw unresponsive();
    if (found.state === "outdated") {
      await replaceOutdated(home, kind);
      started = true;
    } else if (performance.now() >= nextSpawnAt) {
      // If it does not start, another daemon is starting and will answer, or is stopping and never will.
      started = (await startNewerInstall(home, kind)) || (await trySpawn(home, kind, deadline - performance.now()));
      nextSpawnAt = performance.now() + RESPAWN_MS;
      if (started) continue;
    }
    await sleep(20);
  }
  const why = `Another daemon holds ${home} but does not answer.`;
  throw new ShepherdError("start_failed", `${why} Run \`shepherd daemon restart\`.`);
}
