import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import type { LiveAgent } from "../fleet/live-agent.ts";
import type { Observation } from "./hearing.ts";
import type { Recorder } from "./recorder.ts";
import { expectsOutcome, judge, type Timing } from "./rules.ts";
import { wordVerdict } from "./wording.ts";

/** How far back a newly met log is searched for turns that ended in our time. */
const RECENT_ENDINGS = 1000;
const IMMINENT_POLL_MS = 10;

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

/** Two panes can resume one session. Its turn is that of the one at work, or else of the first to be judged. */
function isBystander(agent: LiveAgent, all: LiveAgent[]): boolean {
  const { log } = agent;
  if (!log) return false;
  const others = all.filter((other) => other.log === log && other !== agent && other.isShown);
  return others.some(({ record, announcedAt }) => record.tracker.worked || announcedAt >= log.progressedAt);
}

function observe(agent: LiveAgent, all: LiveAgent[], leaving: Observation["leaving"]): Observation {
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
    isBystander: isBystander(agent, all),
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
  readonly #agents: () => LiveAgent[];
  readonly #rechecks = new Map<LiveAgent, { at: number; timer: NodeJS.Timeout }>();

  constructor(recorder: Recorder, timing: Timing, agents: () => LiveAgent[], onFault: (error: unknown) => void) {
    this.#agents = agents;
    this.#recorder = recorder;
    this.#timing = timing;
    this.#onFault = onFault;
  }

  review(agent: LiveAgent, leaving: Observation["leaving"] = null): void {
    clearTimeout(this.#rechecks.get(agent)?.timer);
    this.#rechecks.delete(agent);
    // While Herdr is away, the status that we hold is no evidence.
    if (!agent.isShown && !leaving) return;
    const { record } = agent;
    const seen = observe(agent, this.#agents(), leaving);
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
    const timer = setTimeout(() => recheck().catch(this.#onFault), recheckAt - seen.now);
    this.#rechecks.set(agent, { at: recheckAt, timer });
  }

  /** Waits for the judgements that fall due within this time. */
  async imminent(ms: number): Promise<void> {
    const deadline = Date.now() + ms;
    const isDue = () => this.#rechecks.values().some(({ at }) => at < deadline);
    while (isDue() && Date.now() < deadline) await sleep(IMMINENT_POLL_MS);
  }

  expectsOutcome(agent: LiveAgent): boolean {
    return expectsOutcome(agent.record.tracker, observe(agent, this.#agents(), null), agent.announcedAt);
  }

  close(): void {
    for (const { timer } of this.#rechecks.values()) clearTimeout(timer);
  }
}
