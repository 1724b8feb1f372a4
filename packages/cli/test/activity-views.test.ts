import { widthOf } from "@shepherd/base/width";
import { expect, test } from "vitest";
import { agentList } from "../src/view/agent-list.ts";
import { renderDigest } from "../src/view/digest.ts";
import { renderFiles } from "../src/view/files.ts";
import { sampleAgent, screenOf } from "./samples.ts";

const AT = "2026-06-01T11:50:00.000Z";
const HOSTILE = "one\n\x1b[2Jtwo 日本語 ".repeat(30);
const plan = [
  { text: "Read", status: "completed" },
  { text: "Write", status: "in_progress" },
];
const turn = (prompt, text, outcome = "completed") => ({ prompt, text, outcome, at: AT, ref: "a1:7" });
const file = (path, conflict = false) => ({
  ...{ path, added: 3, removed: 1, at: AT, ref: "a1:7", conflict },
  ...{ conversationIds: ["a1"], agents: [sampleAgent()] },
});
const digestOf = (...entries) => ({
  since: "2026-06-01T04:00:00.000Z",
  agents: entries.map((entry) => ({
    agent: sampleAgent(),
    turns: [],
    earlierTurns: 0,
    files: [],
    usage: null,
    ...entry,
  })),
});

test("a list shows a plan only in the middle of a turn", () => {
  const listed = (state, history) => agentList([sampleAgent({ state }, history)], {}, screenOf(100)).join("\n");
  expect(listed("working", { plan, turn: "working" })).toContain("1/2 Write");
  expect(listed("idle", { plan })).toBe(listed("idle", {}));
});

test("a conflict hides neither a limit nor the plan, and a digest has the warnings too", () => {
  const screen = screenOf(80);
  const conflicts = Array.from({ length: 20 }, (_, n) => ({ path: `/src/api/${n}.ts`, agents: [{ name: "bob" }] }));
  const limits = [{ name: "5h", usedPercent: 95, resetsAt: new Date(screen.now + 116 * 60_000).toISOString() }];
  const usage = { contextTokens: 91, contextWindow: 100 };
  const agent = sampleAgent({ state: "working" }, { plan, turn: "working", conflicts, limits, usage });
  const warnings = [
    "! conflict: 0.ts is also edited by bob (+19 files or more)",
    "! context 91% full · ! 5h limit 95% used, resets in 1h 56m",
  ];
  const lastTwo = (lines) => lines.slice(-2).map((line) => line.trim());
  expect(lastTwo(agentList([agent], {}, screen))).toEqual([warnings[0], `${warnings[1]} · 1/2 Write`]);
  expect(lastTwo(renderDigest(digestOf({ agent }), screen))).toEqual(warnings);
});

test("a digest names who waits, and says what it leaves out and what it cannot price", () => {
  const asking = {
    agent: sampleAgent({ name: "asker", state: "blocked" }, { plan }),
    turns: [turn("One", "First"), turn("Two", "Second"), turn("Ship it", "Bash: git push", "blocked")],
    files: [file("/src/api/a.ts")],
    usage: { costUsd: 1.5, costSource: "estimate" },
  };
  const unpriced = { turns: [turn("Review", null, "interrupted")], usage: { costUsd: null, costSource: null } };
  expect(renderDigest(digestOf(asking, unpriced), screenOf(80), 2)).toEqual([
    "In the last 8h: 2 agents, 4 turns, 1 file, at least ~$1.50.",
    "Waiting for you: asker.",
    "",
    "asker · ▲ blocked · w1:p1 · ~$1.50 · 1/2 Write",
    "      1 earlier turn",
    "  10m › Two  ✓ Second",
    "  10m › Ship it",
    "      ? Bash: git push",
    "      1 file, +3 -1:  a.ts",
    "",
    "reviewer · ○ idle · w1:p1",
    "  10m › Review",
    "      ! interrupted",
    "",
    "Raise --turns to see earlier ones.",
  ]);
});

test.each([40, 80, 160])("at %i columns, no text widens a line, adds one or reaches the terminal", (width) => {
  const files = [file(`/src/${HOSTILE}.ts`, true), file("/src/b.ts")];
  const lines = [
    ...renderFiles({ files, more: false, indexing: false }, screenOf(width)),
    ...renderDigest(digestOf({ files, turns: [turn(HOSTILE, HOSTILE), turn(HOSTILE, HOSTILE)] }), screenOf(width)),
  ];
  expect(lines.filter((line) => widthOf(line) > width || line.includes("\n") || line.includes("\x1b"))).toEqual([]);
  expect(lines.filter((line) => line.includes("shell"))).toHaveLength(1);
});
