import { isDeepStrictEqual } from "node:util";
import { monotonicNow } from "@shepherd/base/clock";
import { coalesced } from "@shepherd/base/concurrency";
import { messageOf } from "@shepherd/base/errors";
import {
  type ForegroundProcess,
  type HerdrAgent,
  type HerdrEvent,
  type HerdrPane,
  HerdrReader,
  isHerdrError,
  sessionNameOf,
} from "@shepherd/herdr";
import { SIDEBAR_TOKENS } from "@shepherd/herdr/sidebar";
import { SessionCues } from "./session-cues.ts";

const CALL_TIMEOUT_MS = 3000;
/** Herdr tells of a move, but may be slow to. */
const PANE_CACHE_MS = 10_000;

/** An agent as Herdr last showed it. */
export interface Sighting {
  agent: HerdrAgent & { agent: string };
  processes: ForegroundProcess[];
  /** It passed through another state since the look before. */
  missedTransition: boolean;
}

/** Counts its calls, for `daemon status`. */
class CountingClient extends HerdrReader {
  calls = 0;

  override call: HerdrReader["call"] = (method, params, options) => {
    this.calls++;
    return super.call(method, params, { timeoutMs: CALL_TIMEOUT_MS, ...options });
  };
}

function isSameState(a: HerdrAgent, b: HerdrAgent): boolean {
  const state = ({ agent_status }: HerdrAgent) => (agent_status === "done" ? "idle" : agent_status);
  return state(a) === state(b);
}

/** What one Herdr session holds. Events are only cues: the truth is always a fresh list. */
export class SessionMirror {
  readonly socketPath: string;
  readonly name: string;
  readonly client: CountingClient;
  sightings: Sighting[] = [];
  /** Since when this server has answered; null while there is none. */
  upSince: number | null = null;
  downSince = monotonicNow();
  error: string | null = null;
  /** It listens, but does not answer or makes no sense. What it last showed stands. */
  isHung = false;
  /** Resolves once the first list has been answered, or has failed or timed out. */
  readonly firstList: Promise<void>;
  readonly refresh = coalesced(() => this.#refresh());
  readonly #onChange: () => void;
  readonly #cues: SessionCues;
  readonly #panes = new Map<string, { pane: HerdrPane; at: number }>();
  /** Panes whose processes may have changed. */
  readonly #doubted = new Set<string>();
  readonly #firstList = Promise.withResolvers<void>();
  #isClosed = false;

  constructor(socketPath: string, onChange: (mirror: SessionMirror) => void) {
    this.socketPath = socketPath;
    this.firstList = this.#firstList.promise;
    this.name = sessionNameOf(socketPath);
    this.client = new CountingClient(socketPath);
    this.#onChange = () => this.#isClosed || onChange(this);
    this.#cues = new SessionCues(this.client, {
      onEvent: (event) => this.#hear(event),
      onDisconnect: () => {
        this.#goDown();
        void this.refresh();
      },
    });
  }

  get version(): string | null {
    return this.#cues.version;
  }

  doubtProcesses(paneId: string): void {
    this.#doubted.add(paneId);
  }

  /** Any pane, by its present id or by one from before a move. */
  async pane(paneId: string): Promise<HerdrPane | undefined> {
    const agent = this.sightings.find((sighting) => sighting.agent.pane_id === paneId)?.agent;
    if (agent) return agent;
    const cached = this.#panes.get(paneId);
    if (this.isHung || (cached && monotonicNow() - cached.at < PANE_CACHE_MS)) return cached?.pane;
    const pane = await this.client.call("pane.get", { pane_id: paneId }).catch(() => undefined);
    if (pane) this.#panes.set(paneId, { pane, at: monotonicNow() });
    return pane;
  }

  close(): void {
    this.#isClosed = true;
    this.#firstList.resolve();
    this.#cues.close();
  }

  #hear({ event, data }: HerdrEvent): void {
    if (event === "pane.updated" && this.#isTokenEcho(data.pane)) return;
    if (event === "pane.agent_detected" && data.pane_id) this.doubtProcesses(data.pane_id);
    if (event !== "pane.agent_status_changed" && event !== "pane.updated") this.#panes.clear();
    void this.refresh();
  }

  /** Herdr announces every write and renewal of sidebar tokens. A rename looks the same, and waits for the next poll. */
  #isTokenEcho(pane: HerdrPane | undefined): boolean {
    const known = this.sightings.find(({ agent }) => agent.terminal_id === pane?.terminal_id)?.agent;
    const hasOurTokens = SIDEBAR_TOKENS.agents.some((name) => pane?.tokens?.[name]);
    return hasOurTokens && known?.terminal_title_stripped === pane?.terminal_title_stripped;
  }

  #goDown(): void {
    if (this.upSince !== null) this.downSince = monotonicNow();
    this.upSince = null;
    this.sightings = [];
    this.#panes.clear();
  }

  async #refresh(): Promise<void> {
    if (this.#isClosed) return;
    try {
      const listed = await this.client.call("agent.list", {});
      const agents = listed.filter((agent): agent is Sighting["agent"] => agent.agent !== undefined);
      const before = new Map(this.sightings.map((sighting) => [sighting.agent.terminal_id, sighting]));
      this.sightings = await Promise.all(agents.map((agent) => this.#sight(agent, before.get(agent.terminal_id))));
      this.upSince ??= monotonicNow();
      this.error = null;
      this.isHung = false;
      // Whatever happened between the list and a new subscription shows in one more list.
      void this.#cues.cover(agents.map((agent) => agent.pane_id)).then((isNew) => (isNew ? this.refresh() : undefined));
    } catch (error) {
      this.error = messageOf(error);
      this.isHung = !isHerdrError(error, "herdr_unreachable", "server_unavailable");
      if (!this.isHung) this.#goDown();
    }
    this.#onChange();
    this.#firstList.resolve();
    for (const sighting of this.sightings) sighting.missedTransition = false;
  }

  async #sight(agent: Sighting["agent"], last: Sighting | undefined): Promise<Sighting> {
    const glimpsed = this.#cues.takeGlimpse(agent);
    const isDoubted = this.#doubted.delete(agent.pane_id);
    if (last?.agent.agent !== agent.agent) {
      return { agent, processes: (await this.#processesOf(agent.pane_id)) ?? [], missedTransition: false };
    }
    // Only a turn leads from `idle` to `done`.
    const hasFinished = last.agent.agent_status === "idle" && agent.agent_status === "done";
    const hasMoved = last.agent.state_change_seq !== agent.state_change_seq || glimpsed || hasFinished;
    // Herdr has no event for a new process of the same kind, and asking for each pane at each list is too dear.
    const mayHaveRestarted =
      isDoubted ||
      last.agent.agent_session?.value !== agent.agent_session?.value ||
      (hasMoved && (agent.agent_status === "unknown" || last.processes.length === 0));
    const listed = mayHaveRestarted ? await this.#processesOf(agent.pane_id) : undefined;
    const processes = listed && !isDeepStrictEqual(listed, last.processes) ? listed : last.processes;
    const isSameRun = processes[0]?.pid === last.processes[0]?.pid;
    return { agent, processes, missedTransition: hasMoved && isSameRun && isSameState(last.agent, agent) };
  }

  async #processesOf(paneId: string): Promise<ForegroundProcess[] | undefined> {
    try {
      return (await this.client.call("pane.process_info", { pane_id: paneId })).foreground_processes;
    } catch (error) {
      if (isHerdrError(error, "herdr_unresponsive", "herdr_disconnected")) this.doubtProcesses(paneId);
      return undefined;
    }
  }
}
