import { EventEmitter, setMaxListeners } from "node:events";
import type { Health } from "@shepherd/archive/store/health";
import type { Clock } from "@shepherd/base/clock";
import { waitAtMost } from "@shepherd/base/concurrency";
import type { NotifyTest, Outcome, OutcomeNote, ResponseOf } from "@shepherd/protocol";
import type { Logger } from "pino";
import type { Sessions } from "../panes/sessions.ts";
import { type Config, readConfig } from "../process/config.ts";
import type { Store } from "../store/store.ts";
import { type CommandResult, runCommand } from "./command.ts";
import type { Notice } from "./notice.ts";
import { sampleOutcome } from "./sample.ts";
import { showTest, ToastQueue } from "./toasts.ts";
import { toastOf } from "./wording.ts";

/** Runs of the command do not wait for each other, unless this many are under way. */
const COMMANDS_AT_ONCE = 32;
/** How long a stopping daemon lets them finish. */
const CLOSE_MS = 2000;

interface Parts {
  home: string;
  config: Config;
  clock: Clock;
  sessions: Sessions;
  store: Store;
  health: Health;
  logger: Logger;
}

/** Sends outcomes to Herdr and to the person's command, whatever their source. `change` follows turning it on or off. */
export class Notifications extends EventEmitter<{ change: [] }> {
  readonly #parts: Parts;
  readonly #toasts = new Map<string, ToastQueue>();
  readonly #running = new Set<Promise<unknown>>();
  readonly #closing = new AbortController();
  #queued: Notice[] = [];
  #config: Config["notify"];
  #isOn: boolean;
  #isClosed = false;
  #failure: ResponseOf<"notify">["commandFailure"] = null;

  constructor(parts: Parts) {
    super();
    setMaxListeners(0, this.#closing.signal);
    this.#parts = parts;
    this.#config = parts.config.notify;
    this.#isOn = parts.store.settings.get("notify");
  }

  get isOn(): boolean {
    return this.#isOn;
  }

  get config(): Config["notify"] {
    return this.#config;
  }

  get status(): ResponseOf<"notify"> {
    return { on: this.#isOn, hasCommand: this.#config.command !== undefined, commandFailure: this.#failure };
  }

  turn(on: boolean): void {
    if (on) this.#readConfig();
    if (on === this.#isOn) return;
    this.#parts.store.settings.set("notify", on);
    this.#isOn = on;
    this.emit("change");
  }

  wants({ outcome }: OutcomeNote): boolean {
    return this.#isOn && (outcome === "completed" ? this.#config.completed : outcome !== "interrupted");
  }

  /** Shows it in one Herdr session, as soon as that accepts it. */
  show(notice: Notice, socketPath: string): void {
    if (this.#isClosed) return;
    const { sessions, health } = this.#parts;
    const queue = this.#toasts.get(socketPath) ?? new ToastQueue(() => sessions.get(socketPath), health.fault);
    this.#toasts.set(socketPath, queue);
    queue.add(notice);
  }

  /** Gives it to the command, if there is one. */
  run(notice: Notice): void {
    this.#queued.push(notice);
    this.#runQueued();
  }

  /** Sends a sample both ways, even while notifications are off. */
  async test(): Promise<NotifyTest> {
    const { sessions, clock } = this.#parts;
    this.#readConfig();
    const outcome = sampleOutcome(clock.now());
    const toasts = sessions.running.map(async (session) => {
      const reason = await showTest(session, toastOf([outcome]));
      return { session: session.name, shown: reason === "shown", reason };
    });
    const [command, ...shown] = await Promise.all([this.#runCommand(outcome), ...toasts]);
    return { toasts: shown, command };
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    const toasts = [...this.#toasts.values()].map((queue) => queue.close());
    await Promise.all([...toasts, waitAtMost(CLOSE_MS, Promise.all(this.#running))]);
    this.#closing.abort();
  }

  #readConfig(): void {
    const { notify } = readConfig(this.#parts.home);
    if (String(notify.command) !== String(this.#config.command)) this.#failure = null;
    this.#config = notify;
  }

  #runQueued(): void {
    while (!this.#isClosed && this.#running.size < COMMANDS_AT_ONCE) {
      const notice = this.#queued.shift();
      if (!notice) return;
      const outcome = notice.current();
      notice.setDone(true);
      if (!outcome) continue;
      const running = this.#runCommand(outcome)
        .then(() => {
          this.#running.delete(running);
          this.#runQueued();
        })
        .catch(this.#parts.health.fault);
      this.#running.add(running);
    }
  }

  async #runCommand(outcome: Outcome): Promise<CommandResult | null> {
    const { clock, logger } = this.#parts;
    const { command, timeoutMs } = this.#config;
    if (!command) return null;
    const result = await runCommand(outcome, { command, timeoutMs, signal: this.#closing.signal });
    const { failure: message } = result;
    this.#failure = message ? { at: new Date(clock.now()).toISOString(), message } : null;
    if (message) logger.warn({ outcomeId: outcome.id }, message);
    return result;
  }
}
