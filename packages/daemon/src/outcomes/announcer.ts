import { isDeepStrictEqual } from "node:util";
import type { LiveAgent } from "../fleet/live-agent.ts";
import type { Recorder } from "./recorder.ts";
import { expectsOutcome, judge, type Observation, type Timing } from "./rules.ts";
import { wordVerdict } from "./wording.ts";

/** How far back a newly met log is searched for turns that ended in our time. */
const RECENT_ENDINGS = 1000;

function viewOf({ log, record }: LiveAgent): Observation["log"] {
  const { cursor } = record.tracker;
  if (!log) return (record.binding?.by ?? "none") === "none" ? "none" : "empty";
  if (log.error) return "empty";
  if (!log.isCurrent) return "unread";
  if (!log.row || !log.summary?.turn) return "empty";
  const { epoch } = log.row;
  const { ending, turn, activity } = log.summary;
  const sealed = cursor?.epoch === epoch ? log.endings(cursor.settled, -1) : log.endings(0, RECENT_ENDINGS);
  const { progress, progressedAt, latestEntryAt } = log;
  return { logKey: log.key, epoch, sealed, ending, turn, activity, progress, progressedAt, latestEntryAt };
}

function observe(agent: LiveAgent, leaving: Observation["leaving"]): Observation {
  const { record } = agent;
  return {
    now: Date.now(),
    status: record.summary.agentStatus,
    statusSince: agent.statusSince,
    excursion: agent.excursion,
    // Herdr 0.8's screen rules do not recognise a recent Pi at work; only Pi's integration reports it.
    mayWorkUnseen:
      record.summary.agent === "pi" &&
      Boolean(record.binding?.process) &&
      !agent.sighting?.agent.screen_detection_skipped,
    asking: Boolean(record.binding?.waitingFor),
    log: viewOf(agent),
    leaving,
  };
}

/** Puts each agent before the outcome rules whenever it changes or a delay of theirs runs out. */
export class Announcer {
  readonly #recorder: Recorder;
  readonly #timing: Timing;
  readonly #onFault: (error: unknown) => void;
  readonly #rechecks = new Map<LiveAgent, NodeJS.Timeout>();

  constructor(recorder: Recorder, timing: Timing, onFault: (error: unknown) => void) {
    this.#recorder = recorder;
    this.#timing = timing;
    this.#onFault = onFault;
  }

  review(agent: LiveAgent, leaving: Observation["leaving"] = null): void {
    clearTimeout(this.#rechecks.get(agent));
    this.#rechecks.delete(agent);
    // While Herdr is away, the status that we hold is no evidence.
    if (!agent.isShown && !leaving) return;
    const { record } = agent;
    const seen = observe(agent, leaving);
    const { tracker, verdicts, recheckAt } = judge(record.tracker, seen, this.#timing);
    const question = record.binding?.waitingFor ?? null;
    const notes = verdicts.map((verdict) => wordVerdict(verdict, agent.log, question, seen.now));
    agent.excursion = false;
    if (notes.length > 0) agent.announcedAt = seen.now;
    if (!isDeepStrictEqual(tracker, record.tracker) || notes.length > 0) {
      record.tracker = tracker;
      this.#recorder.record(agent, notes);
    }
    if (recheckAt === null || leaving) return;
    // The log is read first, so that a missed file event cannot pass for silence.
    const recheck = async () => {
      await agent.log?.catchUp();
      this.review(agent);
    };
    this.#rechecks.set(
      agent,
      setTimeout(() => recheck().catch(this.#onFault), recheckAt - seen.now),
    );
  }

  expectsOutcome(agent: LiveAgent): boolean {
    return expectsOutcome(agent.record.tracker, observe(agent, null), agent.announcedAt);
  }

  close(): void {
    for (const timer of this.#rechecks.values()) clearTimeout(timer);
  }
}
