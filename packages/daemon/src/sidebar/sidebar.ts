import type { Health } from "@shepherd/archive/store/health";
import { waitAtMost } from "@shepherd/base/concurrency";
import type { Agent } from "@shepherd/protocol";
import type { Logger } from "pino";
import type { Fleet } from "../agents/fleet.ts";
import type { Changes } from "../changes.ts";
import type { SessionMirror } from "../panes/session-mirror.ts";
import type { Settings } from "../store/settings.ts";
import { agentView } from "../views/agent-view.ts";
import { Publisher } from "./publisher.ts";

/** Changes within this time share one write. */
const GATHER_MS = 200;
const SWEEP_MS = 5000;
const PATIENCE_MS = 2000;

export interface SidebarParts {
  fleet: Fleet;
  changes: Changes;
  settings: Settings;
  health: Health;
  log: Logger;
}

/** Publishes rows for Herdr's sidebar while the user has that turned on. Off, it writes nothing and keeps no timer. */
export class Sidebar {
  readonly #parts: SidebarParts;
  readonly #publishers = new WeakMap<SessionMirror, Publisher>();
  #sweep: NodeJS.Timeout | undefined;
  #gathering: NodeJS.Timeout | undefined;

  constructor(parts: SidebarParts) {
    this.#parts = parts;
    this.#run(parts.settings.isOn("sidebar"));
    parts.changes.on("agent", () => {
      if (!this.#isOn) return;
      this.#gathering ??= setTimeout(() => void this.#publish(), GATHER_MS);
    });
  }

  /** Remembers the choice, and resolves once Herdr shows it. */
  async turn(on: boolean): Promise<void> {
    this.#parts.settings.set("sidebar", on);
    this.#run(on);
    await waitAtMost(PATIENCE_MS, this.#publish());
  }

  /** Takes the rows down, since they would go stale. */
  async close(): Promise<void> {
    this.#run(false);
    await waitAtMost(PATIENCE_MS, this.#publish());
  }

  get #isOn(): boolean {
    return this.#sweep !== undefined;
  }

  #run(on: boolean): void {
    clearInterval(this.#sweep);
    this.#sweep = on ? setInterval(() => void this.#publish(), SWEEP_MS) : undefined;
  }

  async #publish(): Promise<void> {
    const { fleet, health, log } = this.#parts;
    clearTimeout(this.#gathering);
    this.#gathering = undefined;
    const rounds = fleet.sessions.all.map((mirror) => {
      const publisher = this.#publishers.get(mirror) ?? new Publisher(mirror, () => this.#agentsOf(mirror), log);
      this.#publishers.set(mirror, publisher);
      return publisher.publish();
    });
    await Promise.all(rounds).catch(health.fault);
  }

  #agentsOf({ socketPath }: SessionMirror): Agent[] {
    if (!this.#isOn) return [];
    // `state_change_seq` marks Herdr 0.7.5, the oldest whose sidebar is supported.
    const agents = this.#parts.fleet.shown({ socketPath });
    return agents
      .filter((agent) => agent.sighting?.agent.state_change_seq !== undefined)
      .map((agent) => agentView(agent.record, agent.log));
  }
}
