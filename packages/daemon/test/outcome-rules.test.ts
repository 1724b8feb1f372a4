import { checkProperty } from "@shepherd/simulator/testing";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { newTracker } from "../src/agents/outcomes/rules.ts";
import { Scenario, working } from "./scenario.ts";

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
  await checkProperty(
    fc.property(fc.array(turn, { maxLength: 8 }), (turns) => {
      const scenario = new Scenario().look();
      for (const { outcome, explicit, during, after } of turns) {
        scenario.prompt();
        for (const [status, ms] of during) scenario.status(status).pass(ms);
        scenario.end(outcome, explicit);
        for (const [status, ms] of after) scenario.status(status).pass(ms);
      }
      scenario.status("idle").pass(60_000);
      const finals = scenario.detected.filter(({ outcome }) => outcome !== "blocked" && outcome !== "stalled");
      const fromLog = finals.filter(({ confirmed }) => confirmed);
      expect(fromLog.map(({ ending }) => [ending.serial, ending.outcome])).toEqual(
        turns.map((t, n) => [n + 1, t.outcome]),
      );
      expect(finals).toEqual(fromLog);
    }),
    500,
  );
});

test("an inferred end waits for Herdr, and is dropped when the turn goes on", () => {
  const scenario = working().end("completed", false).pass(60_000);
  expect(scenario.outcomes).toEqual([]);
  expect(scenario.status("idle").pass(50).call("ls").status("working").pass(60_000).outcomes).toEqual([]);
  expect(scenario.end("completed", false).status("idle").pass(200).outcomes).toEqual(["completed"]);
});

test("before Herdr reads the screen, the title holds an inferred end back and then confirms it", () => {
  const scenario = new Scenario().status("unknown").prompt().look({ isTitleWorking: true });
  expect(scenario.end("completed", false).pass(2500).outcomes).toEqual([]);
  scenario.call("ls").end("completed", false).look({ isTitleWorking: false, titleRestedAt: scenario.timestamp });
  expect(scenario.pass(200).outcomes).toEqual(["completed"]);
  // The title came to rest before this reply, and so says nothing of it.
  expect(scenario.prompt().end("completed", false).pass(900).outcomes).toHaveLength(1);
  expect(scenario.pass(200).outcomes).toHaveLength(2);
});

test("an error that is retried gives nothing though Herdr flickers", () => {
  const scenario = working().end("failed", false).status("idle").pass(700).status("working").pass(4000);
  expect(scenario.call(null).end().status("done").pass(200).outcomes).toEqual(["completed"]);
});

test("nor when Herdr never shows the agent at work", () => {
  const scenario = new Scenario().look().prompt().end("failed", false).pass(8100);
  expect(scenario.call(null).end("failed", false).pass(8100).outcomes).toEqual([]);
  expect(scenario.pass(1000).outcomes).toEqual(["failed"]);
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
  const scenario = working().status("blocked").pass(900);
  expect(scenario.outcomes).toEqual([]);
  expect(scenario.call("rm a").outcomes).toEqual(["blocked"]);
  expect(scenario.status("idle").pass(300).status("blocked").pass(9000).outcomes).toEqual(["blocked"]);
  // Herdr is slow to drop the dialog, while a call that needs no approval runs.
  expect(scenario.call("ls").pass(400).status("working").pass(9000).outcomes).toEqual(["blocked"]);
  expect(scenario.call("rm b").status("blocked").call("rm c").pass(2000).outcomes).toEqual([
    "blocked",
    "blocked",
    "blocked",
  ]);
});

test("an error that Herdr shows as blocked is a failure alone", () => {
  expect(working().status("blocked").end("failed").pass(60_000).outcomes).toEqual(["failed"]);
});

test("a long turn that Herdr cannot see is no stall, but one that it saw and lost is", () => {
  const scenario = new Scenario();
  scenario.seen.mayWorkUnseen = true;
  expect(scenario.look().prompt().call("npm test").pass(60_000).outcomes).toEqual([]);
  expect(scenario.status("working").status("idle").pass(60_000).outcomes).toEqual(["stalled"]);
});

test("a turn that its agent erases from the log was interrupted, whether or not one came before it", () => {
  const scenario = new Scenario().look({ erasesTurns: true }).prompt();
  expect(scenario.write({ epoch: "second", turn: null }).pass(60_000).outcomes).toEqual(["interrupted"]);
  const { ending } = scenario.prompt().end().pass(100).log;
  scenario.prompt().sealed.length = 0;
  scenario.write({ epoch: "third", turn: "finished", ending }).pass(60_000);
  expect([scenario.outcomes, scenario.state]).toEqual([["interrupted", "completed", "interrupted"], "idle"]);
  expect(scenario.write({ epoch: "fourth" }).pass(60_000).outcomes).toHaveLength(3);
});

test("a turn left open in the past is stalled, and gives no outcome then or at its exit", () => {
  const scenario = new Scenario().past(null).look();
  expect([scenario.state, scenario.expectsOutcome]).toEqual(["stalled", false]);
  expect(scenario.pass(60_000).look({ leaving: "pane" }).outcomes).toEqual([]);
});

test("start-up, and done turning idle, are no turns", () => {
  const scenario = Object.assign(new Scenario(), { bound: false, tracker: newTracker(0, true) });
  expect(scenario.status("unknown").status("working").status("idle").pass(9000).outcomes).toEqual([]);
  expect(scenario.status("working").status("done").pass(9000).status("idle").pass(9000).outcomes).toEqual([
    "completed",
  ]);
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
    expect(new Scenario().past(outcome).look({ status }).state).toBe(state);
  });

  test("it stays working until the outcome exists, and then ignores a status that sticks", () => {
    const scenario = working().end().pass(4000);
    expect([scenario.state, scenario.outcomes]).toEqual(["working", []]);
    expect([scenario.pass(2000).state, scenario.expectsOutcome]).toEqual(["done", false]);
  });

  test("a failure gives way to new work, and a stall to new lines", () => {
    expect(working().end("failed").status("done").pass(100).status("working").state).toBe("working");
    const scenario = working().status("idle").pass(31_000);
    expect([scenario.state, scenario.call("ls").state, scenario.expectsOutcome]).toEqual(["stalled", "working", true]);
  });

  test("a turn from before its process started is stalled at once, unless a server turns out to run it", () => {
    const scenario = new Scenario().past(null, { ageMs: 2000 });
    const process = { startedAt: scenario.timestamp - 1000 };
    expect(scenario.look({ process: "dormant" }).state).toBe("stalled");
    expect(scenario.look({ process }).status("unknown").state).toBe("stalled");
    expect(scenario.status("working").status("idle").pass(60_000)).toMatchObject({ state: "stalled", outcomes: [] });
    expect(scenario.prompt().state).toBe("working");

    const attached = new Scenario().past(null).look({ process, status: "unknown" });
    expect([attached.pass(3000).state, attached.status("working").state]).toEqual(["working", "working"]);
  });

  test("a turn that began just before the first look is not stalled because Herdr is late", () => {
    const scenario = new Scenario().past(null, { ageMs: 200 });
    expect(scenario.look({ process: { startedAt: 0 } }).pass(2000).state).toBe("working");
    expect(scenario.status("working").end().status("done").pass(100).outcomes).toEqual(["completed"]);
  });
});

describe("a wait", () => {
  test("holds out while Herdr's work may be a new turn, and not for work that was there at first sight", () => {
    const prompted = new Scenario().past("completed").look().status("working").pass(60_000);
    expect(prompted.expectsOutcome).toBe(true);
    expect([prompted.status("idle").pass(4900).expectsOutcome, prompted.pass(200).expectsOutcome]).toEqual([
      true,
      false,
    ]);

    const stuck = new Scenario().past("completed").look({ status: "working" });
    expect([stuck.pass(4900).expectsOutcome, stuck.pass(200).expectsOutcome, stuck.outcomes]).toEqual([
      true,
      false,
      [],
    ]);
  });
});

describe("background work", () => {
  test("gives one outcome, with the answer that follows it", () => {
    const scenario = working().hold("subagent").pass(600_000);
    expect([scenario.state, scenario.outcomes]).toEqual(["working", []]);
    scenario.prompt().hold("subagent", "shell").pass(60_000).prompt().end().status("done").pass(100);
    expect(scenario.detected).toMatchObject([{ outcome: "completed", ending: { serial: 3 } }]);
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
    const scenario = working().look(running).hold("subagent").status("idle").pass(600_000);
    expect([scenario.state, scenario.outcomes]).toEqual(["working", []]);
    expect(scenario.look(over).pass(60_000).outcomes).toEqual(["completed"]);
  });

  test("a goal that does not go on leaves the earlier answer, and a shell holds nothing", () => {
    const scenario = working()
      .hold("goal")
      .status("idle")
      .pass(300)
      .prompt()
      .status("working")
      .hold("goal")
      .status("idle");
    expect([scenario.pass(4900).outcomes, scenario.pass(200).outcomes]).toEqual([[], ["completed"]]);
    expect(working().hold("shell").pass(5100)).toMatchObject({ outcomes: ["completed"], state: "done" });
  });

  test("each question of a subagent is a block, and an exit is no completion", () => {
    const asks = (activity) => ({ subagents: { isRunning: true, activity } });
    const scenario = working().hold("subagent").pass(9000).look(asks("rm a")).status("blocked").pass(9000);
    scenario.status("working").look(asks("rm b")).status("blocked").status("working").look({ leaving: "pane" });
    expect(scenario.detected).toMatchObject([{ question: "rm a" }, { question: "rm b" }, { outcome: "exited" }]);
  });

  test("that was under way at the first look still gives its outcome, unless it died with an earlier process", () => {
    const held = () => {
      const scenario = new Scenario().past("completed", { held: true });
      scenario.log.background = ["subagent"];
      return scenario;
    };
    const scenario = held().look({ status: "working" }).pass(60_000);
    expect([scenario.state, scenario.prompt().end().status("idle").pass(100).outcomes]).toEqual([
      "working",
      ["completed"],
    ]);
    const resumed = held().look({ process: { startedAt: scenario.log.latestEntryAt - 90_000 } });
    expect([resumed.state, resumed.pass(60_000).outcomes]).toEqual(["idle", []]);
  });
});

test("a block that the agent reports waits for its question, and is corrected if that comes later still", () => {
  const asked = () => {
    const scenario = working().pass(60_000);
    return scenario.look({ askingSince: scenario.now });
  };
  expect(asked().pass(2500).call("rm a").detected).toMatchObject([{ question: "rm a" }]);
  const late = asked().pass(9000).call("rm a").pass(9000);
  expect([late.outcomes, late.lateQuestions]).toEqual([["blocked"], ["rm a"]]);
});

test("however the system's clock jumps, each turn gives its outcome and nothing stalls", async () => {
  const jumps = fc.array(fc.constantFrom(0, -600_000, 600_000, -3000), { minLength: 6, maxLength: 6 });
  const property = fc.property(jumps, (steps) => {
    const scenario = new Scenario().look({ process: { startedAt: new Scenario().timestamp } });
    const jump = () => {
      scenario.clockOffset += steps.pop();
      return scenario.pass(10_000);
    };
    for (const turns of [1, 2]) {
      jump().prompt().pass(300);
      expect(scenario.state).toBe("working");
      jump().status("working");
      expect(jump().expectsOutcome).toBe(true);
      expect(scenario.end().status("done").pass(100).outcomes).toEqual(Array(turns).fill("completed"));
    }
  });
  await checkProperty(property, 300);
});

test("a first turn that Herdr missed is news though the clock was set back", () => {
  const scenario = Object.assign(new Scenario(), { bound: false }).look();
  scenario.clockOffset = -600_000;
  scenario.prompt().end().bound = true;
  expect(scenario.look().pass(100).outcomes).toEqual(["completed"]);
});

test("work that leaves no log is no turn, for an agent that keeps logs and for a Codex that opens a thread", () => {
  const spin = (scenario, ms, seen) => {
    Object.assign(scenario, { bound: false }).look({
      hasLoggedNothing: true,
      process: { startedAt: scenario.timestamp },
      ...seen,
    });
    return scenario.status("working").pass(ms).status("done").pass(9000).outcomes;
  };
  const cleared = () => new Scenario().past("completed").look();
  const old = { process: { startedAt: 0 } };
  expect(spin(cleared(), 9000, {})).toEqual([]);
  expect(spin(new Scenario(), 9000, { spinsWhileOpening: true })).toEqual([]);
  expect(spin(new Scenario(), 300, { spinsWhileOpening: true, ...old })).toEqual([]);
  // A Codex on a remote server, a Pi with no session file, and a log that cannot be told from a neighbour's.
  expect(spin(new Scenario(), 9000, { spinsWhileOpening: true, ...old })).toEqual(["completed"]);
  expect(spin(new Scenario(), 300, {})).toEqual(["completed"]);
  expect(spin(cleared(), 300, { spinsWhileOpening: true, hasLoggedNothing: false })).toEqual(["completed"]);
});
