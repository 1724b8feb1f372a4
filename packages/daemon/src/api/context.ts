import type { Archive } from "@shepherd/archive/archive";
import type { Health } from "@shepherd/archive/store/health";
import type { Clock } from "@shepherd/base/clock";
import type { LiveActivity } from "../agents/activity/live-activity.ts";
import type { Directory } from "../agents/directory.ts";
import type { Runner } from "../agents/runner/runner.ts";
import type { Inboxes } from "../delivery/inboxes.ts";
import type { Owners } from "../delivery/owners.ts";
import type { Hosts } from "../hosts/hosts.ts";
import type { Notifications } from "../notify/notifications.ts";
import type { Sessions } from "../panes/sessions.ts";
import type { Sidebar } from "../sidebar/sidebar.ts";
import type { Store } from "../store/store.ts";

/** The parts of the daemon that requests use. */
export interface ApiContext {
  home: string;
  clock: Clock;
  health: Health;
  archive: Archive;
  store: Store;
  sessions: Sessions;
  runner: Runner;
  activity: LiveActivity;
  directory: Directory;
  hosts: Hosts;
  inboxes: Inboxes;
  owners: Owners;
  sidebar: Sidebar;
  notifications: Notifications;
}

/** Runs hundreds of small queries of both databases, each of which would otherwise spend most of its time on a lock. */
export function inOneRead<Value>({ archive, store }: ApiContext, work: () => Value): Value {
  return archive.inOneRead(() => store.transaction(work));
}
