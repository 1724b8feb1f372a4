import { spawn } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { ShepherdError } from "@shepherd/protocol/errors";
import { RELEASE } from "@shepherd/protocol/release";
import type { StartReport } from "@shepherd/protocol/routes";
import { daemonArguments, daemonEnvironment, type StartKind } from "./environment.ts";
import { probe, type Running, unresponsive } from "./probe.ts";
import { endProcess } from "./stop.ts";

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

/** The pid is taken before the release is checked, so that two racing upgrades never end each other's new daemon. */
async function endOutdated(home: string): Promise<void> {
  const old = await probe(home);
  if (old.state === "running" && (await probe(home, RELEASE)).state === "outdated") await endProcess(old.pid);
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
    if (found.state === "outdated") await endOutdated(home);
    else if (performance.now() >= nextSpawnAt) {
      const report = await spawnDaemon(home, kind, deadline - performance.now());
      if (report.state === "failed") throw new ShepherdError(report.code, report.message);
      // On `locked`, another daemon is starting and will answer, or is stopping and never will.
      started = report.state === "ready";
      nextSpawnAt = performance.now() + RESPAWN_MS;
      if (started) continue;
    }
    await sleep(20);
  }
  const why = `Another daemon holds ${home} but does not answer.`;
  throw new ShepherdError("start_failed", `${why} Run \`shepherd daemon restart\`.`);
}
