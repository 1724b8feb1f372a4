import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Environment } from "@shepherd/base/environment";
import type { EventOf, RequestOf, StreamName } from "@shepherd/protocol/routes";
import { codeOf, ShepherdError } from "../../base/src/errors.ts";
import { isDaemonAway, stream } from "./client.ts";
import { socketPathOf, stopMarkerOf } from "./environment.ts";

export interface ReconnectOptions {
  home: string;
  /** Starts a daemon. Never called after `daemon stop`, and less and less often while it fails. */
  start: () => Promise<unknown>;
  /** Ends the loop, which then rejects with the signal's reason. */
  signal?: AbortSignal;
  /** Lets the process exit while connected or waiting. */
  unref?: boolean;
  /** Hears of each failed attempt and each failed start. */
  onAway?: (error: unknown) => void;
  /** Which failures are worth another attempt; by default, those of a daemon that is away. */
  retries?: (error: unknown) => boolean;
}

const FIRST_PAUSE_MS = 25;
const LONGEST_PAUSE_MS = 1000;
const LONGEST_START_PAUSE_MS = 60_000;

/** Repeats `attempt` until it gives a result, starting a daemon when there is none and nobody stopped it. */
export async function reconnecting<Result>(attempt: () => Promise<Result>, options: ReconnectOptions): Promise<Result> {
  const { home, start, signal, unref, onAway, retries = isDaemonAway } = options;
  let pause = FIRST_PAUSE_MS;
  let startPause = LONGEST_PAUSE_MS;
  let nextStartAt = 0;
  for (;;) {
    signal?.throwIfAborted();
    const began = performance.now();
    let absent: boolean;
    try {
      return await attempt();
    } catch (error) {
      signal?.throwIfAborted();
      if (!retries(error)) throw error;
      onAway?.(error);
      absent = codeOf(error) === "daemon_absent";
    }
    if (performance.now() - began > LONGEST_PAUSE_MS) pause = FIRST_PAUSE_MS;
    if (absent && performance.now() >= nextStartAt && !existsSync(stopMarkerOf(home))) {
      try {
        await start();
        pause = FIRST_PAUSE_MS;
        startPause = LONGEST_PAUSE_MS;
      } catch (error) {
        onAway?.(error);
        startPause = Math.min(startPause * 2, LONGEST_START_PAUSE_MS);
      }
      nextStartAt = performance.now() + startPause;
    }
    await sleep(pause, undefined, { signal, ref: !unref }).catch(() => signal?.throwIfAborted());
    pause = Math.min(pause * 2, LONGEST_PAUSE_MS);
  }
}

/** A stream that outlives daemons. `request` is asked again for each connection, so that it can resume. */
export function follow<Name extends StreamName>(
  name: Name,
  request: () => RequestOf<Name>,
  options: ReconnectOptions,
  onEvent: (event: EventOf<Name>) => unknown,
): Promise<never> {
  const { home, signal, unref } = options;
  return reconnecting(async () => {
    await stream(name, request(), { socketPath: socketPathOf(home), signal, unref }, onEvent);
    throw new ShepherdError("daemon_lost", "The Shepherd daemon went away.");
  }, options);
}

/** The command and the release that the last daemon recorded, while that install is still there. */
export function recordedInstall(home: string): { argv: [string, ...string[]]; release?: string } | undefined {
  try {
    const recorded = JSON.parse(readFileSync(join(home, "command.json"), "utf8"));
    return recorded.argv.length > 0 && recorded.argv.every(existsSync) ? recorded : undefined;
  } catch {
    // No daemon has run in this home.
    return undefined;
  }
}

/** A `start` for programs that are installed apart from the daemon. Resolves once requests are served. */
export function startThroughCommand(home: string, env: Environment = process.env): Promise<void> {
  const [program, ...args] = recordedInstall(home)?.argv ?? ["shepherd"];
  const { execFile } = process.getBuiltinModule("node:child_process");
  return new Promise((resolve, reject) => {
    const options = { env: { ...env, SHEPHERD_HOME: home }, cwd: "/" };
    execFile(program, [...args, "daemon", "start", "--on-demand"], options, (error, _stdout, stderr) => {
      if (!error) return resolve();
      const missing = "The `shepherd` command is not on PATH. Install Shepherd, then run `shepherd daemon start`.";
      const message = error.code === "ENOENT" ? missing : stderr.trim() || error.message;
      reject(new ShepherdError("start_failed", message, { cause: error }));
    });
  });
}
