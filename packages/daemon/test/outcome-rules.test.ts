import * as fc from "fast-check";
import { expect, test } from "vitest";
import { judge, newTracker } from "../src/outcomes/rules.ts";

const TIMING = { quietEndMs: 5000, stallMs: 30_000 };

/** An agent on a clock of our own. Each step is judged, and so is each recheck that falls due. */
class Trial {
  now = 1000;
  tracker = newTracker(1000, false);
  verdicts = [];
  sealed = [];
  seen = { status: "idle", statusSince: 0, excursion: false, asking: false, leaving: null };
  log = { logKey: "k", epoch: "e", ending: null, turn: null, activity: null, progressedAt: 0, latestEntryAt: 0 };
  bound = true;
  #serial = 0;
  #progress = 0;
  #recheckAt = null;

  get outcomes() {
    return this.verdicts.map((verdict) => verdict.outcome);
  }

  look() {
    const sealed = this.sealed.filter(({ serial }) => serial > (this.tracker.cursor?.settled ?? 0));
    const view = this.log.turn ? { ...this.log, sealed, progress: String(this.#progress) } : "empty";
    const judged = judge(this.tracker, { ...this.seen, now: this.now, log: this.bound ? view : "none" }, TIMING);
    this.tracker = JSON.parse(JSON.stringify(judged.tracker));
    this.verdicts.push(...judged.verdicts);
    this.#recheckAt = judged.recheckAt;
    return this;
  }

  pass(ms) {
    const end = this.now + ms;
    while (this.#recheckAt !== null && this.#recheckAt <= end) {
      this.now = this.#recheckAt;
      this.look();
    }
    this.now = end;
    return this;
  }

  status(status) {
    Object.assign(this.seen, { status, statusSince: this.now });
    return this.look();
  }

  prompt() {
    if (this.log.ending) this.sealed.push(this.log.ending);
    return this.call(null);
  }

  call(activity) {
    return this.#write({ turn: "working", ending: null, activity });
  }

  end(outcome = "completed", explicit = true) {
    const ending = {
      serial: ++this.#serial,
      outcome,
      explicit,
      inherited: false,
      at: this.now + 1,
      seq: 1,
      text: null,
    };
    return this.#write({ turn: "finished", ending, activity: null });
  }

  #write(change) {
    this.#progress++;
    Object.assign(this.log, change, { progressedAt: ++this.now, latestEntryAt: this.now });
    return this.look();
  }
}

const working = () => new Trial().look().prompt().status("working");

test("whatever Herdr shows and whenever, each turn gives exactly one final outcome, in order", async () => {
  const noise = fc.array(fc.tuple(fc.constantFrom("working", "blocked", "idle", "done", "unknown"), fc.nat(8000)), {
    maxLength: 4,
  });
  const turn = fc.record({
    outcome: fc.constantFrom("completed", "failed", "interrupted"),
    explicit: fc.boolean(),
    during: noise,
    after: noise,
  });
  await fc.assert(
    fc.property(fc.array(turn, { maxLength: 8 }), (turns) => {
      const trial = new Trial().look();
      for (const { outcome, explicit, during, after } of turns) {
        trial.prompt();
        for (const [status, ms] of during) trial.status(status).pass(ms);
        trial.end(outcome, explicit);
        for (const [status, ms] of after) trial.status(status).pass(ms);
      }
      trial.status("idle").pass(60_000);
      const finals = trial.verdicts.filter(({ outcome }) => outcome !== "blocked" && outcome !== "stalled");
      const fromLog = finals.filter((verdict) => verdict.confirmed);
      expect(fromLog.map(({ ending }) => [ending.serial, ending.outcome])).toEqual(
        turns.map((t, n) => [n + 1, t.outcome]),
      );
      expect(finals).toEqual(fromLog);
    }),
    { seed: 4, numRuns: 500 },
  );
});

test("an inferred end waits for Herdr, and is dropped when the turn goes on", () => {
  const trial = working().end("completed", false).pass(60_000);
  expect(trial.outcomes).toEqual([]);
  expect(trial.status("idle").pass(50).call("ls").status("working").pass(60_000).outcomes).toEqual([]);
  expect(trial.end("completed", false).status("idle").pass(200).outcomes).toEqual(["completed"]);
});

test("an error that is retried gives nothing though Herdr flickers", () => {
  const trial = working().end("failed", false).status("idle").pass(700).status("working").pass(4000);
  expect(trial.call(null).end().status("done").pass(200).outcomes).toEqual(["completed"]);
});

test("nor when Herdr never shows the agent at work", () => {
  const trial = new Trial().look().prompt().end("failed", false).pass(8100);
  expect(trial.call(null).end("failed", false).pass(8100).outcomes).toEqual([]);
  expect(trial.pass(1000).outcomes).toEqual(["failed"]);
});

test("an explicit end waits 5 s for Herdr, and for ever while it is blocked", () => {
  const stuck = working().end().pass(4900);
  expect(stuck.outcomes).toEqual([]);
  expect(stuck.pass(200).outcomes).toEqual(["completed"]);
  const blocked = working().status("blocked").end().pass(60_000);
  expect(blocked.outcomes).toEqual(["blocked"]);
  expect(blocked.status("idle").pass(100).outcomes).toEqual(["blocked", "completed"]);
});

test("a block waits for the log to say what is asked, and counts once for each question", () => {
  const trial = working().status("blocked").pass(900);
  expect(trial.outcomes).toEqual([]);
  expect(trial.call("rm a").outcomes).toEqual(["blocked"]);
  expect(trial.status("idle").pass(300).status("blocked").pass(9000).outcomes).toEqual(["blocked"]);
  // Herdr is slow to drop the dialog, while a call that needs no approval runs.
  expect(trial.call("ls").pass(400).status("working").pass(9000).outcomes).toEqual(["blocked"]);
  expect(trial.call("rm b").status("blocked").call("rm c").pass(2000).outcomes).toEqual([
    "blocked",
    "blocked",
    "blocked",
  ]);
});

test("an error that Herdr shows as blocked is a failure alone", () => {
  expect(working().status("blocked").end("failed").pass(60_000).outcomes).toEqual(["failed"]);
});

test("a long turn that Herdr cannot see is no stall, but one that it saw and lost is", () => {
  const trial = new Trial();
  trial.seen.mayWorkUnseen = true;
  expect(trial.look().prompt().call("npm test").pass(60_000).outcomes).toEqual([]);
  expect(trial.status("working").status("idle").pass(60_000).outcomes).toEqual(["stalled"]);
});

test("a turn left open in the past neither stalls nor exits", () => {
  const trial = new Trial();
  Object.assign(trial.log, { turn: "working", latestEntryAt: 500 });
  trial.look().pass(60_000).seen.leaving = "pane";
  expect(trial.look().outcomes).toEqual([]);
});

test("start-up, and done turning idle, are no turns", () => {
  const trial = Object.assign(new Trial(), { bound: false, tracker: newTracker(1000, true) });
  expect(trial.status("unknown").status("working").status("idle").pass(9000).outcomes).toEqual([]);
  expect(trial.status("working").status("done").pass(9000).status("idle").pass(9000).outcomes).toEqual(["completed"]);
});
