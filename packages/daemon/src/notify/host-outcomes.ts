import { setTimeout as sleep } from "node:timers/promises";
import type { Health } from "@shepherd/archive/store/health";
import type { Clock } from "@shepherd/base/clock";
import { messageOf } from "@shepherd/base/errors";
import type { Agent, Outcome, WatchEvent } from "@shepherd/protocol";
import type { Logger } from "pino";
import type { Connection } from "../hosts/connection.ts";
import type { Hosts } from "../hosts/hosts.ts";
import type { Sessions } from "../panes/sessions.ts";
import type { HostProgress } from "../store/records.ts";
import type { Store } from "../store/store.ts";
import { EXPIRY_MS } from "./notice.ts";
import type { Notifications } from "./notifications.ts";

/** The connection decides when ssh is really run again. */
const RETRY_MS = 1000;

type Unsent = HostProgress["unsent"][number];

interface Parts {
  notifications: Notifications;
  hosts: Hosts;
  sessions: Sessions;
  store: Store;
  health: Health;
  clock: Clock;
  logger: Logger;
}

/** A name that is given to another machine must not inherit this one's place among outcomes. */
const keyOf = ({ host }: Connection) => `${host.name} ${host.destination}`;

/** Passes every host's outcomes to `Notifications` while they are on, and connects to none while they are off. */
export class HostOutcomes {
  readonly #parts: Parts;
  readonly #following = new Map<Connection, AbortController>();
  #progress: Record<string, HostProgress>;

  constructor(parts: Parts) {
    this.#parts = parts;
    this.#progress = parts.store.settings.get("hostProgress");
  }

  start(): void {
    const { notifications, hosts } = this.#parts;
    hosts.on("change", this.#update);
    notifications.on("change", this.#readHosts);
    this.#readHosts();
  }

  close(): void {
    this.#parts.hosts.off("change", this.#update);
    this.#parts.notifications.off("change", this.#readHosts);
    for (const stopping of this.#following.values()) stopping.abort();
  }

  readonly #readHosts = (): void => {
    const { notifications, hosts, logger } = this.#parts;
    try {
      if (notifications.isOn) hosts.refresh();
      this.#update();
    } catch (error) {
      logger.warn(messageOf(error));
    }
  };

  readonly #update = (): void => {
    const { notifications, hosts, clock } = this.#parts;
    const wanted = notifications.isOn ? hosts.all : [];
    for (const [connection, stopping] of this.#following) {
      if (wanted.includes(connection)) continue;
      stopping.abort();
      this.#following.delete(connection);
    }
    if (wanted.length === 0 && Object.keys(this.#progress).length === 0) return;
    const progressOf = (key: string) => this.#progress[key] ?? { since: clock.now(), through: null, unsent: [] };
    const entries = wanted.map((connection) => ({ connection, progress: progressOf(keyOf(connection)) }));
    this.#progress = Object.fromEntries(entries.map(({ connection, progress }) => [keyOf(connection), progress]));
    this.#save();
    for (const { connection, progress } of entries) {
      if (this.#following.has(connection)) continue;
      const stopping = new AbortController();
      this.#following.set(connection, stopping);
      void new Follower(this.#parts, connection, progress, () => this.#save(), stopping.signal).run();
    }
  };

  /** On a full disk the person is still told, at the risk of being told again after a restart. */
  #save(): void {
    try {
      this.#parts.store.settings.set("hostProgress", this.#progress);
    } catch (error) {
      this.#parts.health.fault(error);
    }
  }
}

/** Follows one host. Its place is an outcome's id, never a time, so the two clocks may differ by any amount. */
class Follower {
  readonly #parts: Parts;
  readonly #connection: Connection;
  readonly #progress: HostProgress;
  readonly #save: () => void;
  readonly #signal: AbortSignal;
  /** What an earlier daemon had not sent. The host is asked for those outcomes again. */
  #leftOver: Unsent[];
  #agents = new Map<string, Agent>();

  constructor(parts: Parts, connection: Connection, progress: HostProgress, save: () => void, signal: AbortSignal) {
    this.#parts = parts;
    this.#connection = connection;
    this.#progress = progress;
    this.#save = save;
    this.#signal = signal;
    this.#leftOver = progress.unsent;
  }

  async run(): Promise<void> {
    const signal = this.#signal;
    let logged: string | undefined;
    while (!signal.aborted) {
      try {
        for await (const event of this.#connection.watch(this.#request(), { hurry: false, isRetry: true, signal })) {
          logged = undefined;
          this.#receive(event);
        }
      } catch (error) {
        if (!signal.aborted && logged === undefined) this.#parts.logger.warn(`No notifications: ${messageOf(error)}`);
        logged = messageOf(error);
      }
      await sleep(RETRY_MS, undefined, { signal }).catch(() => {});
    }
  }

  #request() {
    const { through, since } = this.#progress;
    const place =
      through === null
        ? { rewindMs: Math.max(this.#parts.clock.now() - since, 1) }
        : { after: Math.min(through, ...this.#leftOver.map(({ id }) => id - 1)) };
    return { scope: { all: true }, snapshot: true, types: ["agent" as const, "outcome" as const], ...place };
  }

  #receive(event: WatchEvent): void {
    if (event.type === "ready") {
      this.#agents = new Map(event.agents?.map((agent) => [agent.id, agent]));
      this.#progress.through ??= event.after;
      this.#save();
    } else if (event.type === "outcome") {
      const { type, cursor, ...outcome } = event;
      this.#take(outcome);
    } else if (event.type === "agent" && event.change === "removed") this.#agents.delete(event.agent.id);
    else if (event.type === "agent") this.#agents.set(event.agent.id, event.agent);
  }

  #take(outcome: Outcome): void {
    const { id } = outcome;
    const progress = this.#progress;
    const isNew = id > (progress.through ?? 0);
    const ways = isNew && this.#parts.notifications.wants(outcome) ? (["herdr", "command"] as const) : [];
    const added = ways.map((to) => ({ id, to }));
    const due = [...added, ...this.#leftOver.filter((unsent) => unsent.id === id)];
    // Outcomes come in order, so an earlier one that has not come has expired on the host.
    const expired = this.#leftOver.filter((unsent) => unsent.id < id);
    this.#leftOver = this.#leftOver.filter((unsent) => unsent.id > id);
    progress.unsent = [...progress.unsent.filter((unsent) => !expired.includes(unsent)), ...added];
    if (isNew) progress.through = id;
    this.#save();
    for (const unsent of due) this.#send(outcome, unsent);
  }

  #send(outcome: Outcome, unsent: Unsent): void {
    const { notifications, sessions, clock } = this.#parts;
    const expiresAt = clock.now() + EXPIRY_MS;
    const isDue = () => !this.#signal.aborted && clock.now() <= expiresAt && this.#isNews(outcome, unsent);
    const notice = {
      current: () => (isDue() ? outcome : undefined),
      setDone: (isDone: boolean) => {
        if (this.#signal.aborted) return;
        this.#progress.unsent = [
          ...this.#progress.unsent.filter((each) => each !== unsent),
          ...(isDone ? [] : [unsent]),
        ];
        this.#save();
      },
    };
    if (unsent.to === "command") notifications.run(notice);
    else if (sessions.running.length === 0) notice.setDone(true);
    else for (const { socketPath } of sessions.running) notifications.show(notice, socketPath);
  }

  /** A question that has been answered needs nobody. The command hears of all else, and Herdr of what still stands. */
  #isNews({ id, outcome, agent: { id: agentId } }: Outcome, { to }: Unsent): boolean {
    const agent = this.#agents.get(agentId);
    const latest = agent?.lastOutcome?.id ?? 0;
    if (outcome === "blocked")
      return agent !== undefined && (latest < id || (latest === id && agent.state === "blocked"));
    return to === "command" || latest < id || (latest === id && agent?.state !== "working");
  }
}
