import { evaluate, newTracker } from "../src/agents/outcomes/rules.ts";

const TIMING = { quietEndMs: 5000, stallMs: 30_000 };
const START = 10_000_000;

/** An agent on clocks of our own. Each step is evaluated, and so is each recheck that falls due. */
export class Scenario {
  now = START;
  /** How far the system's clock is from the steady one. */
  clockOffset = 0;
  tracker = newTracker(START, false);
  detected = [];
  lateQuestions = [];
  sealed = [];
  seen = {
    ...{ status: "idle", statusSince: START, inSightSince: START, workSince: 0, missedTransition: false },
    ...{ askingSince: null, isBusy: null, process: null, subagents: null, lastOutcomeAt: 0, leaving: null },
  };
  log = {
    ...{ conversationId: "k", epoch: "e", ending: null, turn: null, activity: null, background: [] },
    ...{ progressedAt: START, latestEntryAt: 0 },
  };
  bound = true;
  #serial = 0;
  #progress = 0;
  #result;

  get outcomes() {
    return this.detected.map(({ outcome }) => outcome);
  }

  get state() {
    return this.#result.state;
  }

  get expectsOutcome() {
    return this.#result.expectsOutcome;
  }

  get timestamp() {
    return this.now + this.clockOffset;
  }

  /** Changes what is observed, and evaluates. */
  look(change = {}) {
    Object.assign(this.seen, change);
    const sealed = this.sealed.filter(({ serial }) => serial > (this.tracker.settled?.serial ?? 0));
    const view = this.log.turn ? { ...this.log, sealed, progress: String(this.#progress) } : "empty";
    const seen = { ...this.seen, now: this.now, timestamp: this.timestamp, log: this.bound ? view : "none" };
    this.#result = evaluate(this.tracker, seen, TIMING);
    const { tracker, outcomes, lateQuestion } = this.#result;
    this.tracker = JSON.parse(JSON.stringify(tracker));
    this.detected.push(...outcomes);
    if (lateQuestion) this.lateQuestions.push(lateQuestion);
    if (outcomes.length > 0) this.seen.lastOutcomeAt = this.now;
    return this;
  }

  pass(ms) {
    const end = this.now + ms;
    while (this.#result.recheckAt !== null && this.#result.recheckAt <= end) {
      this.now = this.#result.recheckAt;
      this.look();
    }
    this.now = end;
    return this;
  }

  status(status) {
    const statusSince = ++this.now;
    const workSince = status === "working" || status === "blocked" ? statusSince : this.seen.workSince;
    return this.look({ status, statusSince, workSince });
  }

  /** Gives the log a last turn that was written `ageMs` before the first evaluation. With no outcome it is open. */
  past(outcome, { ageMs = 60_000, ...ending } = {}) {
    const at = this.timestamp - ageMs;
    const end = outcome ? { ...this.#ending(outcome, true), at, ...ending } : null;
    Object.assign(this.log, { turn: end ? "finished" : "working", ending: end, latestEntryAt: at });
    return this;
  }

  prompt() {
    if (this.log.ending && !this.log.ending.held) this.sealed.push(this.log.ending);
    return this.call(null);
  }

  call(activity) {
    return this.write({ turn: "working", ending: null, activity });
  }

  end(outcome = "completed", explicit = true) {
    return this.write({ turn: "finished", ending: this.#ending(outcome, explicit), activity: null, background: [] });
  }

  /** Ends the turn while this background work is outstanding. */
  hold(...background) {
    const ending = { ...this.#ending("completed", true), held: background.some((kind) => kind !== "shell") };
    return this.write({ turn: "finished", ending, activity: null, background });
  }

  write(change) {
    this.#progress++;
    Object.assign(this.log, change, { progressedAt: ++this.now, latestEntryAt: this.timestamp });
    return this.look();
  }

  #ending(outcome, explicit) {
    return { serial: ++this.#serial, outcome, explicit, inherited: false, at: this.timestamp + 1, seq: 1, text: null };
  }
}

export const working = () => new Scenario().look().prompt().status("working");
