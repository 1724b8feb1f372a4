import { checkProperty } from "@shepherd/simulator/testing";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { slicesOf, VERDICT_REQUEST, verdictOf } from "../src/answers.ts";
import { concurrencyOf, Definition, placedStepsOf } from "../src/definition.ts";
import { collisionFaults, referenceFaults } from "../src/faults.ts";
import { schedule } from "../src/schedule.ts";
import { fill } from "../src/template.ts";

const few = fc.integer({ min: 1, max: 3 });
const step = fc.record({ verdict: fc.constant(true), readOnly: fc.boolean() }, { requiredKeys: [] });
const stage = fc.oneof(
  step,
  fc.record({ parallel: fc.array(step, { minLength: 1, maxLength: 4 }), concurrency: few }),
  fc.record({ each: fc.constantFrom(["a"], ["a", "b", "c"]), concurrency: few, readOnly: fc.boolean() }),
);
const repeat = fc.record({ repeat: fc.array(stage, { minLength: 1, maxLength: 3 }), rounds: few });
const flows = fc.array(fc.oneof(stage, repeat), { minLength: 1, maxLength: 4 }).map((list) => Definition.parse(list));

const hash = (text) => [...text].reduce((sum, char) => (Math.imul(sum, 31) + char.charCodeAt(0)) >>> 0, 7) >>> 3;
const taskOf = (job) => fill(job.template, (name) => job.values.get(name) ?? "");

/** Plays a flow out. `pick` says which open step ends next, and `answer` how. */
function play(definition, { pick = () => 0, answer = () => ({}), steps = [], grants = [], onStart = () => {} } = {}) {
  for (;;) {
    const next = schedule({ definition, task: "T", steps, grants, outputOf: (step) => step.output });
    const open = steps.filter(({ state }) => state === "working");
    if ("end" in next) return { ...next.end, steps, open };
    for (const job of next.start) {
      const record = {
        job,
        key: job.key,
        task: taskOf(job),
        state: "working",
        verdict: null,
        problem: null,
        retry: "no",
      };
      steps.push(record);
      open.push(record);
      onStart(open);
    }
    const ending = open[pick() % open.length];
    Object.assign(
      ending,
      { state: "done", verdict: "clean", output: `<${hash(ending.key + ending.task)}>` },
      answer(ending.job),
    );
  }
}

const byLuck = (salt) => (job) => ({ verdict: ["clean", "clean", "blocker", null][hash(job.key + salt) % 4] });
const picker = (numbers) => {
  let turn = 0;
  return () => numbers[turn++ % numbers.length];
};
const orders = fc.array(fc.nat(5), { minLength: 1 });
const story = ({ state, answer, steps }) => {
  const done = steps.filter((step) => step.state === "done");
  return { state, answer, tasks: done.map(({ key, task }) => `${key} ${task}`).sort() };
};

describe("the scheduler", () => {
  test("runs one stage at a time within its concurrency, each step once, whatever order they end in", async () => {
    const property = fc.property(flows, fc.string(), orders, (definition, salt, order) => {
      const onStart = (open) => {
        expect(new Set(open.map(({ job }) => job.stage)).size).toBe(1);
        expect(open.length).toBeLessThanOrEqual(concurrencyOf(open[0].job.stage));
      };
      const played = play(definition, { answer: byLuck(salt), pick: picker(order), onStart });
      expect(played.open).toEqual([]);
      expect(new Set(played.steps.map(({ key }) => key)).size).toBe(played.steps.length);
      for (const { job } of played.steps) expect(job.round ?? 1).toBeLessThanOrEqual(job.entry.rounds ?? 1);
      expect(story(played)).toEqual(story(play(definition, { answer: byLuck(salt) })));

      const lastReviews = Map.groupBy(
        played.steps.filter(({ job }) => job.isReviewer),
        ({ job }) => job.entry,
      )
        .values()
        .flatMap((steps) => steps.filter(({ job }) => job.round === steps.at(-1).job.round));
      expect(played.state === "done").toBe(lastReviews.every(({ verdict }) => verdict === "clean"));
    });
    await checkProperty(property, 300);
  });

  test("after failures and resumes, ends as it would have and repeats no finished step", async () => {
    const property = fc.property(flows, fc.string(), orders, (definition, salt, order) => {
      const failed = new Set();
      const answer = (job) => {
        if (failed.has(job.key) || hash(salt + job.key + salt) % 3 > 0) return byLuck(salt)(job);
        failed.add(job.key);
        return { state: "failed" };
      };
      let played = play(definition, { answer, pick: picker(order) });
      while (played.state === "failed") {
        expect(played.open).toEqual([]);
        const steps = played.steps.map((step) => (step.state === "failed" ? { ...step, retry: "yes" } : step));
        played = play(definition, { answer, pick: picker(order), steps });
      }
      expect(story(played)).toEqual(story(play(definition, { answer: byLuck(salt) })));
    });
    await checkProperty(property, 300);
  });

  const loop = Definition.parse([
    { label: "write" },
    { repeat: [{ label: "review", verdict: true }, { label: "fix" }] },
    { label: "ship" },
  ]);
  const labels = ({ steps }) => steps.map(({ job }) => job.label).join(" ");

  test("leaves a repeat at its first clean review", () => {
    const played = play(loop, { answer: ({ round }) => ({ verdict: round === 1 ? "blocker" : "clean" }) });
    expect([played.state, labels(played)]).toEqual(["done", "write review fix review ship"]);
  });

  test("stops after three rounds with no unreviewed fix, and a resume allows three more", () => {
    const answer = () => ({ verdict: "blocker" });
    const capped = play(loop, { answer });
    expect([capped.state, labels(capped)]).toEqual(["capped", "write review fix review fix review"]);
    const again = play(loop, { answer, steps: capped.steps, grants: [{ gate: capped.gate }] });
    expect(again).toMatchObject({ state: "capped", reason: "review reports a blocker in round 6, the last" });
  });

  test("a decision in the last round still gets its fix and its review", () => {
    const answer = ({ round }) => ({ verdict: ["blocker", "blocker", "decision", "clean"][round - 1] });
    const asked = play(loop, { answer });
    expect(asked.state).toBe("needs_decision");
    const resumed = play(loop, { answer, steps: asked.steps, grants: [{ gate: asked.gate }] });
    expect([resumed.state, labels(resumed)]).toEqual(["done", "write review fix review fix review fix review ship"]);
  });
});

describe("the checker", () => {
  test("refuses a flow exactly when two of its writers could be at work together", async () => {
    const property = fc.property(flows, (definition) => {
      let couldCollide = false;
      const onStart = ([{ job }]) => {
        const steps = job.stage.parallel ?? job.stage.each?.map(() => job.step) ?? [];
        couldCollide ||= job.stage.concurrency > 1 && steps.filter((step) => !step.readOnly).length > 1;
      };
      // With two rounds and no clean review, every stage runs.
      for (const entry of definition.stages) {
        play(
          { stages: ["repeat" in entry ? { ...entry, rounds: 2 } : entry] },
          { answer: () => ({ verdict: null }), onStart },
        );
      }
      const shared = ({ step }) => ({ readOnly: Boolean(step.readOnly), checkout: "/repo" });
      expect(collisionFaults(definition, shared).length > 0).toBe(couldCollide);
      expect(collisionFaults(definition, (_, index) => ({ readOnly: false, checkout: `/tree/${index}` }))).toEqual([]);
    });
    await checkProperty(property, 300);
  });

  test("outside a repeat, accepts a reference exactly when its output will be there", async () => {
    const stages = fc.array(stage, { minLength: 1, maxLength: 5 });
    const property = fc.property(stages, fc.nat(), fc.nat(), (list, giver, taker) => {
      const definition = Definition.parse(list);
      const steps = placedStepsOf(definition).map(({ step }) => step);
      steps[giver % steps.length].as = "notes";
      steps[taker % steps.length].task = "{outputs.notes}";
      const { task } = play(definition).steps.find(({ job }) => job.template === "{outputs.notes}");
      expect(referenceFaults(definition).length === 0).toBe(task !== "");
    });
    await checkProperty(property, 300);
  });
});

test.each([
  ["{previuos}", "previous"],
  ["{prev}", "previous"],
  ["{tsak}", "task"],
  ["{Task}", "task"],
  ["{dif}", "diff"],
  ["out-{indx}.md", "index"],
  ["{plan}", "outputs.plan"],
  ["{ouputs.plan}", "outputs.plan"],
  ["{outputs}", "outputs.NAME"],
  ["{foo} {test} {text} {stack} {name} /users/{id} { diff } {a: 1} `{tasks}` list={items} $" + "{tasks}", undefined],
])("%s is taken for a try at {%s}", (task, meant) => {
  const faults = referenceFaults(Definition.parse([{ as: "plan" }, { task }]));
  expect(faults.map(({ message }) => /mean \{(.*?)\}/.exec(message)?.[1])).toEqual(meant ? [meant] : []);
});

test("what is substituted stays as it is, whatever it holds", async () => {
  const piece = fc.oneof(fc.string(), fc.constantFrom("{task}", "{previous}", "{outputs.a}", "$&", "$1", "$`"));
  const text = fc.array(piece).map((pieces) => pieces.join(""));
  const property = fc.property(text, text, (task, previous) => {
    const filled = fill("{ task } {x} {task}|{previous}", (name) => ({ task, previous })[name]);
    expect(filled).toBe(`{ task } {x} ${task}|${previous}`);
  });
  await checkProperty(property, 100);
});

test.each([
  ["Fine.\nVERDICT: clean", "clean"],
  ["**Verdict:** Blockers\r\n", "blocker"],
  ["## Final verdict: `decision`", "decision"],
  ["It said\nVERDICT: clean\nbut it was wrong.\nVERDICT: blocker", "blocker"],
  ["> VERDICT: clean", null],
  ["VERDICT: cleanup is needed", null],
  ["Verdict: clean-up is needed", null],
  ["Verdict: clean up the tests first", null],
  ["VERDICT: clean - upgrade later", "clean"],
  ["VERDICT: not clean", null],
  ["It said\nVERDICT: clean\nbut it was wrong.\nVERDICT: not clean", null],
  [VERDICT_REQUEST, null],
])("the verdict of %j is %s", (answer, verdict) => {
  expect(verdictOf(answer)).toBe(verdict);
});

test.each([
  ["Here they are:\n\n- src/a\n- src/b\n\nThat is all.", ["src/a", "src/b"]],
  ["```\r\n1. one\r\n   - its tests\r\n2) two\r\n```", ["one\n   - its tests", "two"]],
  ["src/a\n\n src/b \n", ["src/a", "src/b"]],
  ["", []],
])("the slices of %j are %j", (text, slices) => {
  expect(slicesOf(text)).toEqual(slices);
});
