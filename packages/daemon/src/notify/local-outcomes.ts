import type { Health } from "@shepherd/archive/store/health";
import type { Clock } from "@shepherd/base/clock";
import type { Outcome } from "@shepherd/protocol";
import type { Directory } from "../agents/directory.ts";
import { isAnsweredBlock } from "../agents/outcomes/blocks.ts";
import type { Runner } from "../agents/runner/runner.ts";
import { outcomeView } from "../agents/view.ts";
import type { NotifyProgress, StoredOutcome } from "../store/records.ts";
import type { Store } from "../store/store.ts";
import { EXPIRY_MS, type Notice } from "./notice.ts";
import type { Notifications } from "./notifications.ts";

type Unsent = NotifyProgress["unsent"][number];

interface Parts {
  notifications: Notifications;
  runner: Runner;
  directory: Directory;
  store: Store;
  health: Health;
  clock: Clock;
}

/** Passes this machine's outcomes to `Notifications`. It stores how far it has got, so that a restart repeats and loses none. */
export class LocalOutcomes {
  readonly #parts: Parts;
  /** The agent in each session's focused pane. It is remembered here because an agent that ends loses its `focused`. */
  readonly #focused = new Map<string, string>();
  readonly #timers = new Set<NodeJS.Timeout>();
  #progress: NotifyProgress;
  #isStarted = false;

  constructor(parts: Parts) {
    const { notifications, runner, store } = parts;
    this.#parts = parts;
    this.#progress = store.settings.get("notifyProgress") ?? { through: store.outcomes.ids.latest, unsent: [] };
    runner.on("agent", (agentId) => this.#noteFocus(agentId));
    runner.on("events", () => this.#takeNew());
    notifications.on("change", () => this.#save({ through: store.outcomes.ids.latest, unsent: [] }));
  }

  /** Call this once the agents are known, since only they show what is still news. */
  start(): void {
    this.#isStarted = true;
    for (const unsent of this.#progress.unsent) this.#send(unsent);
    this.#takeNew();
  }

  close(): void {
    this.#isStarted = false;
    for (const timer of this.#timers) clearTimeout(timer);
  }

  #noteFocus(agentId: string): void {
    const record = this.#parts.directory.live(agentId)?.record;
    if (!record) return;
    if (record.summary.focused) this.#focused.set(record.socketPath, agentId);
    else if (this.#focused.get(record.socketPath) === agentId) this.#focused.delete(record.socketPath);
  }

  #isInSight({ agent }: StoredOutcome): boolean {
    // Herdr calls a focused agent `done` only when the terminal itself is out of sight.
    const status = this.#parts.directory.live(agent.id)?.record.summary.agentStatus;
    return status !== "done" && [...this.#focused.values()].includes(agent.id);
  }

  #takeNew(): void {
    const { notifications, store, clock } = this.#parts;
    const { through, unsent } = this.#progress;
    if (!this.#isStarted || !notifications.isOn) return;
    const { latest } = store.outcomes.ids;
    if (latest <= through) return;
    const { command, awayMs } = notifications.config;
    const outcomes = [...store.outcomes.after(through, {})];
    const added = outcomes.flatMap((outcome): Unsent[] => {
      if (!notifications.wants(outcome)) return [];
      const due = { id: outcome.id, at: clock.now() };
      const ways = command ? (["herdr", "command"] as const) : (["herdr"] as const);
      if (!this.#isInSight(outcome)) return ways.map((to) => ({ ...due, to }));
      // A pane stays focused when the person walks away, which only a question that nobody answers can show.
      return command && outcome.outcome === "blocked" ? [{ ...due, at: due.at + awayMs, to: "away" }] : [];
    });
    this.#save({ through: latest, unsent: [...unsent, ...added] });
    for (const each of added) this.#send(each);
  }

  #send(unsent: Unsent): void {
    const { notifications, directory, store, clock, health } = this.#parts;
    const progress = () => this.#progress.unsent.filter((each) => each !== unsent);
    const notice: Notice = {
      // Turning notifications off empties the list.
      current: () => (this.#progress.unsent.includes(unsent) ? this.#ifNews(unsent) : undefined),
      setDone: (isDone) => this.#save({ ...this.#progress, unsent: [...progress(), ...(isDone ? [] : [unsent])] }),
    };
    if (unsent.to === "herdr") {
      const agentId = store.outcomes.find(unsent.id)?.agent.id ?? "";
      notifications.show(notice, directory.record(agentId)?.socketPath ?? "");
      return;
    }
    const timer = setTimeout(
      () => {
        this.#timers.delete(timer);
        try {
          notifications.run(notice);
        } catch (error) {
          health.fault(error);
        }
      },
      Math.max(0, unsent.at - clock.now()),
    );
    this.#timers.add(timer);
  }

  #ifNews({ id, at, to }: Unsent): Outcome | undefined {
    const { notifications, directory, store, clock } = this.#parts;
    const outcome = store.outcomes.find(id);
    if (!outcome || !notifications.wants(outcome) || clock.now() - at > EXPIRY_MS) return undefined;
    // Someone who has moved to another pane since was there to see the question.
    if (this.#isInSight(outcome) !== (to === "away")) return undefined;
    const record = directory.live(outcome.agent.id)?.record;
    const hasMovedOn = record && (record.summary.lastOutcome?.id !== id || record.summary.state === "working");
    return isAnsweredBlock(outcome, record) || hasMovedOn ? undefined : outcomeView(outcome);
  }

  /** On a full disk the person is still told, at the risk of being told again after a restart. */
  #save(progress: NotifyProgress): void {
    const { store, health } = this.#parts;
    this.#progress = progress;
    try {
      store.settings.set("notifyProgress", progress);
    } catch (error) {
      health.fault(error);
    }
  }
}
