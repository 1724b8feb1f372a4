import { rootCause, storageFailure } from "@shepherd/archive/store/health";
import { messageOf, ShepherdError } from "@shepherd/base/errors";
import { shepherdHome } from "@shepherd/client/environment";
import type { StartReport } from "@shepherd/protocol";
import type { Listener } from "./api/server/listen.ts";
import { runDaemon } from "./daemon.ts";
import { readConfig } from "./process/config.ts";
import { tuneHeap } from "./process/heap.ts";
import { announceStart, announceStop, prepareHome, takeLock, watchLock } from "./process/home.ts";
import { createLogger } from "./process/logger.ts";

const home = shepherdHome();

/** Says how the start went to the command that spawned this daemon, or else to the terminal. */
function report(result: StartReport): Promise<unknown> {
  return new Promise((resolve) => {
    if (process.connected && process.send) return process.send(result, resolve);
    const words = {
      ready: `Shepherd's daemon is serving ${home} (pid ${process.pid}).`,
      locked: `Another daemon is running in ${home}. Run \`shepherd daemon stop\` first.`,
    };
    process.stderr.write(`${result.state === "failed" ? result.message : words[result.state]}\n`, resolve);
  });
}

async function run(onStarted: () => void): Promise<number> {
  process.umask(0o077);
  prepareHome(home);
  const config = readConfig(home);
  const lock = takeLock(home);
  if (!lock) return report({ state: "locked" }).then(() => 1);

  const logger = createLogger(home);
  const stopping = new AbortController();
  for (const signal of ["SIGTERM", "SIGINT", "SIGHUP"]) process.on(signal, () => stopping.abort());
  process.on("unhandledRejection", (err) => logger.error({ err: rootCause(err) }, "unhandled rejection"));
  process.on("uncaughtExceptionMonitor", (err) => logger.fatal({ err }, "crashed"));
  let server: Listener | undefined;
  watchLock(home, {
    onHeld: () => server?.restore(() => prepareHome(home)),
    // An orderly stop would remove the socket and the pid file of whichever daemon has the new home.
    onLost: () => process.kill(process.pid, "SIGKILL"),
  });
  const onServing = (listener: Listener) => {
    const isFirst = !server;
    server = listener;
    logger.info({ node: process.versions.node, platform: process.platform }, "serving");
    void report({ state: "ready" });
    if (!isFirst) return;
    onStarted();
    tuneHeap();
  };
  try {
    announceStart(home);
    await runDaemon({ home, config, logger, stopping, onServing });
    logger.info("stopped");
    return 0;
  } finally {
    announceStop(home);
    lock.close();
  }
}

/** Serves until the daemon is stopped, and resolves to its exit code. */
export function main(onStarted: () => void): Promise<number> {
  return run(onStarted).catch(async (error) => {
    const unknown = new ShepherdError("start_failed", `The daemon could not start: ${messageOf(rootCause(error))}`);
    const { code, message } = error instanceof ShepherdError ? error : (storageFailure(error, home) ?? unknown);
    await report({ state: "failed", code, message });
    return 1;
  });
}
