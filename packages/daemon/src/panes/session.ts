import { statSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { attempt } from "@shepherd/base/attempt";
import { monotonicNow } from "@shepherd/base/clock";
import { coalesced } from "@shepherd/base/concurrency";
import { messageOf } from "@shepherd/base/errors";
import {
  type ForegroundProcess,
  type HerdrEvent,
  type HerdrPane,
  HerdrReader,
  isHerdrError,
  sessionNameOf,
} from "@shepherd/herdr";
import { SIDEBAR_TOKENS } from "@shepherd/herdr/sidebar";
import type { PaneLocation } from "./location.ts";
import { Places } from "./places.ts";
import { type DetectedAgent, type PaneSnapshot, paneSnapshot, type SessionSnapshot } from "./snapshot.ts";
import { Subscriptions } from "./subscriptions.ts";

const CALL_TIMEOUT_MS = 3000;
const SCREEN_TIMEOUT_MS = 1000;
/** Herdr's event for a move clears the cache too, but that event can be late. */
const PANE_CACHE_MS = 10_000;

/** Counts its calls, for `daemon status`. */
class CountingClient extends HerdrReader {
  calls = 0;

  override call: HerdrReader["call"] = (method, params, options) => {
    this.calls++;
    return super.call(method, params, { timeoutMs: CALL_TIMEOUT_MS, ...options });
  };
}

/** An entry of Herdr's latest list, with the snapshot that was made of it. */
interface Listed {
  agent: DetectedAgent;
  snapshot: PaneSnapshot;
}

/** `done` only says that the person has not looked at an idle agent yet. */
function isSameStatus(a: DetectedAgent, b: DetectedAgent): boolean {
  const status = ({ agent_status }: DetectedAgent) => (agent_status === "done" ? "idle" : agent_status);
  return status(a) === status(b);
}

/** Herdr gives its servers no ids, but each one makes a socket file of its own. */
function serverAt(socketPath: string): string | null {
  const stats = attempt(() => statSync(socketPath));
  return stats && `${stats.ino} ${stats.ctimeMs}`;
}

/** Follows one Herdr session. Its events can be late, lost or replayed, so each one only prompts a fresh list. */
export class Session {
  readonly socketPath: string;
  readonly name: string;
  readonly client: CountingClient;
  /** As in `SessionSnapshot`. */
  upSince: number | null = null;
  downSince = monotonicNow();
  isHung = false;
  /** Why the latest list failed. */
  error: string | null = null;
  /** Lists the session's agents, and publishes a snapshot. */
  readonly refresh = coalesced(() => this.#refresh());
  readonly #onSnapshot: (snapshot: SessionSnapshot) => void;
  readonly #subscriptions: Subscriptions;
  readonly #places: Places;
  readonly #otherPanes = new Map<string, { pane: HerdrPane; at: number }>();
  /** The ids of the panes whose processes may have changed. */
  readonly #staleProcesses = new Set<string>();
  readonly #firstList = Promise.withResolvers<void>();
  #listed: Listed[] = [];
  #server: string | null = null;
  #isClosed = false;

  constructor(socketPath: string, onSnapshot: (snapshot: SessionSnapshot) => void) {
    this.socketPath = socketPath;
    this.name = sessionNameOf(socketPath);
    this.client = new CountingClient(socketPath);
    this.#onSnapshot = onSnapshot;
    this.#places = new Places(this.client);
    this.#subscriptions = new Subscriptions(this.client, {
      onEvent: (event) => this.#onEvent(event),
      onDisconnect: () => {
        this.#goDown();
        void this.refresh();
      },
    });
  }

  get version(): string | null {
    return this.#subscriptions.version;
  }

  /** Resolves once the first list has been answered, or has failed or timed out. */
  get firstList(): Promise<void> {
    return this.#firstList.promise;
  }

  get snapshot(): SessionSnapshot {
    const { socketPath, name, upSince, downSince, isHung } = this;
    return { socketPath, name, upSince, downSince, isHung, panes: this.#listed.map(({ snapshot }) => snapshot) };
  }

  /** Makes the next refresh ask for this pane's processes again. */
  invalidateProcesses(paneId: string): void {
    this.#staleProcesses.add(paneId);
  }

  /** The id of the pane in which this terminal's agent is now. */
  paneIdOf(terminalId: string): string | undefined {
    return this.#listed.find(({ agent }) => agent.terminal_id === terminalId)?.agent.pane_id;
  }

  /** Where any pane is now, given its present id or one from before a move. */
  async locate(paneId: string): Promise<PaneLocation | undefined> {
    const pane = this.#listed.find(({ agent }) => agent.pane_id === paneId)?.agent ?? (await this.#otherPane(paneId));
    const { socketPath } = this;
    return pane && { socketPath, terminalId: pane.terminal_id, paneId: pane.pane_id, workspaceId: pane.workspace_id };
  }

  /**
   * The visible text of a pane: empty when Herdr refuses to give it, and null when Herdr does not answer.
   * `visible` leaves the pane untouched, while Herdr's `recent` sources would scroll a full-screen agent.
   */
  async readScreen(paneId: string): Promise<string | null> {
    if (this.isHung) return null;
    try {
      const params = { pane_id: paneId, source: "visible" } as const;
      return (await this.client.call("pane.read", params, { timeoutMs: SCREEN_TIMEOUT_MS })).text;
    } catch (error) {
      return isHerdrError(error, "invalid_request") ? "" : null;
    }
  }

  close(): void {
    this.#isClosed = true;
    this.#firstList.resolve();
    this.#subscriptions.close();
  }

  async #otherPane(paneId: string): Promise<HerdrPane | undefined> {
    const cached = this.#otherPanes.get(paneId);
    if (this.isHung || (cached && monotonicNow() - cached.at < PANE_CACHE_MS)) return cached?.pane;
    const pane = await this.client.call("pane.get", { pane_id: paneId }).catch(() => undefined);
    if (pane) this.#otherPanes.set(paneId, { pane, at: monotonicNow() });
    return pane;
  }

  #onEvent({ event, data }: HerdrEvent): void {
    if (event === "pane.updated" && this.#isOwnTokenWrite(data.pane)) return;
    if (event === "pane.agent_detected" && data.pane_id) this.invalidateProcesses(data.pane_id);
    if (event.endsWith(".renamed")) this.#places.invalidate();
    if (event !== "pane.agent_status_changed" && event !== "pane.updated") this.#otherPanes.clear();
    void this.refresh();
  }

  /** Herdr announces every write of our sidebar tokens. A rename looks the same, so it shows only at the next poll. */
  #isOwnTokenWrite(pane: HerdrPane | undefined): boolean {
    const known = this.#listed.find(({ agent }) => agent.terminal_id === pane?.terminal_id)?.agent;
    const hasOurTokens = SIDEBAR_TOKENS.agents.some((name) => pane?.tokens?.[name]);
    return hasOurTokens && known?.terminal_title_stripped === pane?.terminal_title_stripped;
  }

  #goDown(): void {
    if (this.upSince !== null) this.downSince = monotonicNow();
    this.upSince = null;
    this.#listed = [];
    this.#otherPanes.clear();
  }

  async #refresh(): Promise<void> {
    if (this.#isClosed) return;
    try {
      const server = serverAt(this.socketPath);
      const all = await this.client.call("agent.list", {});
      const agents = all.filter((agent): agent is DetectedAgent => agent.agent !== undefined);
      await this.#places.update(agents);
      const before = new Map(this.#listed.map((listed) => [listed.agent.terminal_id, listed]));
      const listed = await Promise.all(
        agents.map(async (agent) => ({
          agent,
          snapshot: await this.#snapshotOf(agent, before.get(agent.terminal_id)),
        })),
      );
      // A new server lists no agents at first. If its list passed for the old one's, they would all seem to have ended.
      if (server !== serverAt(this.socketPath)) return void this.refresh();
      if (server !== this.#server) this.#goDown();
      this.#server = server;
      this.#listed = listed;
      this.upSince ??= monotonicNow();
      this.error = null;
      this.isHung = false;
      // Whatever happened between the list and a new subscription shows in one more list.
      const paneIds = agents.map((agent) => agent.pane_id);
      void this.#subscriptions.update(paneIds).then((isNew) => (isNew ? this.refresh() : undefined));
    } catch (error) {
      this.error = messageOf(error);
      this.isHung = !isHerdrError(error, "herdr_unreachable", "server_unavailable");
      if (!this.isHung) this.#goDown();
    }
    if (!this.#isClosed) this.#onSnapshot(this.snapshot);
    this.#firstList.resolve();
  }

  async #snapshotOf(agent: DetectedAgent, last: Listed | undefined): Promise<PaneSnapshot> {
    const hasUnlistedWork = this.#subscriptions.takeUnlistedWork(agent);
    const isStale = this.#staleProcesses.delete(agent.pane_id);
    const place = this.#places.of(agent);
    if (last?.agent.agent !== agent.agent)
      return paneSnapshot(agent, place, (await this.#processesOf(agent.pane_id)) ?? []);

    const known = last.snapshot.processes;
    // Only a turn leads from `idle` to `done`.
    const hasFinished = last.agent.agent_status === "idle" && agent.agent_status === "done";
    const hasChanged = last.agent.state_change_seq !== agent.state_change_seq || hasUnlistedWork || hasFinished;
    // Herdr has no event for a new process of the same kind, and asking about every pane at every list costs too much.
    const mayHaveRestarted =
      isStale ||
      last.agent.agent_session?.value !== agent.agent_session?.value ||
      (hasChanged && (agent.agent_status === "unknown" || known.length === 0));
    const fresh = mayHaveRestarted ? await this.#processesOf(agent.pane_id) : undefined;
    // The same list stays the same object, so that the steps after this one can compare it cheaply.
    const processes = fresh && !isDeepStrictEqual(fresh, known) ? fresh : known;
    const missedTransition = hasChanged && processes[0]?.pid === known[0]?.pid && isSameStatus(last.agent, agent);
    return { ...paneSnapshot(agent, place, processes), missedTransition };
  }

  async #processesOf(paneId: string): Promise<ForegroundProcess[] | undefined> {
    try {
      return (await this.client.call("pane.process_info", { pane_id: paneId })).foreground_processes;
    } catch (error) {
      if (isHerdrError(error, "herdr_unresponsive", "herdr_disconnected")) this.invalidateProcesses(paneId);
      return undefined;
    }
  }
}
