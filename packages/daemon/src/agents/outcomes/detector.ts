import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { monotonicNow } from "@shepherd/base/clock";
import type { OutcomeNote } from "@shepherd/protocol";
import type { Changes } from "../../changes.ts";
import type { LiveAgent } from "../live-agent.ts";
import type { Observation, Timing } from "./evaluation.ts";
import { unreportedEnd } from "./latest.ts";
import { observe, viewLog } from "./observe.ts";
import type { Recorder } from "./recorder.ts";
import { evaluate } from "./rules.ts";
import { readSubagents } from "./subagents.ts";
import { draftOutcome, outcomeText } from "./wording.ts";

const IMMINENT_POLL_MS = 10;

export interface DetectorParts {
  recorder: Recorder;
  changes: Changes;
  timing: Timing;
  agents(): LiveAgent[];
  /** Checks every agent's binding. */
  bind(): Promise<void>;
  onFault(error: unknown): void;
}

/** A subagent's log matters only when it may say what is asked, or that work goes on which Herdr does not show. */
function needsSubagents({ record, askingSince }: LiveAgent): boolean {
  return record.summary.agentStatus !== "working" || askingSince !== null;
}

/** Runs the outcome rules on an agent whenever it changes or one of their delays runs out, and stores the result. */
export class OutcomeDetector {
  readonly #parts: DetectorParts;
  readonly #rechecks = new Map<LiveAgent, { at: number; timer: NodeJS.Timeout }>();
  #isClosed = false;

  constructor(parts: DetectorParts) {
    this.#parts = parts;
  }

  /** Reads the agent's logs before evaluating it, so that a late or missed file event cannot pass for silence. */
  async refresh(agent: LiveAgent): Promise<void> {
    await agent.log?.catchUp();
    if (agent.log && needsSubagents(agent)) agent.subagentLogs = await readSubagents(agent.log, agent.subagentLogs);
    this.update(agent);
  }

  update(agent: LiveAgent, leaving: Observation["leaving"] = null): void {
    const { recorder, changes, timing, agents } = this.#parts;
    const { record } = agent;
    this.#cancelRecheck(agent);
    // While Herdr is away, the status that we hold is no evidence.
    if (this.#isClosed || (!agent.isShown && !leaving)) return;
    if (!needsSubagents(agent)) agent.subagentLogs = [];
    const seen = observe(agent, agents(), leaving);
    const { tracker, outcomes, lateQuestion, state, expectsOutcome, recheckAt } = evaluate(
      record.tracker,
      seen,
      timing,
    );
    const drafts = outcomes.map((each) =>
      draftOutcome(each, agent.log, record.binding?.waitingFor ?? null, seen.timestamp),
    );
    const hasComeToRest = agent.expectsOutcome && !expectsOutcome;
    const isNewState = state !== record.summary.state;
    agent.missedTransition = false;
    agent.expectsOutcome = expectsOutcome;
    if (drafts.length > 0) agent.lastOutcomeAt = seen.now;
    if (isNewState || drafts.length > 0 || !isDeepStrictEqual(tracker, record.tracker)) {
      record.tracker = tracker;
      record.summary = { ...record.summary, state };
      recorder.record(agent, drafts, outcomeText(lateQuestion));
    }
    if (isNewState && drafts.length === 0) changes.emit("agent", agent);
    if (hasComeToRest) changes.emit("rest");
    if (recheckAt !== null && !leaving) this.#scheduleRecheck(agent, recheckAt);
  }

  /** How the last turn of an agent at rest ended, even before Shepherd knew it. Null while an outcome is on its way. */
  latestOutcome(agent: LiveAgent): OutcomeNote | null {
    if (agent.expectsOutcome) return null;
    const { state, lastOutcome } = agent.record.summary;
    const unreported = unreportedEnd(state, viewLog(agent), lastOutcome);
    if (!unreported) return lastOutcome?.outcome === "blocked" && state !== "blocked" ? null : lastOutcome;
    const timestamp = agent.log?.latestEntryAt || agent.record.firstSeenAt;
    return this.#parts.recorder.recordPast(agent, draftOutcome(unreported, agent.log, null, timestamp));
  }

  /** Waits for the evaluations that fall due within this time and may end a turn. */
  async imminent(ms: number): Promise<void> {
    const deadline = monotonicNow() + ms;
    const isDue = () => this.#rechecks.entries().some(([agent, { at }]) => agent.expectsOutcome && at < deadline);
    while (isDue() && monotonicNow() < deadline) await sleep(IMMINENT_POLL_MS);
  }

  close(): void {
    this.#isClosed = true;
    for (const agent of this.#rechecks.keys()) this.#cancelRecheck(agent);
  }

  #scheduleRecheck(agent: LiveAgent, at: number): void {
    const { bind, onFault } = this.#parts;
    const recheck = async () => {
      // On a busy machine the binding can trail Herdr's status, and the turn would end without its answer.
      if (!agent.log?.isStored) await bind();
      await this.refresh(agent);
    };
    this.#cancelRecheck(agent);
    this.#rechecks.set(agent, { at, timer: setTimeout(() => recheck().catch(onFault), at - monotonicNow()) });
  }

  #cancelRecheck(agent: LiveAgent): void {
    clearTimeout(this.#rechecks.get(agent)?.timer);
    this.#rechecks.delete(agent);
  }
}
