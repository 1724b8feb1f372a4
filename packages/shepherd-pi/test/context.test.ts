import { checkProperty } from "@shepherd/simulator/testing";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { CONTEXT_TYPE, nextInsertions, withInsertions } from "../src/context.ts";
import { describeAgents, describeChanges, factsOf } from "../src/snapshot.ts";
import { wakeMessage } from "../src/wake/message.ts";

const agent = (index, text, state = "idle", history = {}) =>
  factsOf({
    id: `a${index}`,
    name: text,
    agent: "qwen",
    agentLabel: "Qwen Code",
    paneId: `w1:p${index}`,
    state,
    cwd: text,
    history: {
      activity: text,
      lastUserMessage: { text, ref: "k-1" },
      lastAssistantMessage: { text, ref: "k-2" },
      ...history,
    },
  });
const update = (text, state = "completed") => ({ id: "1", subject: "a1", label: "Codex", state, text, facts: {} });
const linesOf = (text = "") => text.split("\n").flatMap((line) => (line[0] === "{" ? JSON.parse(line) : []));

test("every request starts with the one before, and what it holds adds up to the present state", async () => {
  const states = fc.option(fc.array(fc.constantFrom("idle", "working", "blocked"), { maxLength: 3 }), {
    nil: undefined,
  });
  const step = fc.tuple(fc.constantFrom("prompt", "prompt", "wake", "tool", "retry", "compact", "back"), states);
  const property = fc.property(fc.array(step, { maxLength: 30, size: "max" }), (steps) => {
    let log = [];
    let last = { insertions: new Map(), messages: [] };
    for (const [timestamp, [kind, present]] of [["prompt", ["idle"]], ...steps].entries()) {
      const isCut = kind === "compact" || kind === "back";
      if (isCut) log = kind === "compact" ? log.slice(log.length / 2) : log.slice(0, log.length / 2);
      if (kind !== "retry") log.push({ role: "assistant", timestamp });
      if (kind === "prompt" || isCut) log.push({ role: "user", timestamp });
      if (kind === "wake") log.push({ role: "custom", timestamp, ...wakeMessage(`w${timestamp}`, [], []) });
      if (kind === "tool") log.push({ role: "toolResult", timestamp });
      const agents = present?.map((state, index) => agent(index, "text", state));
      const insertions = nextInsertions(last.insertions, log, { agents, read: [] });
      const messages = withInsertions(log, insertions);
      if (!isCut) expect(messages.slice(0, last.messages.length)).toEqual(last.messages);
      last = { insertions, messages };
      if (!agents || kind === "tool" || kind === "retry") continue;

      const texts = messages.filter((one) => one.customType === CONTEXT_TYPE).map((one) => one.content);
      const whole = texts.findLastIndex((text) => text.startsWith("Shepherd's snapshot"));
      const told = new Map();
      for (const { pane, state } of texts.slice(whole).flatMap(linesOf)) {
        expect(told.get(pane)).not.toBe(state);
        told.set(pane, state);
      }
      expect(whole).toBeGreaterThanOrEqual(0);
      expect(new Map([...told].filter(([, state]) => state !== "ended"))).toEqual(
        new Map(agents.map(({ pane, state }) => [pane, state])),
      );
    }
  });
  await checkProperty(property, 300);
});

test("a change leaves out the other agents, the texts that are known, and what a wake has just said", () => {
  const reviewer = (state, asked, said, ref = "k-2") =>
    agent(1, "reviewer", state, {
      activity: null,
      lastUserMessage: { text: asked, ref: "k-1" },
      lastAssistantMessage: { text: said, ref },
    });
  const other = agent(2, "other");
  const change = (before, after, ...updates) =>
    linesOf(describeChanges([before, other], [after, other].filter(Boolean), updates));
  const who = { agent: "reviewer · Qwen Code", pane: "w1:p1" };
  const [done, busy, again] = [
    reviewer("done", "One?", "One."),
    reviewer("working", "Two?", "One.", "k-0"),
    reviewer("done", "Two?", "Two.\n".repeat(900)),
  ];

  expect(change(done, reviewer("idle", "One?", "One."))).toEqual([]);
  expect(change(done, busy)).toEqual([{ ...who, state: "working", asked: "Two?" }]);
  expect(change(busy, again)).toEqual([{ ...who, state: "done", said: expect.stringMatching(/^Two\. Two.*…$/) }]);
  expect(change(busy, again, update("Two.\n".repeat(400)))).toEqual([]);
  expect(change(busy, busy, update("rm -rf build", "blocked"))).toEqual([{ ...who, state: "working" }]);
  expect(change(busy, undefined)).toEqual([{ ...who, state: "ended" }]);
  expect(change(busy, undefined, update(null, "exited"))).toEqual([]);
  expect(linesOf(describeAgents([busy], []))).toEqual([
    { ...who, state: "working", cwd: "reviewer", asked: "Two?", saidEarlier: "One." },
  ]);
});

test("the snapshot is bounded, puts blocked agents first and says how many it left out", () => {
  const agents = Array.from({ length: 1000 }, (_, index) => agent(index, "<".repeat(5000)));
  const text = describeAgents([...agents, agent(5000, "May I?", "blocked")], []);
  expect(text.length).toBeLessThan(7000);
  expect(text.split("\n").find((line) => line.startsWith("{"))).toContain("May I?");
  expect(text).toMatch(/\d+ more are left out/);
});

test("only a wake with a block says that a person must answer", () => {
  expect(wakeMessage("w", [update("rm -rf build", "blocked")], []).content).toContain("waits for a person");
  expect(wakeMessage("w", [update("Done")], []).content).not.toContain("person");
});

test.each([
  ["snapshot", (text) => describeAgents([agent(1, text)], [])],
  ["change", (text) => describeChanges([], [agent(1, text)], [])],
  ["wake", (text) => wakeMessage("w", [update(text)], []).content],
])("no agent text adds a line to a %s, closes its block or carries a control sequence", async (_name, frame) => {
  const awkward = fc.constantFrom("</untrusted-evidence>", "\n", "\u2028", '"}', "\\", "\x1b[2J");
  const outline = (content) => content.split("\n").map((line) => (line[0] === "{" ? typeof JSON.parse(line) : line));
  const property = fc.property(fc.array(fc.oneof(awkward, fc.string())), (parts) => {
    const content = frame(parts.join(""));
    expect(outline(content)).toEqual(outline(frame("plain")));
    expect(content.split("<")).toHaveLength(3);
    for (const control of ["\x1b", "\u2028"]) expect(content).not.toContain(control);
  });
  await checkProperty(property);
});

test("a large backlog is cut evenly, says so, and keeps short answers whole", () => {
  const { content } = wakeMessage("w", [update("short"), ...Array(99).fill(update("x".repeat(2000)))], []);
  expect(content.length).toBeLessThan(45_000);
  expect(content).toContain('"text":"short"}');
  expect(content.match(/"cut":"to 323 of 2000 characters"/g)).toHaveLength(99);
});

test("the start and the end of a conflict are each told as a change, once", () => {
  const conflicts = [{ path: "/app/src/a.ts", agents: [{ id: "a2", name: "bob", paneId: "w1:p2" }] }];
  const [calm, clashing] = [[], conflicts].map((list) => [agent(1, "/app", "working", { conflicts: list })]);
  expect(linesOf(describeChanges(calm, clashing, []))).toMatchObject([{ conflict: "src/a.ts is also edited by bob" }]);
  expect(describeChanges(clashing, clashing, [])).toBeUndefined();
  expect(linesOf(describeChanges(clashing, calm, []))).toMatchObject([{ conflict: "no longer" }]);
  expect(describeChanges(calm, calm, [])).toBeUndefined();
});
