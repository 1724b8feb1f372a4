import { isDeepStrictEqual } from "node:util";
import { type LogLocation, logKey } from "@shepherd/agents";
import type { Archive } from "@shepherd/archive/archive";
import { monotonicNow } from "@shepherd/base/clock";
import { waitAtMost } from "@shepherd/base/concurrency";
import type { Binder, PaneBinding, PaneFacts } from "../binding/binder.ts";
import type { Changes } from "../changes.ts";
import type { AgentRecord } from "./agent-record.ts";
import type { LiveAgent } from "./live-agent.ts";
import type { OutcomeDetector } from "./outcomes/detector.ts";
import { isAtRest } from "./outcomes/evaluation.ts";
import { switchLog } from "./outcomes/rules.ts";

/** A binding follows a change of log within this time. */
const BINDING_LAG_MS = 5000;
const LAST_READ_MS = 1000;
const FIRST_LINE_MS = 1000;
/** Work that Herdr shows this soon after a process has started may be its start-up. */
const START_UP_MS = 10_000;

export interface AttachmentParts {
  binder: Binder;
  archive: Archive;
  detector: OutcomeDetector;
  changes: Changes;
  /** What a connected Pi has said of its own log. */
  registrationOf(agent: LiveAgent): PaneFacts["registration"];
}

/** The start as a timestamp moves with the system's clock, so the system's own stamp is compared. */
function isAnotherProcess(before: PaneBinding | null, after: PaneBinding): boolean {
  if (!before?.process || !after.process) return false;
  return before.process.pid !== after.process.pid || before.memory?.stamp !== after.memory?.stamp;
}

/** A session that is named before its log exists is the same one once the log is there. */
function isAnotherLog({ binding: before, tracker }: AgentRecord, after: PaneBinding): boolean {
  if (!before || !after.log) return false;
  if (tracker.cursor) return tracker.cursor.logKey !== logKey(after.log);
  return before.memory?.session?.key !== after.memory?.session?.key;
}

/** A resumed log has a past, which ended before the agent can have moved to it. */
function earliestMove({ isBound, record, statusSince }: LiveAgent): number {
  if (!isBound) return 0;
  // A first log may be found only when the work in it is well under way.
  const isLate = record.binding?.by === "none" && record.tracker.worked;
  return Date.now() - (isLate ? monotonicNow() - statusSince : 0) - BINDING_LAG_MS;
}

/** Keeps each agent attached to the log that the binder names. */
export class Attachments {
  readonly #parts: AttachmentParts;
  readonly #listeners = new WeakMap<LiveAgent, () => void>();

  constructor(parts: AttachmentParts) {
    this.#parts = parts;
  }

  /** Follows the log that a stored agent had, so that what it finished while the daemon was down is seen. */
  resume(agent: LiveAgent): void {
    this.#attach(agent, agent.record.binding?.log ?? null);
  }

  /** `agent.log` stays as far as it was read, for a watcher that has yet to be told the last messages. */
  detach(agent: LiveAgent): void {
    const listener = this.#listeners.get(agent);
    if (agent.log && listener) this.#parts.archive.release(agent.log, listener);
  }

  /** `replaced` are those in whose terminal another run of the same kind has started. */
  async bind(agents: LiveAgent[]): Promise<{ changed: LiveAgent[]; replaced: LiveAgent[] }> {
    const { binder, registrationOf } = this.#parts;
    const bindings = await binder.bind(agents.map((agent) => agent.facts(registrationOf(agent))));
    const changed: LiveAgent[] = [];
    const replaced: LiveAgent[] = [];
    for (const agent of agents) {
      const binding = bindings.get(agent.id);
      if (!binding || agent.isEnding) continue;
      if (isAnotherProcess(agent.record.binding, binding)) {
        replaced.push(agent);
        continue;
      }
      const isRebound = (!agent.isBound || binding !== agent.record.binding) && (await this.#rebind(agent, binding));
      if (agent.noteAsking(binding.waitingFor, monotonicNow()) || isRebound) changed.push(agent);
    }
    return { changed, replaced };
  }

  /** Evaluates the agent, and watches closely for a log that its work is about to create. */
  async look(agent: LiveAgent): Promise<void> {
    const { log } = agent;
    const { detector, archive } = this.#parts;
    await detector.refresh(agent);
    if (log && !log.isStored && !isAtRest(agent.record.summary.agentStatus)) await archive.expect(log, FIRST_LINE_MS);
  }

  async #rebind(agent: LiveAgent, binding: PaneBinding): Promise<boolean> {
    const { record, log } = agent;
    if (log && log.id !== (binding.log && logKey(binding.log))) {
      await waitAtMost(LAST_READ_MS, log.catchUp());
      if (agent.isEnding) return false;
      // A log that is only out of sight may come back, and is then read on from the same cursor.
      if (binding.log) this.#parts.detector.update(agent, "log");
    }
    if (isAnotherLog(record, binding)) {
      record.tracker = switchLog(record.tracker, earliestMove(agent));
      agent.logSince = record.tracker.since;
    }
    if (!record.binding?.process && binding.process && Date.now() - binding.process.startedAt < START_UP_MS) {
      record.tracker = { ...record.tracker, starting: true };
    }
    record.binding = binding;
    agent.isBound = true;
    if (!isDeepStrictEqual(binding.log, log?.location ?? null)) this.#attach(agent, binding.log);
    return true;
  }

  #attach(agent: LiveAgent, location: LogLocation | null): void {
    const { archive, detector, changes } = this.#parts;
    const before = { log: agent.log, listener: this.#listeners.get(agent) };
    const listener = () => {
      detector.update(agent);
      changes.emit("agent", agent);
    };
    agent.log = location && archive.follow(location, listener);
    this.#listeners.set(agent, listener);
    if (before.log && before.listener) archive.release(before.log, before.listener);
  }
}
