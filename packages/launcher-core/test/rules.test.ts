import { checkProperty } from "@shepherd/simulator/testing";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { pageOf } from "../../shepherd-launcher/src/pages.ts";
import { hasEnded } from "../src/records/run.ts";
import { freeName } from "../src/rules/groups.ts";
import { nextStep } from "../src/rules/next-step.ts";
import { noticeOf } from "../src/rules/notices.ts";
import { redelivery } from "../src/rules/redelivery.ts";
import { readiness } from "../src/rules/startup.ts";
import { applyEvent, mayFallBack, newPrompt } from "../src/rules/transitions.ts";
import { waitStatus } from "../src/rules/wait-status.ts";
import { kindNamed } from "../src/settings/kinds.ts";
import { candidatesOf, spread } from "../src/settings/precedence.ts";
import { AgentName } from "../src/settings/schemas.ts";
import { blockersOf } from "../src/worktrees/blockers.ts";

const AT = "2027-01-01T00:00:00.000Z";
const RULE = "─".repeat(40);
const pick = fc.constantFrom;
const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 2 });

const fresh = (change = {}) => ({
  ...{ id: "r", name: "r", state: "starting", pane: "none", sequence: 0, outcomeId: 0, warnings: [], attempts: [] },
  ...{ attention: null, cancel: null, failure: null, child: null, follows: null, result: null, usage: null },
  prompts: [newPrompt(1, "task")],
  check: { command: "test", retries: 1, rounds: 0, verdict: null },
  ...change,
});

const failure = fc.record({ cause: pick("launch", "provider", "uncertain", "closed", "internal"), text: pick("why") });
const event = fc.oneof(
  fc.record({ type: pick("attempt"), kind: pick("pi") }),
  fc.record({
    type: pick("working", "waiting", "hand_driven", "drain", "pane_opened", "pane_closed", "check_started"),
  }),
  fc.record({ type: pick("prompt_queued"), why: pick("message") }),
  fc.record({
    type: pick("prompt_sent", "prompt_delivered"),
    number: pick(1, 2),
    loggedAt: pick(AT),
    outcomeId: fc.nat(),
  }),
  fc.record({
    type: pick("attention"),
    attention: fc.record({ kind: pick("help", "approval", "stalled"), text: pick("") }),
  }),
  fc.record({ type: pick("check_ended"), verdict: pick("accepted", "rejected", "error") }),
  fc.record({ type: pick("stop"), mode: pick("cancel", "turn", "deadline") }),
  fc.record({ type: pick("stop_progress"), state: pick("requested", "confirmed", "unconfirmed") }),
  fc.record({ type: pick("ended"), state: pick("done", "failed", "rejected"), failure: pick(null) }),
);
const lives = fc.array(event, { maxLength: 25, size: "max" }).map((events) => {
  const runs = [fresh()];
  for (const each of events) runs.push(applyEvent(runs.at(-1), each, AT));
  return runs;
});
const steps = (runs) => runs.slice(1).map((after, index) => ({ before: runs[index], after }));

test("a run ends once, tells its result once, and is never a success after a stop", async () => {
  await checkProperty(
    fc.property(lives, (runs) => {
      for (const { before, after } of steps(runs)) {
        if (hasEnded(before)) expect([after.state, after.check]).toEqual([before.state, before.check]);
        else if (before.cancel) expect(["stopping", "cancelled", "interrupted", "timed_out"]).toContain(after.state);
        if (hasEnded(after)) expect([after.attention, after.check.verdict === null]).toEqual([null, false]);
      }
      const results = steps(runs).filter(({ before, after }) => noticeOf(before, after)?.kind === "result");
      expect(results).toHaveLength(hasEnded(runs.at(-1)) ? 1 : 0);
    }),
    500,
  );
});

test("a stall is told, and so is the recovery from it", () => {
  const stalled = applyEvent(fresh(), { type: "attention", attention: { kind: "stalled", text: "" } }, AT);
  const recovered = applyEvent(stalled, { type: "working" }, AT);
  expect([noticeOf(fresh(), stalled).kind, noticeOf(stalled, recovered).kind]).toEqual(["stalled", "recovered"]);
});

test("fallback follows only a launch failure or a provider error of an untouched run", async () => {
  await checkProperty(
    fc.property(lives, failure, fc.nat(3), (runs, why, profiles) => {
      const run = runs.at(-1);
      const forbidden = run.cancel || run.handDriven || run.check.rounds > 0 || run.attempts.length >= profiles;
      expect(mayFallBack(run, why, profiles)).toBe(!forbidden && ["launch", "provider"].includes(why.cause));
    }),
    500,
  );
});

const observation = fc.record({
  hasOpenWork: fc.boolean(),
  unreadSince: pick(null, null, AT),
  unchangedMs: pick(0, 7000, 1e7),
  outcome: fc.option(
    fc.record({ outcome: pick("completed", "completed", "failed", "interrupted", "exited"), text: pick("Done", null) }),
  ),
  agent: fc.record({
    state: pick("idle", "done", "working", "blocked", "stalled", "failed"),
    endedAt: pick(null, null, AT),
    lastOutcome: pick(null),
    history: pick({ activity: null }),
  }),
});

test("a run finishes exactly when the daemon has completed the turn of a delivered prompt and nothing else is open", async () => {
  const property = fc.property(observation, fc.boolean(), fc.boolean(), (seen, delivered, handDriven) => {
    const run = fresh({ handDriven, prompts: [{ deliveredAt: delivered ? AT : null }] });
    const { action, attention, failure } = nextStep(run, seen, 60_000);
    const outcome = delivered && seen.outcome?.outcome;
    expect(action === "finish").toBe(outcome === "completed" && !seen.hasOpenWork && !seen.unreadSince);
    expect(failure?.cause === "provider").toBe(outcome === "failed");
    if (handDriven || (!delivered && seen.unchangedMs < 60_000)) expect(attention?.kind).not.toBe("stalled");
  });
  await checkProperty(property, 1000);
});

test("a prompt is pasted again once at most, and never if the child may have it", async () => {
  const silence = fc.record({ restingMs: fc.nat(100_000), hasReacted: fc.boolean(), isOnScreen: fc.boolean() });
  await checkProperty(
    fc.property(fc.array(silence), (silences) => {
      let sends = 1;
      const resent = silences.filter((each) => {
        const step = redelivery({ sends }, each, 90_000);
        if (step === "enter" || step === "resend") sends++;
        return step === "resend";
      });
      expect(resent.length).toBeLessThanOrEqual(1);
      expect(resent.filter(({ hasReacted, isOnScreen }) => hasReacted || isOnScreen)).toEqual([]);
    }),
    500,
  );
});

test("nothing is ready at a question or before it listens, and only a launch that surely failed may fall back", async () => {
  const times = pick(0, 1000, 200_000);
  const startup = fc.record({
    ...{
      kind: pick("claude"),
      unknownTools: pick([]),
      shellScreen: pick("$ "),
      isInspectable: pick(true),
      status: pick("idle", "blocked", "unknown"),
    },
    ...{ isRunning: fc.boolean(), wasDetected: fc.boolean(), acceptsPrompts: fc.boolean(), hasAsked: fc.boolean() },
    screen: pick("$ claude", `${RULE}\n❯\n${RULE}\nfooter`, "> 1. Sign in\n  2. Quit"),
    ms: fc.record({ total: times, unchanged: times, idle: pick(0, 1000), drawn: times }),
  });
  await checkProperty(
    fc.property(startup, (seen) => {
      const { is, failure } = readiness(seen, kindNamed("claude"), 90_000);
      const listens = seen.wasDetected && (seen.ms.idle > 0 || seen.ms.drawn > 1000);
      if (is === "ready")
        expect([seen.status === "blocked", seen.screen.includes("❯"), listens]).toEqual([false, true, true]);
      if (failure?.cause === "launch") expect([seen.isRunning, seen.hasAsked]).toEqual([false, false]);
    }),
    500,
  );
});

test.each([
  ["  ? for shortcuts", 1000, "starting"],
  [`${RULE}\n  ? for shortcuts`, 1000, "starting"],
  ["  ? for shortcuts", 2000, "ready"],
  ["  scripted default · ~/app\n  ? for shortcuts", 100, "ready"],
  ["  ? for shortcuts      100% context left", 100, "ready"],
])("a Codex with %j under its editor, idle for %i ms, is %s", (footer, idle, expected) => {
  const seen = {
    ...{ kind: "codex", unknownTools: [], shellScreen: "$ ", status: "unknown" },
    ...{ isRunning: true, wasDetected: true, isInspectable: true },
    screen: `  >_ OpenAI Codex\n     ~/app\n\n› Ask Codex to do anything\n\n${footer}`,
    ms: { total: idle, unchanged: idle, idle, drawn: idle },
  };
  expect(readiness(seen, kindNamed("codex"), 90_000).is).toBe(expected);
});

const routes = {
  profiles: new Map(Object.entries({ a: { kind: "pi", model: "pi:a" }, b: { kind: "codex" }, c: { kind: "pi" } })),
  pools: new Map([["all", { pick: "spread", profiles: ["a", "b", "c"] }]]),
  tasks: new Map([["review", ["b", "a"]]]),
};
const layer = fc.tuple(
  maybe(pick("pi", "codex")),
  maybe(pick("own", "task:review")),
  maybe(fc.subarray(["a", "b", "all"])),
);

test("the call's kind and model win, and a model never goes to another kind than its own", async () => {
  await checkProperty(
    fc.property(fc.array(layer, { minLength: 1, maxLength: 4 }), (raw) => {
      const layers = raw.map(([kind, model, profiles], index) => {
        return {
          kind,
          model: model === "own" ? `${kind ?? "any"}:${index}` : model,
          profiles: index ? profiles : undefined,
        };
      });
      const [call] = layers;
      const candidates = candidatesOf(layers, routes, "seed", () => "claude");
      expect(candidates.length).toBeGreaterThan(0);
      expect(new Set(candidates.map(({ profile }) => profile)).size).toBe(candidates.length);
      for (const { kind, model } of candidates) {
        expect(kind).toBe(call.kind ?? kind);
        if (call.model?.endsWith(":0")) expect([model, kind]).toEqual([call.model, candidates[0].kind]);
        if (model) expect(["any", kind]).toContain(model.split(":")[0]);
      }
    }),
    500,
  );
});

test("a spread is stable, even, and undisturbed by a new profile", async () => {
  await checkProperty(
    fc.property(fc.string(), (seed) => {
      expect(spread(["d", "c", "b", "a"], seed).filter((name) => name !== "d")).toEqual(spread(["a", "b", "c"], seed));
    }),
    500,
  );
  const firsts = Array.from({ length: 300 }, (_, seed) => spread(["a", "b", "c"], `task ${seed}`)[0]);
  for (const name of "abc") expect(firsts.filter((first) => first === name).length).toBeGreaterThan(70);
});

test("a made-up name is always free and valid", async () => {
  await checkProperty(
    fc.property(fc.oneof(fc.string({ size: "medium" }), pick("parent")), (stem) => {
      const taken = new Set<string>();
      for (let count = 0; count < 12; count++) taken.add(AgentName.parse(freeName(stem, taken)));
      expect(taken.size).toBe(12);
    }),
    500,
  );
});

test("a worktree is removable only when nothing is wrong, and each flag excuses one thing alone", async () => {
  const list = pick([], [], [], ["x"]);
  const flag = pick(false, false, false, true);
  const facts = fc.record({
    users: list,
    foreign: flag,
    unsaved: list,
    ignored: list,
    conflicted: list,
    nested: list,
    unknown: list,
    operation: pick(null, null, "merge"),
    offBranch: flag,
    locked: flag,
  });
  await checkProperty(
    fc.property(facts, fc.boolean(), fc.boolean(), (known, preserve, discardIgnored) => {
      const wrong = Object.entries(known).filter(([, value]) => (Array.isArray(value) ? value.length : value));
      expect(blockersOf(known, { preserve, discardIgnored })).toHaveLength(
        wrong.filter(([key]) => !{ unsaved: preserve, ignored: discardIgnored }[key]).length,
      );
    }),
    500,
  );
});

test("a wait succeeds only when all that it returns did", async () => {
  const state = pick("working", "blocked", "stalled", "done", "failed", "rejected", "cancelled", "timed_out");
  await checkProperty(
    fc.property(fc.array(fc.record({ state }), { maxLength: 3 }), (runs) => {
      expect(waitStatus(runs) === "done").toBe(runs.every((run) => run.state === "done"));
      expect(waitStatus(runs, { finished: true }) !== undefined).toBe(runs.every(hasEnded));
    }),
    500,
  );
});

test("pages are well formed and join up to the whole", async () => {
  await checkProperty(
    fc.property(fc.string({ unit: pick("a", "😀") }), fc.nat(5), (whole, limit) => {
      const pages = [pageOf(whole, 0, limit)];
      while (pages.at(-1).nextOffset !== null) pages.push(pageOf(whole, pages.at(-1).nextOffset, limit));
      expect(pages.map(({ text }) => text.toWellFormed()).join("")).toBe(whole);
    }),
    500,
  );
});
