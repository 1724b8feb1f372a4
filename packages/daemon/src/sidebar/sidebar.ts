import type { Health } from "@shepherd/archive/store/health";
import { waitAtMost } from "@shepherd/base/concurrency";
import type { Agent } from "@shepherd/protocol";
import type { Logger } from "pino";
import type { Directory } from "../agents/directory.ts";
import type { Runner } from "../agents/runner/runner.ts";
import type { Session } from "../panes/session.ts";
import type { Sessions } from "../panes/sessions.ts";
import type { Store } from "../store/store.ts";
import { Publisher } from "./publisher.ts";

/** Changes within this time share one write. */
const DEBOUNCE_MS = 200;
/** How often tokens are checked for renewal. */
const CHECK_MS = 5000;
const TIMEOUT_MS = 2000;

export interface SidebarParts {
  runner: Runner;
  directory: Directory;
  sessions: Sessions;
  store: Store;
  health: Health;
  logger: Logger;
}

/** Publishes rows for Herdr's sidebar while the user has that turned on. Off, it writes nothing and keeps no timer. */
export class Sidebar {
  readonly #parts: SidebarParts;
  readonly #publishers = new WeakMap<Session, Publisher>();
  #check: NodeJS.Timeout | undefined;
  #debounce: NodeJS.Timeout | undefined;

  constructor(parts: SidebarParts) {
    this.#parts = parts;
    this.#run(parts.store.settings.get("sidebar"));
    parts.runner.on("agent", () => {
      if (this.isOn) this.#debounce ??= setTimeout(() => void this.#publish(), DEBOUNCE_MS);
    });
  }

  get isOn(): boolean {
    return this.#check !== undefined;
  }

  /** Remembers the choice, and resolves once Herdr shows it. */
  async turn(on: boolean): Promise<void> {
    this.#parts.store.settings.set("sidebar", on);
    this.#run(on);
    await waitAtMost(TIMEOUT_MS, this.#publish());
  }

  /** Takes the rows down, since they would go stale. */
  async close(): Promise<void> {
    this.#run(false);
    await waitAtMost(TIMEOUT_MS, this.#publish());
  }

  #run(on: boolean): void {
    clearInterval(this.#check);
    this.#check = on ? setInterval(() => void this.#publish(), CHECK_MS) : undefined;
  }

  async #publish(): Promise<void> {
    const { sessions, health, logger } = this.#parts;
    clearTimeout(this.#debounce);
    this.#debounce = undefined;
    const rounds = sessions.all.map((session) => {
      const publisher = this.#publishers.get(session) ?? new Publisher(session, () => this.#agentsOf(session), logger);
      this.#publishers.set(session, publisher);
      return publisher.publish();
    });
    await Promise.all(rounds).catch(health.fault);
  }

  #agentsOf({ socketPath }: Session): Agent[] {
    const { directory } = this.#parts;
    if (!this.isOn) return [];
    // Herdr has counted state changes since 0.7.5, which is also the oldest version whose sidebar is supported.
    const supported = directory.shown({ socketPath }).filter(({ pane }) => pane?.stateChange !== undefined);
    return supported.map(({ record }) => directory.view(record));
  }
}
