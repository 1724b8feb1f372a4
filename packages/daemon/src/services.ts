import { capabilitiesOf } from "@shepherd/agents/kinds";
import type { Archive } from "@shepherd/archive/archive";
import type { Health } from "@shepherd/archive/store/health";
import type { Database } from "@shepherd/archive/store/open-database";
import type { Environment } from "@shepherd/base/environment";
import type { Logger } from "pino";
import { Attachments } from "./agents/attachments.ts";
import { Fleet } from "./agents/fleet.ts";
import { OutcomeDetector } from "./agents/outcomes/detector.ts";
import { Recorder } from "./agents/outcomes/recorder.ts";
import { Scopes } from "./api/scopes.ts";
import { Targets } from "./api/targets.ts";
import { Binder } from "./binding/binder.ts";
import { Changes } from "./changes.ts";
import { Inboxes } from "./delivery/inboxes.ts";
import { Owners } from "./delivery/owners.ts";
import { Seats } from "./delivery/seats.ts";
import { readScreen } from "./panes/read-screen.ts";
import type { Config } from "./process/config.ts";
import { Sidebar } from "./sidebar/sidebar.ts";
import { AgentStore } from "./store/agent-store.ts";
import { InboxStore } from "./store/inbox-store.ts";
import { OutcomeStore } from "./store/outcome-store.ts";
import { Settings } from "./store/settings.ts";

export interface Foundation {
  home: string;
  env: Environment;
  config: Config;
  log: Logger;
  health: Health;
  state: Database;
  archive: Archive;
}

/** Puts the daemon's parts together. */
export function createServices({ home, env, config, log, health, state, archive }: Foundation) {
  const changes = new Changes();
  const agents = new AgentStore(state);
  const outcomes = new OutcomeStore(state);
  const settings = new Settings(state);
  const inboxes: Inboxes = new Inboxes(new InboxStore(state), outcomes, changes, (id) => fleet.find(id)?.seat);
  const owners = new Owners(inboxes, config.timing.ownerGraceMs);
  const recorder = new Recorder({ agents, outcomes, inboxes, changes, health });
  const detector: OutcomeDetector = new OutcomeDetector({
    recorder,
    changes,
    timing: config.timing,
    agents: () => fleet.all,
    bind: () => fleet.bind(),
    onFault: health.fault,
  });
  const binder: Binder = new Binder({ env, roots: config.roots, readScreen: (id) => readScreen(fleet, id) });
  const attachments = new Attachments({
    binder,
    archive,
    detector,
    changes,
    registrationOf: (agent) =>
      (capabilitiesOf(agent.record.summary.agent).hasExtension && owners.connectionAt(agent.seat)) || null,
  });
  const fleet = new Fleet({ env, changes, attachments, detector, recorder, onFault: health.fault }, agents.live());
  const scopes = new Scopes(fleet, () => agents.sessionNames());
  const seats = new Seats(fleet, scopes);
  const targets = new Targets(fleet, scopes, agents, archive);
  const sidebar = new Sidebar({ fleet, changes, settings, health, log });
  return {
    ...{ home, config, log, health, changes },
    ...{ agents, outcomes, settings },
    ...{ fleet, binder, archive, detector, recorder, sidebar },
    ...{ inboxes, owners, seats, scopes, targets },
  };
}

export type Services = ReturnType<typeof createServices>;
