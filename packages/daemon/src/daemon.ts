import { Archive } from "@shepherd/archive/archive";
import { Health } from "@shepherd/archive/store/health";
import { type Database, databasePath, isCorrupt, openDatabase, setAside } from "@shepherd/archive/store/open-database";
import { systemClock } from "@shepherd/base/clock";
import { waitAtMost } from "@shepherd/base/concurrency";
import { socketPathOf } from "@shepherd/client/environment";
import type { Logger } from "pino";
import { createHandlers } from "./api/handlers.ts";
import { createApp } from "./api/server/app.ts";
import { type Listener, listen } from "./api/server/listen.ts";
import { startChores } from "./chores.ts";
import type { Config } from "./process/config.ts";
import { createServices, type Services } from "./services.ts";

/** The longest that a first request waits for the logs, and then for the outcomes that they give. */
const FIRST_READ_MS = 2000;
const FIRST_OUTCOMES_MS = 1200;

export interface DaemonOptions {
  home: string;
  config: Config;
  log: Logger;
  /** Aborted to stop the daemon, from outside or by a request. */
  stopping: AbortController;
  onServing(server: Listener): void;
}

async function firstLook({ fleet, archive, detector }: Services): Promise<void> {
  await fleet.start();
  await waitAtMost(FIRST_READ_MS, archive.settled());
  for (const agent of fleet.all) detector.update(agent);
  // The command that started the daemon must find the turns that ended while it was down.
  await detector.imminent(FIRST_OUTCOMES_MS);
}

function isSound(database: Database): boolean {
  try {
    return database.$client.pragma("quick_check", { simple: true }) === "ok";
  } catch {
    return false;
  }
}

async function serve(services: Services, options: DaemonOptions, ending: AbortSignal): Promise<void> {
  const { health, fleet, binder, detector, archive } = services;
  try {
    const ready = firstLook(services).catch(health.fault);
    const handlers = createHandlers(services, () => options.stopping.abort());
    const server = await listen(createApp({ handlers, ready, fault: health.fault }), socketPathOf(options.home));
    startChores(services, ending);
    options.onServing(server);
    if (!ending.aborted) await new Promise((resolve) => ending.addEventListener("abort", resolve));
    server.close();
  } finally {
    await services.sidebar.close();
    await fleet.close();
    binder.close();
    await archive.close();
    detector.close();
  }
}

/** Serves until it is stopped. A database that turns out to be ruined is set aside, and the daemon begins again. */
export async function runDaemon(options: DaemonOptions): Promise<void> {
  const { home, config, log, stopping } = options;
  while (!stopping.signal.aborted) {
    const ruin = new AbortController();
    const health = new Health(home, log, () => ruin.abort());
    const state = openDatabase(home, "state", log);
    let archive: Archive | undefined;
    try {
      archive = new Archive({ home, logger: log, health, clock: systemClock });
      const services = createServices({ home, env: process.env, config, log, health, state, archive });
      await serve(services, options, AbortSignal.any([stopping.signal, ruin.signal]));
    } catch (error) {
      if (!isCorrupt(error)) throw error;
      ruin.abort();
    }
    // The state is small enough to check; if it is sound, the fault lay in the index.
    const ruined = ruin.signal.aborted && (isSound(state) ? "index" : "state");
    await archive?.close();
    state.$client.close();
    if (ruined) setAside(databasePath(home, ruined), log);
  }
}
