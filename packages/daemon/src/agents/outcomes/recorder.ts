import { isDeepStrictEqual } from "node:util";
import type { Health } from "@shepherd/archive/store/health";
import type { Outcome, OutcomeNote } from "@shepherd/protocol";
import type { Changes } from "../../changes.ts";
import type { Inboxes } from "../../delivery/inboxes.ts";
import type { AgentStore } from "../../store/agent-store.ts";
import type { OutcomeStore } from "../../store/outcome-store.ts";
import { summaryView } from "../../views/agent-view.ts";
import type { LiveAgent } from "../live-agent.ts";
import type { DraftOutcome } from "./wording.ts";

export interface RecorderParts {
  agents: AgentStore;
  outcomes: OutcomeStore;
  inboxes: Inboxes;
  changes: Changes;
  health: Health;
}

/** Commits an agent's record, its outcomes and their deliveries together, and only then tells of them. */
export class Recorder {
  readonly #parts: RecorderParts;
  /** What could not be stored yet, as on a full disk. After a crash the stored tracker derives it again. */
  readonly #unsaved = new Map<LiveAgent, DraftOutcome[]>();

  constructor(parts: RecorderParts) {
    this.#parts = parts;
  }

  /** `lateQuestion` becomes the text of the agent's latest outcome, if that is a block. */
  record(agent: LiveAgent, drafts: DraftOutcome[] = [], lateQuestion: string | null = null): void {
    const { changes } = this.#parts;
    const all = [...(this.#unsaved.get(agent) ?? []), ...drafts];
    this.#unsaved.set(agent, all);
    const summary = this.#transact(() => this.#write(agent, all, lateQuestion));
    if (!summary) return;
    this.#unsaved.delete(agent);
    if (summary === agent.record.summary) return;
    agent.record.summary = summary;
    changes.emit("outcome");
    changes.emit("agent", agent);
  }

  /**
   * Gives an id to the end of a turn that is no news. It is kept in the agent's record alone, so that only a wait can
   * return it. Null while it cannot be stored, or an outcome of the agent is still to be.
   */
  recordPast(agent: LiveAgent, draft: DraftOutcome): OutcomeNote | null {
    const { agents, outcomes } = this.#parts;
    const { record, log } = agent;
    const { pastOutcome: known, summary } = record;
    if (this.#unsaved.has(agent)) return null;
    const isCurrent = known && known.id > (summary.lastOutcome?.id ?? 0);
    if (isCurrent && isDeepStrictEqual(known, { id: known.id, ...draft })) return known;
    const pastOutcome = this.#transact(() => {
      const note = { id: outcomes.reserveId(), ...draft };
      agents.save({ ...record, pastOutcome: note }, log);
      return note;
    });
    if (pastOutcome) record.pastOutcome = pastOutcome;
    return pastOutcome;
  }

  retry(): void {
    for (const agent of [...this.#unsaved.keys()]) this.record(agent);
  }

  /** Null when it failed, which the daemon's health then shows. */
  #transact<Result>(work: () => Result): Result | null {
    const { agents, health } = this.#parts;
    try {
      const result = agents.transaction(work);
      health.succeeded("state");
      return result;
    } catch (error) {
      health.failed("state", error);
      return null;
    }
  }

  #write({ record, log }: LiveAgent, drafts: DraftOutcome[], lateQuestion: string | null) {
    const { agents, outcomes, inboxes } = this.#parts;
    let { summary } = record;
    const complete = (lastOutcome: OutcomeNote): Outcome => {
      summary = { ...summary, lastOutcome };
      return { ...lastOutcome, agent: summaryView(summary) };
    };
    for (const draft of drafts) {
      const outcome = complete({ id: outcomes.latestId() + 1, ...draft });
      outcomes.add(outcome, record.socketPath);
      inboxes.deliver(outcome, record.socketPath);
    }
    if (lateQuestion && summary.lastOutcome?.outcome === "blocked") {
      outcomes.replace(complete({ ...summary.lastOutcome, confirmed: true, text: lateQuestion }));
    }
    agents.save({ ...record, summary }, log);
    return summary;
  }
}
