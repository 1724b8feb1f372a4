import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { newTracker } from "../src/agents/outcomes/rules.ts";
import { Trial, working } from "./trial.ts";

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
      const finals = trial.detected.filter(({ outcome }) => outcome !== "blocked" && outcome !== "stalled");
      const fromLog = finals.filter(({ confirmed }) => confirmed);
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

test("a turn left open in the past is stalled, and gives no outcome then or at its exit", () => {
  const trial = new Trial().past(null).look();
  expect([trial.state, trial.expectsOutcome]).toEqual(["stalled", false]);
  expect(trial.pass(60_000).look({ leaving: "pane" }).outcomes).toEqual([]);
});

test("start-up, and done turning idle, are no turns", () => {
  const trial = Object.assign(new Trial(), { bound: false, tracker: newTracker(0, true) });
  expect(trial.status("unknown").status("working").status("idle").pass(9000).outcomes).toEqual([]);
  expect(trial.status("working").status("done").pass(9000).status("idle").pass(9000).outcomes).toEqual(["completed"]);
});

describe("state", () => {
  test.each([
    ["completed", "done", "done"],
    ["completed", "idle", "idle"],
    ["completed", "unknown", "idle"],
    ["interrupted", "done", "idle"],
    ["failed", "done", "failed"],
    ["failed", "idle", "failed"],
    ["failed", "blocked", "failed"],
  ])("a %s turn that Herdr shows as %s is %s, in our time or before it", (outcome, status, state) => {
    expect(working().end(outcome).status(status).pass(3000).state).toBe(state);
    expect(new Trial().past(outcome).look({ status }).state).toBe(state);
  });

  test("it stays working until the outcome exists, and then ignores a status that sticks", () => {
    const trial = working().end().pass(4000);
    expect([trial.state, trial.outcomes]).toEqual(["working", []]);
    expect([trial.pass(2000).state, trial.expectsOutcome]).toEqual(["done", false]);
  });

  test("a failure gives way to new work, and a stall to new lines", () => {
    expect(working().end("failed").status("done").pass(100).status("working").state).toBe("working");
    const trial = working().status("idle").pass(31_000);
    expect([trial.state, trial.call("ls").state, trial.expectsOutcome]).toEqual(["stalled", "working", true]);
  });

  test("a turn from before its process started is stalled at once, unless a server turns out to run it", () => {
    const trial = new Trial().past(null, { ageMs: 2000 });
    const process = { startedAt: trial.timestamp - 1000 };
    expect(trial.look({ process: "dormant" }).state).toBe("stalled");
    expect(trial.look({ process }).status("unknown").state).toBe("stalled");
    expect(trial.status("working").status("idle").pass(60_000)).toMatchObject({ state: "stalled", outcomes: [] });
    expect(trial.prompt().state).toBe("working");

    const attached = new Trial().past(null).look({ process, status: "unknown" });
    expect([attached.pass(3000).state, attached.status("working").state]).toEqual(["working", "working"]);
  });

  test("a turn that began just before the first look is not stalled because Herdr is late", () => {
    const trial = new Trial().past(null, { ageMs: 200 });
    expect(trial.look({ process: { startedAt: 0 } }).pass(2000).state).toBe("working");
    expect(trial.status("working").end().status("done").pass(100).outcomes).toEqual(["completed"]);
  });
});

describe("a wait", () => {
  test("holds out while Herdr's work may be a new turn, and not for work that was there at first sight", () => {
    const prompted = new Trial().past("completed").look().status("working").pass(60_000);
    expect(prompted.expectsOutcome).toBe(true);
    expect([prompted.status("idle").pass(4900).expectsOutcome, prompted.pass(200).expectsOutcome]).toEqual([
      true,
      false,
    ]);

    const stuck = new Trial().past("completed").look({ status: "working" });
    expect([stuck.pass(4900).expectsOutcome, stuck.pass(200).expectsOutcome, stuck.outcomes]).toEqual([
      true,
      false,
      [],
    ]);
  });
});

describe("background work", () => {
  test("gives one outcome, with the answer that follows it", () => {
    const trial = working().hold("subagent").pass(600_000);
    expect([trial.state, trial.outcomes]).toEqual(["working", []]);
    trial.prompt().hold("subagent", "shell").pass(60_000).prompt().end().status("done").pass(100);
    expect(trial.detected).toMatchObject([{ outcome: "completed", ending: { serial: 3 } }]);
  });

  test.each([
    ["the agent's own report", { isBusy: true }, { isBusy: false }],
    [
      "a log that grows though the agent says idle",
      { isBusy: false, subagents: { isWriting: true } },
      { subagents: { isRunning: true } },
    ],
    ["the subagent's log", { subagents: { isRunning: true } }, { subagents: { isRunning: false } }],
  ])("holds the turn by %s when Herdr misses it, until nothing runs", (_, running, over) => {
    const trial = working().look(running).hold("subagent").status("idle").pass(600_000);
    expect([trial.state, trial.outcomes]).toEqual(["working", []]);
    expect(trial.look(over).pass(60_000).outcomes).toEqual(["completed"]);
  });

  test("a goal that does not go on leaves the earlier answer, and a shell holds nothing", () => {
    const trial = working()
      .hold("goal")
      .status("idle")
      .pass(300)
      .prompt()
      .status("working")
      .hold("goal")
      .status("idle");
    expect([trial.pass(4900).outcomes, trial.pass(200).outcomes]).toEqual([[], ["completed"]]);
    expect(working().hold("shell").pass(5100)).toMatchObject({ outcomes: ["completed"], state: "done" });
  });

  test("each question of a subagent is a block, and an exit is no completion", () => {
    const asks = (activity) => ({ subagents: { isRunning: true, activity } });
    const trial = working().hold("subagent").pass(9000).look(asks("rm a")).status("blocked").pass(9000);
    trial.status("working").look(asks("rm b")).status("blocked").status("working").look({ leaving: "pane" });
    expect(trial.detected).toMatchObject([{ question: "rm a" }, { question: "rm b" }, { outcome: "exited" }]);
  });

  test("that was under way at the first look still gives its outcome, unless it died with an earlier process", () => {
    const held = () => {
      const trial = new Trial().past("completed", { held: true });
      trial.log.background = ["subagent"];
      return trial;
    };
    const trial = held().look({ status: "working" }).pass(60_000);
    expect([trial.state, trial.prompt().end().status("idle").pass(100).outcomes]).toEqual(["working", ["completed"]]);
    const resumed = held().look({ process: { startedAt: trial.log.latestEntryAt - 90_000 } });
    expect([resumed.state, resumed.pass(60_000).outcomes]).toEqual(["idle", []]);
  });
});

test("a block that the agent reports waits for its question, and is corrected if that comes later still", () => {
  const asked = () => {
    const trial = working().pass(60_000);
    return trial.look({ askingSince: trial.now });
  };
  expect(asked().pass(2500).call("rm a").detected).toMatchObject([{ question: "rm a" }]);
  const late = asked().pass(9000).call("rm a").pass(9000);
  expect([late.outcomes, late.lateQuestions]).toEqual([["blocked"], ["rm a"]]);
});

test("however the system's clock jumps, each turn gives its outcome and nothing stalls", async () => {
  const jumps = fc.array(fc.constantFrom(0, -600_000, 600_000, -3000), { minLength: 6, maxLength: 6 });
  const property = fc.property(jumps, (steps) => {
    const trial = new Trial().look({ process: { startedAt: new Trial().timestamp } });
    const jump = () => {
      trial.clockOffset += steps.pop();
      return trial.pass(10_000);
    };
    for (const turns of [1, 2]) {
      jump().prompt().pass(300);
      expect(trial.state).toBe("working");
      jump().status("working");
      expect(jump().expectsOutcome).toBe(true);
      expect(trial.end().status("done").pass(100).outcomes).toEqual(Array(turns).fill("completed"));
    }
  });
  await fc.assert(property, { seed: 5, numRuns: 300 });
});

test("a first turn that Herdr missed is news though the clock was set back", () => {
  const trial = Object.assign(new Trial(), { bound: false }).look();
  trial.clockOffset = -600_000;
  trial.prompt().end().bound = true;
  expect(trial.look().pass(100).outcomes).toEqual(["completed"]);
});

test("work that leaves no log is no turn, for an agent that keeps logs and for a Codex that opens a thread", () => {
  const spin = (trial, ms, seen) => {
    Object.assign(trial, { bound: false }).look({
      hasLoggedNothing: true,
      process: { startedAt: trial.timestamp },
      ...seen,
    });
    return trial.status("working").pass(ms).status("done").pass(9000).outcomes;
  };
  const cleared = () => new Trial().past("completed").look();
  const old = { process: { startedAt: 0 } };
  expect(spin(cleared(), 9000, {})).toEqual([]);
  expect(spin(new Trial(), 9000, { spinsWhileOpening: true })).toEqual([]);
  expect(spin(new Trial(), 300, { spinsWhileOpening: true, ...old })).toEqual([]);
  // A Codex on a remote server, a Pi with no session file, and a log that cannot be told from a neighbour's.
  expect(spin(new Trial(), 9000, { spinsWhileOpening: true, ...old })).toEqual(["completed"]);
  expect(spin(new Trial(), 300, {})).toEqual(["completed"]);
  expect(spin(cleared(), 300, { spinsWhileOpening: true, hasLoggedNothing: false })).toEqual(["completed"]);
});
