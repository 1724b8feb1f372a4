import { once } from "node:events";
import { Archive } from "@shepherd/archive/archive";
import { Health } from "@shepherd/archive/store/health";
import { type Database, databasePath, isCorrupt, openDatabase, setAside } from "@shepherd/archive/store/open-database";
import { systemClock as clock } from "@shepherd/base/clock";
import { socketPathOf } from "@shepherd/client/environment";
import type { Logger } from "pino";
import { createHandlers } from "./api/handlers.ts";
import { createApp } from "./api/server/app.ts";
import { type Listener, listen } from "./api/server/listen.ts";
import { Sessions } from "./panes/sessions.ts";
import type { Config } from "./process/config.ts";
import { startScheduler } from "./scheduler.ts";
import { createServices, type Services } from "./services.ts";
import { isSound } from "./store/check.ts";
import { Store } from "./store/store.ts";

export interface DaemonOptions {
  home: string;
  config: Config;
  logger: Logger;
  /** Aborted to stop the daemon, from outside or by a request. */
  stopping: AbortController;
  onServing(server: Listener): void;
}

async function serve(services: Services, options: DaemonOptions, ending: AbortSignal): Promise<void> {
  const { health, runner, activity, notifications, localOutcomes, hosts, hostOutcomes, sidebar } = services;
  try {
    const ready = runner
      .start()
      .then(() => activity.start())
      .catch(health.fault);
    void ready.then(() => ending.aborted || localOutcomes.start()).catch(health.fault);
    void ready.then(() => ending.aborted || hostOutcomes.start()).catch(health.fault);
    const handlers = createHandlers(services, () => options.stopping.abort());
    const server = await listen(createApp({ handlers, ready, fault: health.fault }), socketPathOf(options.home));
    startScheduler(services, ending);
    options.onServing(server);
    if (!ending.aborted) await once(ending, "abort");
    server.close();
  } finally {
    localOutcomes.close();
    hostOutcomes.close();
    hosts.close();
    await Promise.all([notifications.close(), sidebar.close()]);
    await runner.close();
  }
}

/** Returns whether it ended because a database is corrupt. */
async function runWith(state: Database, options: DaemonOptions): Promise<boolean> {
  const { home, config, logger, stopping } = options;
  const { env } = process;
  const corruption = new AbortController();
  const health = new Health(home, logger, () => corruption.abort());
  const sessions = new Sessions(env);
  let archive: Archive | undefined;
  try {
    archive = new Archive({ home, logger, health, clock, places: { env, roots: config.roots }, models: config.models });
    const store = new Store(state, clock.now());
    const services = createServices({ home, env, config, clock, logger, health, store, archive, sessions });
    await serve(services, options, AbortSignal.any([stopping.signal, corruption.signal]));
    return corruption.signal.aborted;
  } catch (error) {
    if (isCorrupt(error)) return true;
    throw error;
  } finally {
    sessions.close();
    await archive?.close();
  }
}

/** Serves until it is stopped. A database that turns out to be corrupt is set aside, and the daemon begins again. */
export async function runDaemon(options: DaemonOptions): Promise<void> {
  const { home, logger, stopping } = options;
  while (!stopping.signal.aborted) {
    const state = openDatabase(home, "state", logger);
    // SQLite's error does not name the database. The state is small enough to check, so the index is blamed by default.
    const corrupt = (await runWith(state, options)) && (isSound(state) ? "index" : "state");
    state.$client.close();
    if (corrupt) setAside(databasePath(home, corrupt), logger);
  }
}
