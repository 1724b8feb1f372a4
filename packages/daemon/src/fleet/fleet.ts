import { setTimeout as sleep } from "node:timers/promises";
import type { Environment } from "@shepherd/protocol";
import type { Changes } from "../changes.ts";
import { atMost, coalesced } from "../concurrency.ts";
import type { Announcer } from "../outcomes/announcer.ts";
import type { Recorder } from "../outcomes/recorder.ts";
import type { AgentRecord } from "./agent-record.ts";
import { type Area, contains } from "./area.ts";
import type { Attachments } from "./attachments.ts";
import { hasEnded, matchAgents } from "./identity.ts";
import { LiveAgent, newRecord } from "./live-agent.ts";
import type { SessionMirror } from "./session-mirror.ts";
import { Sessions } from "./sessions.ts";

const LAST_WORDS_MS = 100;

export interface FleetParts {
  env: Environment;
  changes: Changes;
  attachments: Attachments;
  announcer: Announcer;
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

  /** Asks every session what it holds, and waits until that is bound. A hung session is not waited for. */
  async refresh(patienceMs: number): Promise<void> {
    await atMost(
      patienceMs,
      Promise.all(this.sessions.all.map((mirror) => (mirror.isHung ? undefined : mirror.refresh()))),
    );
    await this.bind();
  }

  /** Reads an agent's log to its end. One that has not been found yet is looked for first. */
  async catchUp(agent: LiveAgent): Promise<void> {
    if (!agent.log?.row) await this.bind();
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
    for (const mirror of this.sessions.all) void mirror.refresh();
    void this.bind();
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await this.sessions.close();
    await this.bind();
  }

  #reconcile(mirror: SessionMirror): void {
    try {
      const now = Date.now();
      const known = this.all.filter((agent) => agent.record.socketPath === mirror.socketPath && !agent.isEnding);
      const matches = matchAgents(known, mirror.sightings);
      let needsBinding = false;
      for (const [place, sighting] of mirror.sightings.entries()) {
        const agent = matches[place] ?? this.#add(newRecord(sighting, mirror, now));
        const hasNewProcesses = agent.sighting?.processes !== sighting.processes;
        const hasChanged = agent.see(sighting, now);
        needsBinding ||= hasChanged || hasNewProcesses;
        if (hasChanged && agent.isBound) this.#update(agent);
      }
      if (!mirror.isHung) for (const agent of known) if (!matches.includes(agent)) this.#miss(agent, mirror, now);
      if (needsBinding) void this.bind();
      this.#parts.changes.emit("session");
    } catch (error) {
      this.#parts.onFault(error);
    }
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
    if (agent.sighting) {
      agent.sighting = undefined;
      this.#parts.changes.emit("agent", agent);
    }
    const { lastSeenAt, isProcessAlive } = agent;
    if (hasEnded({ now, lastSeenAt, session, isProcessAlive })) this.#end(agent).catch(this.#parts.onFault);
  }

  async #end(agent: LiveAgent): Promise<void> {
    const { announcer, attachments, recorder, changes } = this.#parts;
    agent.isEnding = true;
    // An agent's last lines can land just after Herdr has let go of it.
    if (announcer.expectsOutcome(agent)) await sleep(LAST_WORDS_MS);
    await agent.log?.catchUp();
    if (this.#isClosed) return;
    const endedAt = new Date().toISOString();
    agent.record.summary = { ...agent.record.summary, endedAt, updatedAt: endedAt, focused: false };
    announcer.review(agent, "pane");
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
