import type { Archive } from "@shepherd/archive/archive";
import type { Health } from "@shepherd/archive/store/health";
import type { Clock } from "@shepherd/base/clock";
import type { Environment } from "@shepherd/base/environment";
import type { Logger } from "pino";
import { LiveActivity } from "./agents/activity/live-activity.ts";
import { Directory } from "./agents/directory.ts";
import { Runner } from "./agents/runner/runner.ts";
import { Inboxes } from "./delivery/inboxes.ts";
import { Owners } from "./delivery/owners.ts";
import { PaneMoves } from "./delivery/pane-moves.ts";
import { Hosts } from "./hosts/hosts.ts";
import { HostOutcomes } from "./notify/host-outcomes.ts";
import { LocalOutcomes } from "./notify/local-outcomes.ts";
import { Notifications } from "./notify/notifications.ts";
import type { Sessions } from "./panes/sessions.ts";
import type { Config } from "./process/config.ts";
import { Sidebar } from "./sidebar/sidebar.ts";
import type { Store } from "./store/store.ts";

export interface Resources {
  home: string;
  env: Environment;
  config: Config;
  clock: Clock;
  logger: Logger;
  health: Health;
  store: Store;
  archive: Archive;
  sessions: Sessions;
}

/** Puts the daemon's parts together. Each is given only parts that were made before it. */
export function createServices(resources: Resources) {
  const { config, store, clock } = resources;
  const inboxes = new Inboxes(store, clock);
  const owners = new Owners(inboxes, config.timing.ownerGraceMs);
  const runner = new Runner({
    ...resources,
    timing: config.timing,
    roots: config.roots,
    onLogFolder: (kind, path) => resources.archive.history.addRoot(kind, path),
    recipients: inboxes,
    registrationsAt: (pane) => owners.connectionsAt(pane),
  });
  const activity = new LiveActivity({ ...resources, runner });
  const directory = new Directory({ ...resources, runner, activity });
  const paneMoves = new PaneMoves({ ...resources, directory, inboxes, owners });
  const sidebar = new Sidebar({ ...resources, runner, directory });
  const notifications = new Notifications(resources);
  const localOutcomes = new LocalOutcomes({ ...resources, notifications, runner, directory });
  const hosts = new Hosts(resources);
  const hostOutcomes = new HostOutcomes({ ...resources, notifications, hosts });
  return {
    ...resources,
    hosts,
    hostOutcomes,
    inboxes,
    owners,
    runner,
    activity,
    directory,
    paneMoves,
    notifications,
    localOutcomes,
    sidebar,
  };
}

export type Services = ReturnType<typeof createServices>;
