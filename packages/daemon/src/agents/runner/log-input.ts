import { setTimeout as sleep } from "node:timers/promises";
import type { LogLocation } from "@shepherd/agents";
import type { Archive, FollowedConversation } from "@shepherd/archive/archive";
import type { Store } from "../../store/store.ts";
import { isAtRest } from "../outcomes/evaluation.ts";
import type { SubagentLog } from "../outcomes/subagents.ts";
import { allAgents, findAgent, idOf, isLeaving, openSpanOf, type TrackedAgent } from "../state.ts";
import type { LogSnapshot } from "../step/events.ts";
import { needsSubagents } from "../step/observe.ts";
import { takeoverOf } from "../step/spans.ts";
import { beforeNextPrompt, logSnapshot } from "./log-snapshot.ts";
import type { Machine } from "./machine.ts";
import type { PaneInput } from "./pane-input.ts";
import { readSubagents } from "./subagent-logs.ts";

/** An agent's last lines can reach its log this long after Herdr has let go of it. */
const LAST_LINES_MS = 100;
/** How long a log that does not exist yet is looked for closely, once its agent has started work. */
const FIRST_LINE_MS = 1000;

interface Parts {
  archive: Archive;
  store: Store;
}

/** Follows the log of each agent in the archive, and turns what it gains into events. */
export class LogInput {
  readonly #machine: Machine;
  readonly #panes: PaneInput;
  readonly #parts: Parts;
  readonly #onChange: (agentId: string) => void;
  readonly #follows = new Map<string, { log: FollowedConversation; listener: () => void }>();
  readonly #lastReads = new Map<string, Promise<void>>();

  constructor(machine: Machine, panes: PaneInput, parts: Parts, onChange: (agentId: string) => void) {
    this.#machine = machine;
    this.#panes = panes;
    this.#parts = parts;
    this.#onChange = onChange;
  }

  /** The conversation that a live agent has open. */
  of(agentId: string): FollowedConversation | null {
    return this.#follows.get(agentId)?.log ?? null;
  }

  follow(agentId: string, location: LogLocation | null): void {
    const { archive } = this.#parts;
    const before = this.#follows.get(agentId);
    const listener = () => {
      this.report(agentId);
      this.#onChange(agentId);
    };
    if (location) this.#follows.set(agentId, { log: archive.follow(location, listener), listener });
    else this.#follows.delete(agentId);
    if (before) archive.release(before.log, before.listener);
  }

  /** Sends `step` the agent's log as far as it has been read. */
  report(agentId: string, subagentLogs?: SubagentLog[]): void {
    const agent = this.#agent(agentId);
    if (agent) this.#machine.dispatch({ type: "log", agentId, log: this.#snapshot(agent), subagentLogs });
  }

  /** Brings an agent up to date with its log. On a busy machine the binding can lag, so a missing log is looked for. */
  async catchUp(agentId: string): Promise<void> {
    if (!this.of(agentId)?.isStored) await this.#panes.bind();
    await this.#lastReads.get(agentId);
    await this.#read(agentId);
  }

  /**
   * Runs the rules again at the time that they asked for. If Herdr has not shown this turn yet, it is asked first: work
   * that it reported after the outcome would look like the start of another turn.
   */
  async recheck(agentId: string): Promise<void> {
    const agent = this.#agent(agentId);
    if (agent?.expectsOutcome && !agent.record.tracker.worked) await this.#panes.list(agent.record.socketPath);
    await this.catchUp(agentId);
  }

  /** Reads the log without holding up the caller, and watches closely for one that the agent's work is about to create. */
  readSoon(agentId: string): void {
    const expectLog = () => {
      const [log, status] = [this.of(agentId), this.#agent(agentId)?.record.summary.agentStatus];
      return log && status && !isAtRest(status) ? this.#parts.archive.expect(log, FIRST_LINE_MS) : undefined;
    };
    this.#read(agentId).then(expectLog).catch(this.#machine.onFault);
  }

  /** Reads the rest of each conversation that the agent is leaving. If that cannot be stored, `poll` tries again. */
  readLast(agentId: string): Promise<void> {
    const work = this.#lastReads.get(agentId) ?? this.#readLast(agentId).finally(() => this.#lastReads.delete(agentId));
    this.#lastReads.set(agentId, work);
    return work;
  }

  poll(): void {
    const agents = allAgents(this.#machine.state);
    const working = new Set(agents.filter(({ record }) => record.tracker.worked).map((agent) => this.of(idOf(agent))));
    this.#parts.archive.sweep((log) => working.has(log));
    for (const agent of agents.filter(isLeaving)) this.readLast(idOf(agent)).catch(this.#machine.onFault);
  }

  #agent(agentId: string): TrackedAgent | undefined {
    return findAgent(this.#machine.state, agentId);
  }

  /** The files are read before the rules run, so that a late or missed file event cannot pass for silence. */
  async #read(agentId: string): Promise<void> {
    await this.of(agentId)?.catchUp();
    const [log, agent] = [this.of(agentId), this.#agent(agentId)];
    this.report(agentId, log && agent && needsSubagents(agent) ? await readSubagents(log, agent.subagentLogs) : []);
  }

  async #readLast(agentId: string): Promise<void> {
    // Another agent may have taken the conversation over, and is known only once its session has been listed and bound.
    await this.#panes.started;
    for (let before = this.#agent(agentId); before && isLeaving(before); before = this.#agent(agentId)) {
      if (before.phase === "ending") {
        if (before.expectsOutcome || !openSpanOf(before)) await sleep(LAST_LINES_MS);
        await this.#panes.refresh();
      }
      const followed = this.of(agentId);
      await followed?.catchUp();
      const agent = this.#agent(agentId);
      if (!agent || followed?.isCurrent === false) return;
      const cutAt = followed ? this.#cutFor(agent, followed) : undefined;
      this.#machine.dispatch({ type: "lastRead", agentId, log: this.#snapshot(agent, cutAt), cutAt });
      // The daemon is stopping, and has ignored the event.
      if (this.#agent(agentId) === agent) return;
    }
  }

  /** Where a leaving agent's words end, if another has gone on in the log. In doubt it keeps only its open turn. */
  #cutFor(agent: TrackedAgent, log: FollowedConversation): number | undefined {
    const takeover = takeoverOf(this.#machine.state, agent);
    return takeover ? (takeover.startedAt ?? beforeNextPrompt(log, takeover.ownUntil)) : undefined;
  }

  #snapshot(agent: TrackedAgent, cutAt?: number): LogSnapshot | null {
    const { archive, store } = this.#parts;
    const [span, followed] = [openSpanOf(agent), this.of(idOf(agent))];
    if (!span || !followed) return null;
    const log = cutAt === undefined ? followed : archive.view(followed.location, followed.positionAt(cutAt));
    const others = store.spans
      .ofConversation(span.conversationId)
      .filter(({ agentId, number }) => agentId !== span.agentId || number !== span.number);
    return logSnapshot({ followed, log, tracker: agent.record.tracker, span, others });
  }
}
