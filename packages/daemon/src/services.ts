import type { Environment } from "@shepherd/protocol";
import type { Logger } from "pino";
import { Binder } from "./binding/binder.ts";
import { Changes } from "./changes.ts";
import { Attachments } from "./fleet/attachments.ts";
import { Fleet } from "./fleet/fleet.ts";
import { readScreen } from "./fleet/read-screen.ts";
import { Inboxes } from "./inboxes/inboxes.ts";
import { Owners } from "./inboxes/owners.ts";
import { Seats } from "./inboxes/seats.ts";
import { Indexer } from "./indexing/indexer.ts";
import { OutcomeDetector } from "./outcomes/detector.ts";
import { Recorder } from "./outcomes/recorder.ts";
import type { Config } from "./process/config.ts";
import { Scopes } from "./requests/scopes.ts";
import { Targets } from "./requests/targets.ts";
import { Search } from "./search/search.ts";
import { Sidebar } from "./sidebar/sidebar.ts";
import { AgentStore } from "./store/agent-store.ts";
import type { Health } from "./store/health.ts";
import { InboxStore } from "./store/inbox-store.ts";
import { IndexStore } from "./store/index-store.ts";
import type { Database } from "./store/open-database.ts";
import { OutcomeStore } from "./store/outcome-store.ts";
import { Settings } from "./store/settings.ts";

export interface Foundation {
  home: string;
  env: Environment;
  config: Config;
  log: Logger;
  health: Health;
  databases: { state: Database; index: Database };
}

/** Puts the daemon's parts together. */
export function createServices({ home, env, config, log, health, databases }: Foundation) {
  const changes = new Changes();
  const agents = new AgentStore(databases.state);
  const outcomes = new OutcomeStore(databases.state);
  const settings = new Settings(databases.state);
  const index = new IndexStore(databases.index);
  const inboxes: Inboxes = new Inboxes(
    new InboxStore(databases.state),
    outcomes,
    changes,
    (id) => fleet.find(id)?.seat,
  );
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
  const indexer: Indexer = new Indexer(index, health, log, () => search.changed());
  const search = new Search({ home, log, isBackfilling: () => indexer.backlog > 0 });
  const binder: Binder = new Binder({ env, roots: config.roots, readScreen: (id) => readScreen(fleet, id) });
  const attachments = new Attachments({
    binder,
    indexer,
    detector,
    changes,
    registrationOf: (agent) => (agent.record.summary.agent === "pi" && owners.connectionAt(agent.seat)) || null,
  });
  const fleet = new Fleet({ env, changes, attachments, detector, recorder, onFault: health.fault }, agents.live());
  const scopes = new Scopes(fleet, () => agents.sessionNames());
  const seats = new Seats(fleet, scopes);
  const targets = new Targets(fleet, scopes, agents, indexer);
  const sidebar = new Sidebar({ fleet, changes, settings, health, log });
  return {
    ...{ home, config, log, health, changes },
    ...{ agents, outcomes, settings, index },
    ...{ fleet, binder, indexer, detector, recorder, search, sidebar },
    ...{ inboxes, owners, seats, scopes, targets },
  };
}

export type Services = ReturnType<typeof createServices>;
