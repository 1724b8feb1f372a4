import { randomUUID } from "node:crypto";
import { EventEmitter } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { Archive } from "@shepherd/archive/archive";
import type { Clock } from "@shepherd/base/clock";
import { waitAtMost } from "@shepherd/base/concurrency";
import type { Timing } from "../outcomes/evaluation.ts";
import { allAgents, emptyState, idOf, isLeaving, type State, type TrackedAgent } from "../state.ts";
import type { AgentEvent, Effect } from "../step/events.ts";
import { step } from "../step/step.ts";
import { Commits, type CommitsParts } from "./commits.ts";
import { LogInput } from "./log-input.ts";
import type { Machine } from "./machine.ts";
import { PaneInput, type PaneInputParts } from "./pane-input.ts";

/** The longest that a request waits for logs to be read for the first time, and then for the outcomes that they give. */
const FIRST_READ_MS = 2000;
const FIRST_OUTCOMES_MS = 1200;
const DUE_POLL_MS = 10;

export interface RunnerParts extends CommitsParts, PaneInputParts {
  archive: Archive;
  clock: Clock;
  timing: Timing;
}

/** What these announce has already been stored, unless the disk is full. */
interface Notifications {
  /** The agent has appeared, changed, said something or ended. */
  agent: [agentId: string];
  /** There are new messages or outcomes in the table of events. */
  events: [];
}

/** Runs `step`. It holds the one current state, reads the clock, and carries out the effects. */
export class Runner extends EventEmitter<Notifications> implements Machine {
  readonly panes: PaneInput;
  readonly logs: LogInput;
  readonly onFault: (error: unknown) => void;
  readonly #parts: RunnerParts;
  readonly #commits: Commits;
  readonly #timers = new Map<string, NodeJS.Timeout>();
  #state: State;
  #isClosed = false;

  constructor(parts: RunnerParts) {
    super();
    // Every open wait and stream listens.
    this.setMaxListeners(0);
    const { store, clock, timing, health } = parts;
    this.#parts = parts;
    this.onFault = health.fault;
    this.#state = emptyState({ timing, idSeed: randomUUID(), watchedUntil: store.watchedUntil() ?? clock.now() });
    this.#commits = new Commits(parts);
    this.panes = new PaneInput(this, parts);
    this.logs = new LogInput(this, this.panes, parts, (agentId) => this.emit("agent", agentId));
    const agents = store.agents
      .live()
      .map((record) => ({ record, span: store.spans.latest(record.summary.id) ?? null }));
    this.dispatch({ type: "restored", agents });
  }

  get state(): State {
    return this.#state;
  }

  dispatch(event: AgentEvent): void {
    if (this.#isClosed) return;
    const { clock } = this.#parts;
    const { state, effects } = step(this.#state, event, { monotonic: clock.monotonic(), timestamp: clock.now() });
    this.#state = state;
    const writes = effects.flatMap((effect) => (effect.type === "write" ? [effect.write] : []));
    this.#commits.add(writes);
    if (writes.length > 0) this.#commit();
    for (const effect of effects) this.#perform(effect);
  }

  /** Resolves once the agents are known, with the outcomes of the turns that ended while no daemon ran. */
  async start(): Promise<void> {
    await this.panes.start();
    await waitAtMost(FIRST_READ_MS, this.#parts.archive.caughtUp());
    for (const agent of allAgents(this.#state)) this.logs.report(idOf(agent));
    await this.awaitDueOutcomes(FIRST_OUTCOMES_MS);
    this.#noteWatching();
  }

  /** Waits for the outcomes that are due within this time. */
  async awaitDueOutcomes(ms: number): Promise<void> {
    const { clock, health } = this.#parts;
    const deadline = clock.monotonic() + ms;
    const isDue = () =>
      allAgents(this.#state).some(
        (agent) =>
          (isLeaving(agent) && !health.failure) || (agent.expectsOutcome && (agent.recheckAt ?? deadline) < deadline),
      );
    await this.#waitWhile(isDue, deadline);
  }

  /** Waits for the first read of any log that has just been bound, since until then it looks empty. */
  async awaitFirstReads(): Promise<void> {
    const isUnread = (agent: TrackedAgent) => {
      const log = this.logs.of(idOf(agent));
      return log !== null && !log.isCurrent && !log.indexing && !log.storageError;
    };
    await this.#waitWhile(() => allAgents(this.#state).some(isUnread), this.#parts.clock.monotonic() + FIRST_READ_MS);
  }

  /** Looks for what neither Herdr nor the file watcher announces, and tries again what could not be stored. */
  poll(): void {
    this.panes.poll();
    this.logs.poll();
    this.#commit();
  }

  async close(): Promise<void> {
    if (!this.#state.isStarting) this.#noteWatching();
    this.#isClosed = true;
    for (const timer of this.#timers.values()) clearTimeout(timer);
    await this.panes.close();
  }

  async #waitWhile(condition: () => boolean, deadline: number): Promise<void> {
    while (condition() && this.#parts.clock.monotonic() < deadline) await sleep(DUE_POLL_MS);
  }

  #commit(): void {
    const result = this.#commits.flush();
    if (result?.commits.length) this.dispatch({ type: "stored", commits: result.commits });
    if (result?.hasEvents) this.emit("events");
  }

  #noteWatching(): void {
    const { store, clock, health } = this.#parts;
    try {
      if (!this.#isClosed) store.settings.set("watchedAt", clock.now());
    } catch (error) {
      health.fault(error);
    }
  }

  #perform(effect: Effect): void {
    if (effect.type === "follow") this.logs.follow(effect.agentId, effect.location);
    else if (effect.type === "read") this.logs.readSoon(effect.agentId);
    else if (effect.type === "readAt") this.#readAt(effect.agentId, effect.at);
    else if (effect.type === "readLast") this.logs.readLast(effect.agentId).catch(this.onFault);
    else if (effect.type === "bind") void this.panes.bind();
    else if (effect.type === "notify") this.emit("agent", effect.agentId);
  }

  #readAt(agentId: string, at: number | null): void {
    clearTimeout(this.#timers.get(agentId));
    this.#timers.delete(agentId);
    if (at === null) return;
    const delay = () => at - this.#parts.clock.monotonic();
    // A timer can fire a millisecond early. The rules would then ask for the same time again, which is no new effect.
    const onTime = () => (delay() > 0 ? this.#readAt(agentId, at) : this.logs.recheck(agentId).catch(this.onFault));
    this.#timers.set(agentId, setTimeout(onTime, delay()));
  }
}
