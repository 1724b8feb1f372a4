import * as fc from "fast-check";
import { expect, test } from "vitest";
import { CONTEXT_TYPE, withSnapshots } from "../src/context.ts";
import { describeAgents } from "../src/snapshot.ts";
import { wakeMessage } from "../src/wake/message.ts";

const agent = (index, text, agentStatus = "idle") => ({
  id: `a${index}`,
  name: text,
  agent: "codex",
  paneId: `w1:p${index}`,
  agentStatus,
  cwd: text,
  history: { turn: "finished", activity: text, lastUserMessage: { text }, lastAssistantMessage: { text } },
});
const update = (text) => ({ id: "1", subject: "a", label: "Codex", state: "completed", text, facts: {} });

test("every request starts with the one before, and a snapshot is repeated only when it changed", async () => {
  const step = fc.tuple(fc.constantFrom("prompt", "wake", "tool", "retry"), fc.constantFrom(undefined, "A", "B"));
  const property = fc.property(fc.array(step, { maxLength: 30 }), (steps) => {
    const log = [];
    let last = { pins: new Map(), messages: [] };
    for (const [timestamp, [kind, snapshot]] of [["prompt", "A"], ...steps].entries()) {
      if (kind !== "retry") log.push({ role: "assistant", timestamp });
      if (kind === "prompt") log.push({ role: "user", timestamp });
      if (kind === "wake") log.push({ role: "custom", timestamp, ...wakeMessage(`w${timestamp}`, [], []) });
      if (kind === "tool") log.push({ role: "toolResult", timestamp });
      const next = withSnapshots(log, last.pins, snapshot);
      const shown = next.messages.filter((one) => one.customType === CONTEXT_TYPE).map((one) => one.content);

      expect(next.messages.slice(0, last.messages.length)).toEqual(last.messages);
      expect(shown.filter((text, index) => text === shown[index - 1])).toEqual([]);
      if (snapshot && (kind === "prompt" || kind === "wake")) expect(shown.at(-1)).toBe(snapshot);
      last = next;
    }
  });
  await fc.assert(property, { seed: 1 });
});

test("an unchanged snapshot is given again once a compaction has taken it away", () => {
  const { pins } = withSnapshots([{ role: "user", timestamp: 1 }], new Map(), "A");
  const { messages } = withSnapshots([{ role: "compactionSummary" }, { role: "user", timestamp: 2 }], pins, "A");
  expect(messages.at(-1).content).toBe("A");
});

test("the snapshot is bounded, puts blocked agents first and says how many it left out", () => {
  const agents = Array.from({ length: 1000 }, (_, index) => agent(index, "<".repeat(5000)));
  const text = describeAgents([...agents, agent(5000, "May I?", "blocked")]);
  expect(text.length).toBeLessThan(7000);
  expect(text.split("\n").find((line) => line.startsWith("{"))).toContain("May I?");
  expect(text).toMatch(/\d+ more are left out/);
});

test.each([
  ["snapshot", (text) => describeAgents([agent(1, text)])],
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
  await fc.assert(property, { seed: 2 });
});

test("a large backlog is cut evenly, says so, and keeps short answers whole", () => {
  const { content } = wakeMessage("w", [update("short"), ...Array(99).fill(update("x".repeat(2000)))], []);
  expect(content.length).toBeLessThan(45_000);
  expect(content).toContain('"text":"short"}');
  expect(content.match(/"cut":"to 323 of 2000 characters"/g)).toHaveLength(99);
});
