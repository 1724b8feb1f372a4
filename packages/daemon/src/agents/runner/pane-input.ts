import { capabilitiesOf } from "@shepherd/agents/kinds";
import { coalesced, waitAtMost } from "@shepherd/base/concurrency";
import { memoized } from "@shepherd/base/memoized";
import { isZombie, pidExists } from "@shepherd/system/processes";
import { Binder, type BinderOptions, type PaneFacts } from "../../binding/binder.ts";
import type { PaneLocation } from "../../panes/location.ts";
import type { Sessions } from "../../panes/sessions.ts";
import type { SessionSnapshot } from "../../panes/snapshot.ts";
import { allAgents, findAgent, isShown, latestBinding, paneOf, type TrackedAgent } from "../state.ts";
import type { Machine } from "./machine.ts";

/** How long a request waits for Herdr's lists before it makes do with the last ones. */
const REFRESH_MS = 1000;

type Registration = NonNullable<PaneFacts["registration"]>;

export interface PaneInputParts extends Required<Pick<BinderOptions, "env" | "roots" | "onLogFolder">> {
  sessions: Sessions;
  /** What each Pi that is connected from this pane has said of its own log, the newest first. */
  registrationsAt(pane: PaneLocation): Registration[];
}

function factsOf(agent: TrackedAgent, registration: Registration | null): PaneFacts {
  const { id, agent: kind, agentStatus, cwd, foregroundCwd, agentSession } = agent.record.summary;
  return {
    ...{ agentId: id, kind, status: agentStatus, cwd, foregroundCwd, agentSession, registration },
    isFocused: agent.record.summary.focused,
    terminalTitle: agent.pane?.terminalTitle ?? null,
    processes: agent.pane?.processes ?? [],
    previous: latestBinding(agent),
  };
}

const pidOf = ({ record }: TrackedAgent) => record.binding?.process?.pid;

/** A Herdr that hangs does not reap its children, so only then is the costlier check for zombies needed. */
function deadPids(agents: TrackedAgent[], isHerdrHung: boolean): number[] {
  return agents
    .flatMap((agent) => pidOf(agent) ?? [])
    .filter((pid) => !pidExists(pid) || (isHerdrHung && isZombie(pid)));
}

/** Turns Herdr's snapshots and the binder's answers into events. */
export class PaneInput {
  readonly #nextRound = coalesced(() => this.#bind().catch(this.#machine.onFault));
  readonly #machine: Machine;
  readonly #parts: PaneInputParts;
  readonly #binder: Binder;
  readonly #started = Promise.withResolvers<void>();
  /** The answers of `isAgentProcess`, which is costly on macOS, for as long as a pane's list of processes stands. */
  readonly #agentProcesses = new WeakMap<object, (pid: number) => Promise<boolean>>();
  /** A round of binding that knows the latest snapshot, if one has been asked for. */
  #currentRound: Promise<void> | undefined;
  #polls = 0;
  #isClosed = false;

  constructor(machine: Machine, parts: PaneInputParts) {
    this.#machine = machine;
    this.#parts = parts;
    const { env, roots, onLogFolder } = parts;
    this.#binder = new Binder({ env, roots, onLogFolder, readScreen: (id) => this.#readScreen(id) });
    parts.sessions.on("snapshot", (snapshot) => this.#report(snapshot));
  }

  /** Resolves once every session has been listed and bound, or is known to hang. */
  get started(): Promise<void> {
    return this.#started.promise;
  }

  /** A log has changed in a folder where an agent may have moved to another conversation. */
  get hasNews(): boolean {
    return this.#binder.hasNews;
  }

  async start(): Promise<void> {
    const { sessions } = this.#parts;
    try {
      // A stored agent's session may have stopped since, and only asking it shows that the agent has ended.
      for (const { record } of allAgents(this.#machine.state)) sessions.add(record.socketPath);
      await sessions.rescan();
      await Promise.all(sessions.all.map((session) => session.firstList));
      // The lists have usually begun a round, and another would wait for Herdr to give every screen again.
      await (this.#currentRound ?? this.bind());
    } finally {
      this.#machine.dispatch({ type: "started" });
      this.#started.resolve();
    }
  }

  /** Checks every agent's binding. */
  bind(): Promise<void> {
    this.#currentRound = this.#nextRound();
    return this.#currentRound;
  }

  /** Lists every session afresh, and binds what it holds. */
  async refresh(): Promise<void> {
    await waitAtMost(REFRESH_MS, this.#parts.sessions.refresh());
    await this.bind();
  }

  /** Lists one session afresh. */
  async list(socketPath: string): Promise<void> {
    const session = this.#parts.sessions.get(socketPath);
    if (session && !session.isHung) await waitAtMost(REFRESH_MS, session.refresh());
  }

  poll(): void {
    const { sessions } = this.#parts;
    const shown = allAgents(this.#machine.state).filter(isShown);
    const dead = new Set(deadPids(shown, false));
    // Only Herdr can tell whether a process that we cannot see is still the same, so it is asked about one each time.
    const hidden = shown.filter((agent) => pidOf(agent) === undefined);
    const next = hidden[this.#polls++ % hidden.length];
    for (const { record } of shown.filter((agent) => agent === next || dead.has(pidOf(agent) ?? 0))) {
      sessions.get(record.socketPath)?.invalidateProcesses(record.summary.paneId);
    }
    for (const session of sessions.all) {
      // A list takes seconds to time out, and an agent may die meanwhile.
      if (session.isHung) this.#report(session.snapshot);
      void session.refresh();
    }
    void this.bind();
  }

  /** False when the evidence shows that this process is not the agent itself, but one that it started. */
  isAgentProcess(pid: number, agent: TrackedAgent): Promise<boolean> {
    return this.#binder.isPaneAgent(pid, factsOf(agent, null));
  }

  /** A Pi that was suspended with Ctrl-Z stays connected while another runs in its pane, and then does not count. */
  async registrationOf(agent: TrackedAgent): Promise<Registration | null> {
    const { record, pane } = agent;
    if (!pane || !capabilitiesOf(record.summary.agent).hasExtension) return null;
    const all = this.#parts.registrationsAt(paneOf(record));
    const listed = all.find(({ pid }) => pane.processes.some((process) => process.pid === pid));
    if (listed) return listed;
    const isAgent = this.#agentProcesses.get(pane.processes) ?? memoized((pid) => this.isAgentProcess(pid, agent));
    this.#agentProcesses.set(pane.processes, isAgent);
    for (const registration of all) if (await isAgent(registration.pid)) return registration;
    return null;
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    // This waits for a round that is under way, which may still open watches.
    await this.bind();
    this.#binder.close();
  }

  #report(session: SessionSnapshot): void {
    this.#currentRound = undefined;
    try {
      const agents = allAgents(this.#machine.state).filter(({ record }) => record.socketPath === session.socketPath);
      this.#machine.dispatch({ type: "session", session, deadPids: deadPids(agents, session.isHung) });
    } catch (error) {
      this.#machine.onFault(error);
    }
  }

  async #bind(): Promise<void> {
    if (this.#isClosed) return;
    const { present = [], absent = [] } = Object.groupBy(allAgents(this.#machine.state), ({ pane, phase }) =>
      pane && phase === "running" ? "present" : "absent",
    );
    const bindings = await this.#binder.bind(
      await Promise.all(present.map(async (agent) => factsOf(agent, await this.registrationOf(agent)))),
      absent.map((agent) => factsOf(agent, null)),
    );
    this.#machine.dispatch({ type: "bindings", bindings: [...bindings] });
  }

  async #readScreen(agentId: string): Promise<string | null> {
    const record = findAgent(this.#machine.state, agentId)?.record;
    return (record && this.#parts.sessions.get(record.socketPath)?.readScreen(record.summary.paneId)) ?? null;
  }
}
