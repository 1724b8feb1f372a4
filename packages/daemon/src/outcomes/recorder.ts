import type { Outcome, OutcomeNote } from "@shepherd/protocol";
import type { Changes } from "../changes.ts";
import type { LiveAgent } from "../fleet/live-agent.ts";
import type { Inboxes } from "../inboxes/inboxes.ts";
import type { AgentStore } from "../store/agent-store.ts";
import type { Health } from "../store/health.ts";
import type { OutcomeStore } from "../store/outcome-store.ts";

import { summaryView } from "../views/agent-view.ts";

type Note = Omit<OutcomeNote, "id">;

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
  readonly #unsaved = new Map<LiveAgent, Note[]>();

  constructor(parts: RecorderParts) {
    this.#parts = parts;
  }

  record(agent: LiveAgent, notes: Note[] = []): void {
    const { changes, health } = this.#parts;
    const all = [...(this.#unsaved.get(agent) ?? []), ...notes];
    let latest: OutcomeNote | null;
    try {
      latest = this.#commit(agent, all);
    } catch (error) {
      this.#unsaved.set(agent, all);
      health.failed("state", error);
      return;
    }
    this.#unsaved.delete(agent);
    health.succeeded("state");
    if (all.length === 0) return;
    agent.record.summary.lastOutcome = latest;
    changes.emit("outcome");
    changes.emit("agent", agent);
  }

  retry(): void {
    for (const agent of [...this.#unsaved.keys()]) this.record(agent);
  }

  #commit({ record, log }: LiveAgent, notes: Note[]): OutcomeNote | null {
    const { agents, outcomes, inboxes } = this.#parts;
    return agents.transaction(() => {
      let { summary } = record;
      for (const note of notes) {
        const lastOutcome = { id: outcomes.latestId() + 1, ...note };
        summary = { ...summary, lastOutcome };
        const outcome: Outcome = { ...lastOutcome, agent: summaryView(summary) };
        outcomes.add(outcome, record.socketPath);
        inboxes.deliver(outcome, record.socketPath);
      }
      agents.save({ ...record, summary }, log);
      return summary.lastOutcome;
    });
  }
}
