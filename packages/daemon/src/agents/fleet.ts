import { setTimeout as sleep } from "node:timers/promises";
import { monotonicNow } from "@shepherd/base/clock";
import { coalesced, waitAtMost } from "@shepherd/base/concurrency";
import type { Environment } from "@shepherd/base/environment";
import { ShepherdError } from "@shepherd/base/errors";
import type { Changes } from "../changes.ts";
import type { SessionMirror } from "../panes/session-mirror.ts";
import { Sessions } from "../panes/sessions.ts";
import type { AgentRecord } from "./agent-record.ts";
import { type Area, contains } from "./area.ts";
import type { Attachments } from "./attachments.ts";
import { HANDOVER_MS, hasEnded, matchAgents } from "./identity.ts";
import { LiveAgent, newRecord } from "./live-agent.ts";
import type { OutcomeDetector } from "./outcomes/detector.ts";
import type { Recorder } from "./outcomes/recorder.ts";

const LAST_WORDS_MS = 100;

export interface FleetParts {
  env: Environment;
  changes: Changes;
  attachments: Attachments;
  detector: OutcomeDetector;
  recorder: Recorder;
  onFault(error: unknown): void;
}

/** The agents of every Herdr session, from the moment that each appears until it ends. */
export class Fleet {
  readonly sessions: Sessions;
  /** Checks every agent's binding. */
  readonly bind = coalesced(() => this.#bind().catch(this.#parts.onFault));
  readonly #parts: FleetParts;
  readonly #agents = new Map<string, LiveAgent>();
  /** By terminal id, agents that died while their Herdr hung, and until when its word that they live is ignored. */
  readonly #diedUnseen = new Map<string, number>();
  #polls = 0;
  #isClosed = false;

  constructor(parts: FleetParts, stored: AgentRecord[]) {
    this.#parts = parts;
    this.sessions = new Sessions(parts.env, (mirror) => this.#reconcile(mirror));
    for (const record of stored) {
      const agent = new LiveAgent(record);
      this.#agents.set(agent.id, agent);
      this.sessions.add(record.socketPath);
      parts.attachments.resume(agent);
    }
  }

  /** Also those that Herdr does not show for the moment. */
  get all(): LiveAgent[] {
    return [...this.#agents.values()];
  }

  /** In Herdr's own order. */
  shown(area: Area = {}): LiveAgent[] {
    const agents = this.all.filter(
      (agent) => agent.isShown && contains(area, agent.record.socketPath, agent.record.summary),
    );
    const places = new Map(this.sessions.all.flatMap((mirror) => mirror.sightings).map((seen, place) => [seen, place]));
    const placeOf = ({ sighting }: LiveAgent) => (sighting && places.get(sighting)) ?? 0;
    return agents.sort((a, b) => placeOf(a) - placeOf(b));
  }

  find(id: string): LiveAgent | undefined {
    return this.#agents.get(id);
  }

  /** The sessions in an area that do not answer, so that agents of theirs may be missing or out of date. */
  unresponsive({ socketPath, sessionName }: Area): string[] {
    const isInArea = (mirror: SessionMirror) =>
      (socketPath ?? mirror.socketPath) === mirror.socketPath && (sessionName ?? mirror.name) === mirror.name;
    return this.sessions.all.filter((mirror) => mirror.isHung && isInArea(mirror)).map(({ name }) => name);
  }

  /** Call before saying that an agent is not there, which only a Herdr that answers can show. */
  assertResponsive(area: Area): void {
    const [name] = this.unresponsive(area);
    if (name === undefined) return;
    const message = `The Herdr session "${name}" does not answer, so it is not known which agents run in it.`;
    throw new ShepherdError("herdr_unresponsive", `${message} Try again once it responds.`);
  }

  /** Finds the sessions, and waits until each has listed its agents or is known to hang. */
  async start(): Promise<void> {
    await this.sessions.rescan();
    await Promise.all(this.sessions.all.map((mirror) => mirror.firstList));
    await this.bind();
  }

  /** Asks every session what it holds, and waits until that is bound. A hung session is not waited for. */
  async refresh(patienceMs: number): Promise<void> {
    await waitAtMost(
      patienceMs,
      Promise.all(this.sessions.all.map((mirror) => (mirror.isHung ? undefined : mirror.refresh()))),
    );
    await this.bind();
  }

  /** Reads an agent's log to its end. One that has not been found yet is looked for first. */
  async catchUp(agent: LiveAgent): Promise<void> {
    if (!agent.log?.isStored) await this.bind();
    await agent.log?.catchUp();
  }

  /** One round of looking for what Herdr never announces. */
  poll(): void {
    const present = Map.groupBy(this.shown(), (agent) => agent.isProcessAlive);
    // Only Herdr can tell whether a process that we cannot see is still the same, so those are asked after in turn.
    const unseen = present.get(undefined) ?? [];
    const next = unseen.slice(this.#polls++ % unseen.length).slice(0, 1);
    for (const { seat } of [...(present.get(false) ?? []), ...next]) {
      this.sessions.get(seat.socketPath)?.doubtProcesses(seat.paneId);
    }
    for (const mirror of this.sessions.all) {
      // A list takes seconds to time out, and an agent may die meanwhile.
      if (mirror.isHung) this.#reconcile(mirror);
      void mirror.refresh();
    }
    void this.bind();
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await this.sessions.close();
    await this.bind();
  }

  #reconcile(mirror: SessionMirror): void {
    try {
      const known = this.all.filter((agent) => agent.record.socketPath === mirror.socketPath && !agent.isEnding);
      if (mirror.isHung) for (const agent of known) this.#followWithoutHerdr(agent);
      else this.#followList(mirror, known, monotonicNow());
      this.#parts.changes.emit("session");
    } catch (error) {
      this.#parts.onFault(error);
    }
  }

  #followList(mirror: SessionMirror, known: LiveAgent[], now: number): void {
    const sightings = mirror.sightings.filter(({ agent }) => !this.#hasJustDied(agent.terminal_id, now));
    const matches = matchAgents(known, sightings);
    let needsBinding = false;
    for (const [place, sighting] of sightings.entries()) {
      const agent = matches[place] ?? this.#add(newRecord(sighting, mirror));
      const hasNewProcesses = agent.sighting?.processes !== sighting.processes;
      const hasChanged = agent.see(sighting, now);
      // Until it is bound, this flag is what keeps it in the lists.
      if (agent.isBound) agent.isHerdrHung = false;
      needsBinding ||= hasChanged || hasNewProcesses;
      if (hasChanged && agent.isBound) this.#update(agent);
    }
    for (const agent of known) if (!matches.includes(agent)) this.#miss(agent, mirror, now);
    if (needsBinding) void this.bind();
  }

  /** While its Herdr hangs, an agent is as it was last stored, but its log is read on and its process is watched. */
  #followWithoutHerdr(agent: LiveAgent): void {
    const wasShown = agent.isShown;
    agent.isHerdrHung = true;
    if (agent.isProcessAlive === false) {
      this.#diedUnseen.set(agent.seat.terminalId, Number.POSITIVE_INFINITY);
      this.#end(agent).catch(this.#parts.onFault);
    } else if (!wasShown) this.#update(agent);
  }

  /** A Herdr that comes back goes on listing a dead agent until it has had a look, which would end it a second time. */
  #hasJustDied(terminalId: string, now: number): boolean {
    const until = Math.min(this.#diedUnseen.get(terminalId) ?? 0, now + HANDOVER_MS);
    if (now < until) this.#diedUnseen.set(terminalId, until);
    else this.#diedUnseen.delete(terminalId);
    return now < until;
  }

  #add(record: AgentRecord): LiveAgent {
    const agent = new LiveAgent(record);
    this.#agents.set(agent.id, agent);
    return agent;
  }

  #update(agent: LiveAgent): void {
    const { recorder, changes, attachments } = this.#parts;
    recorder.record(agent);
    changes.emit("agent", agent);
    attachments.look(agent).catch(this.#parts.onFault);
  }

  #miss(agent: LiveAgent, session: SessionMirror, now: number): void {
    if (agent.sighting || agent.isHerdrHung) {
      agent.sighting = undefined;
      agent.isHerdrHung = false;
      this.#parts.changes.emit("agent", agent);
    }
    const { lastSeenAt, isProcessAlive } = agent;
    if (hasEnded({ now, lastSeenAt, session, isProcessAlive })) this.#end(agent).catch(this.#parts.onFault);
  }

  async #end(agent: LiveAgent): Promise<void> {
    const { detector, attachments, recorder, changes } = this.#parts;
    agent.isEnding = true;
    // An agent's last lines can land just after Herdr has let go of it.
    if (agent.expectsOutcome) await sleep(LAST_WORDS_MS);
    await agent.log?.catchUp();
    if (this.#isClosed) return;
    const endedAt = new Date().toISOString();
    agent.record.summary = { ...agent.record.summary, state: "ended", endedAt, updatedAt: endedAt, focused: false };
    detector.update(agent, "pane");
    recorder.record(agent);
    attachments.detach(agent);
    this.#agents.delete(agent.id);
    changes.emit("agent", agent);
  }

  async #bind(): Promise<void> {
    if (this.#isClosed) return;
    const present = this.all.filter((agent) => agent.sighting && !agent.isEnding);
    const { changed, replaced } = await this.#parts.attachments.bind(present);
    if (this.#isClosed) return;
    for (const agent of changed) this.#update(agent);
    for (const agent of replaced) {
      this.#end(agent).catch(this.#parts.onFault);
      // Its successor is added by the next look at the session.
      void this.sessions.get(agent.record.socketPath)?.refresh();
    }
  }
}
