import { mkdirSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { codeOf, messageOf, ShepherdError } from "@shepherd/base/errors";
import { commandLineOf } from "@shepherd/system/processes";
import { call } from "../client.ts";
import { socketPathOf, stopMarkerOf } from "../environment.ts";
import { PROBE_TIMEOUT_MS, probe, recordedPid } from "./probe.ts";

const GRACE_MS = 5000;

const isDaemon = (pid: number) => commandLineOf(pid).includes("daemon.mjs");

async function goneWithin(pid: number, milliseconds: number): Promise<boolean> {
  const deadline = performance.now() + milliseconds;
  while (isDaemon(pid)) {
    if (performance.now() > deadline) return false;
    await sleep(10);
  }
  return true;
}

/** Signals `pid` only while its command line is a daemon's: a recorded pid may have passed to another program. */
export async function endProcess(pid: number): Promise<void> {
  for (const signal of ["SIGTERM", "SIGKILL"]) {
    try {
      if (isDaemon(pid)) process.kill(pid, signal);
    } catch (error) {
      if (codeOf(error) !== "ESRCH") break;
    }
    if (await goneWithin(pid, GRACE_MS)) return;
  }
  throw new ShepherdError("stop_failed", `The daemon (pid ${pid}) would not end. Try \`kill -9 ${pid}\`.`);
}

export function markStopped(home: string): void {
  try {
    mkdirSync(home, { recursive: true, mode: 0o700 });
    writeFileSync(stopMarkerOf(home), "");
  } catch (error) {
    const advice = "Make it writable, or set SHEPHERD_HOME to a folder that is.";
    throw new ShepherdError("home_unwritable", `Cannot write in ${home} (${messageOf(error)}). ${advice}`);
  }
}

/** Resolves once the process is gone, to its pid, or to undefined when none ran. */
export async function stopDaemon(home: string): Promise<number | undefined> {
  const found = await probe(home);
  if (found.state === "running") {
    const options = { socketPath: socketPathOf(home), signal: AbortSignal.timeout(PROBE_TIMEOUT_MS) };
    const accepted = await call("daemon/stop", {}, options).catch(() => undefined);
    if (!accepted) markStopped(home);
    if (!accepted || !(await goneWithin(found.pid, GRACE_MS))) await endProcess(found.pid);
    return found.pid;
  }
  markStopped(home);
  const pid = recordedPid(home);
  if (!pid && found.state === "unresponsive") {
    const advice = `Find it with \`pgrep -fl daemon.mjs\`, and end it.`;
    throw new ShepherdError("stop_failed", `The daemon hangs, and ${home}/daemon.pid does not name it. ${advice}`);
  }
  // With nothing on the socket, the pid file may be stale: only a daemon that names this home is still starting or stopping.
  const ours = pid && (found.state === "unresponsive" || commandLineOf(pid).endsWith(`daemon.mjs ${home}`));
  if (!ours) return undefined;
  await endProcess(pid);
  markStopped(home);
  return pid;
}
