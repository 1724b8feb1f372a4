import { once } from "node:events";
import type { LogLocation } from "@shepherd/agents";
import { descriptorOf } from "@shepherd/agents/kinds";
import type { Clock } from "@shepherd/base/clock";
import { coalesced, waitAtMost } from "@shepherd/base/concurrency";
import { ShepherdError } from "@shepherd/base/errors";
import type { Health } from "../store/health.ts";
import { Backfill, type BackfillParts } from "./backfill.ts";
import { Discoverer, type Places } from "./discoverer.ts";
import type { Unreadable } from "./folder-survey.ts";

/** Once the backfill is over, even a caller that will not wait gives the latest changes this long to be read. */
const BRIEF_WAIT_MS = 200;
/** No answer rests on a look at every log that is older than this. */
export const FULL_LOOK_MS = 30_000;
/** After a request for the shortlist, such looks are made for a while, so that the next need not wait for one. */
const AFTER_REQUEST = { everyMs: FULL_LOOK_MS - 5000, forMs: 10 * 60_000 };

export interface HistoryParts extends BackfillParts {
  health: Health;
  clock: Clock;
  places: Places;
}

export interface HistoryStatus {
  /** Someone has asked for history, at any time. */
  isOn: boolean;
  /** Some logs have yet to be read. */
  indexing: boolean;
  /** In bytes of logs. Null while it is not known what there is to read. */
  progress: { done: number; total: number } | null;
  /** How many logs, and folders of logs, could not be read at the last look. */
  unreadable: number;
}

/** Keeps every conversation in the agents' folders in the index, from the first time that someone asks for them. */
export class History {
  readonly #parts: HistoryParts;
  readonly #look = coalesced(() => this.#lookOnce());
  readonly #updates = new Set<Promise<void>>();
  /** Made on first use, so that history costs a daemon nothing until then. */
  #engine: { discoverer: Discoverer; backfill: Backfill } | undefined;
  /** When the latest look at every log began. */
  #fullLookAt = Number.NEGATIVE_INFINITY;
  #isFullLookWanted = false;
  #askedAt = 0;
  #timer: NodeJS.Timeout | undefined;

  constructor(parts: HistoryParts) {
    this.#parts = parts;
  }

  get status(): HistoryStatus {
    const { isOn, isUnfinished } = this.#parts.store.discovery;
    const progress = this.#engine?.backfill.progress ?? null;
    return { isOn, indexing: isUnfinished || progress !== null, progress, unreadable: this.unreadable().length };
  }

  unreadable(): Unreadable[] {
    const engine = this.#engine;
    return engine ? [...engine.discoverer.unreadable, ...engine.backfill.unreadable.values()] : [];
  }

  /**
   * Turns history on, and reads whatever is new. With `wait`, it resolves once all that was on disk at the call is
   * stored. `shortlistOnly` is quicker, and may miss what an old log has gained in the last `FULL_LOOK_MS`. If `signal`
   * aborts, the wait ends and the work goes on.
   */
  async ensure({
    wait,
    shortlistOnly = false,
    signal,
  }: {
    wait: boolean;
    shortlistOnly?: boolean;
    signal?: AbortSignal;
  }): Promise<HistoryStatus> {
    const { store, clock } = this.#parts;
    if (!store.discovery.isOn) await store.whenUnlocked(() => store.discovery.turnOn(clock.now()));
    const isUnderWay = store.discovery.isUnfinished;
    if (shortlistOnly) {
      this.#askedAt = clock.monotonic();
      this.#timer ??= this.#lookLater();
    }
    const update = this.#update(!shortlistOnly).then(() => true);
    update.catch(() => {});
    if (!wait && isUnderWay) return this.status;
    const limited = wait ? update : waitAtMost(BRIEF_WAIT_MS, update);
    const isWhole = !signal?.aborted && (await Promise.race([limited, ...(signal ? [once(signal, "abort")] : [])]));
    if (this.#parts.signal.aborted) throw new ShepherdError("daemon_stopping", "The daemon is stopping. Ask again.");
    return { ...this.status, indexing: isWhole !== true };
  }

  /** Reads whatever is new, if history is on. */
  async refresh(): Promise<void> {
    if (this.#parts.store.discovery.isOn) await this.#update(true);
  }

  /** Goes on with a backfill that the last daemon did not finish. */
  async resume(): Promise<void> {
    if (this.#parts.store.discovery.isUnfinished) await this.#update(true);
  }

  /** Notes a folder in which a pane's agent keeps its logs, to be looked in if history is ever asked for. */
  addRoot(kind: string, path: string): void {
    const { store, health, signal } = this.#parts;
    const add = () => signal.aborted || store.discovery.addRoot(kind, path);
    store.whenUnlocked(add).catch((error) => health.failed("index", error));
  }

  /** The same for the account that a pane's log lies in, where its path tells. */
  addRootOf({ kind, path, sessionId }: LogLocation): void {
    const descriptor = descriptorOf(kind);
    if (!descriptor) return;
    const { homes, capabilities } = descriptor;
    const account = descriptor.resume?.({ path, sessionId: sessionId ?? "" }).account;
    // A variable can put a database anywhere, under any name.
    const isDatabase = capabilities.sharedDatabase && !path.endsWith(".json");
    const root = isDatabase
      ? path
      : account && homes.rootOf({ HOME: this.#parts.places.env.HOME, [homes.variable]: account });
    if (root) this.addRoot(kind, root);
  }

  /** Erases a conversation with its subagents, and never reads their logs again. Returns the ids that it erased. */
  forget(id: string): Promise<string[]> {
    return this.#parts.retention.forget(id);
  }

  /** Call this once `signal` has aborted. */
  async close(): Promise<void> {
    clearTimeout(this.#timer);
    await Promise.allSettled(this.#updates);
  }

  #lookLater(): NodeJS.Timeout {
    return setTimeout(() => {
      const isInUse = this.#parts.clock.monotonic() - this.#askedAt < AFTER_REQUEST.forMs;
      this.#timer = isInUse ? this.#lookLater() : undefined;
      // The next request meets the same fault, and reports it.
      this.#update(true).catch(() => {});
    }, AFTER_REQUEST.everyMs).unref();
  }

  async #update(everyLog: boolean): Promise<void> {
    this.#isFullLookWanted ||= everyLog;
    const update = this.#look().then(() => this.#engine?.backfill.run());
    this.#updates.add(update);
    try {
      await update;
    } catch (error) {
      throw error instanceof ShepherdError ? error : this.#parts.health.fault(error);
    } finally {
      this.#updates.delete(update);
    }
  }

  async #lookOnce(): Promise<void> {
    const { store, places, signal, clock } = this.#parts;
    if (signal.aborted) return;
    this.#engine ??= { discoverer: new Discoverer(store, places), backfill: new Backfill(this.#parts) };
    const { discoverer, backfill } = this.#engine;
    const now = clock.monotonic();
    const isFull = this.#isFullLookWanted || now - this.#fullLookAt > FULL_LOOK_MS;
    this.#isFullLookWanted = false;
    const { changed, isRelisted } = await discoverer.look(isFull);
    if (isFull) this.#fullLookAt = now;
    backfill.add(changed);
    if (!isRelisted) return;
    const gone = this.#withoutHidden([...backfill.ids].filter((id) => !discoverer.logs.has(id)));
    if (gone.length > 0) await store.whenUnlocked(() => backfill.remove(gone));
  }

  /** A log that cannot be found because its folder or its database cannot be read may well still be there. */
  #withoutHidden(ids: string[]): string[] {
    const closed = this.#engine?.discoverer.unreadable ?? [];
    if (closed.length === 0) return ids;
    return ids.filter((id) => {
      const log = `${this.#parts.store.catalog.find(id)?.location.path}/`;
      return !closed.some(({ path }) => log.startsWith(`${path}/`));
    });
  }
}
