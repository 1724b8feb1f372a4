import { stripVTControlCharacters } from "node:util";
import { initTheme } from "@mariozechner/pi-coding-agent";
import { visibleWidth } from "@mariozechner/pi-tui";
import { expect, test } from "vitest";
import { agentLabel } from "../src/label.ts";
import { renderCard } from "../src/wake/card.ts";

initTheme("dark");
const theme = { fg: (_color, text) => text, bg: (_color, text) => text, bold: (text) => text };
const reviewer = { subject: "a", label: agentLabel("reviewer", "Codex") };
const entries = [
  { ...reviewer, state: "blocked", text: "May I?" },
  { ...reviewer, state: "completed", text: "二つの問題\x1b]0;title\x07があります" },
  { subject: "b", label: agentLabel(null, "OpenCode"), state: "failed", text: "Overloaded" },
  { subject: "c", label: agentLabel(null, "Pi"), state: "stalled", text: null },
  { subject: "d", label: agentLabel(null, "Amp"), state: "completed", text: "Last words" },
];
const draw = (expanded, width) => renderCard({ details: { version: 1, entries } }, { expanded }, theme).render(width);
const rows = (lines) => lines.map((line) => stripVTControlCharacters(line).trim()).filter(Boolean);

test("collapsed, it shows the latest state of three agents, those in trouble first", () => {
  expect(rows(draw(false, 80))).toEqual([
    "◆ Shepherd · 5 agent updates",
    "✗ OpenCode  failed",
    "Overloaded",
    "! Pi  stalled",
    "✓ reviewer · Codex  completed",
    expect.stringMatching(/^and 1 more · .*to expand$/),
  ]);
});

test("collapsed, it shows as much of a question as fits on a line", () => {
  const blocked = { ...reviewer, state: "blocked", text: "Bash: rm -rf\nbuild dist coverage node_modules" };
  const lines = renderCard({ details: { version: 1, entries: [blocked] } }, { expanded: false }, theme).render(36);
  expect(rows(lines).slice(1, 3)).toEqual(["! reviewer · Codex  blocked", "Bash: rm -rf build dist coverag…"]);
});

test("expanded, it shows every update with its text, and no control sequence of an agent", () => {
  const lines = draw(true, 80);
  expect(rows(lines)).toEqual(
    expect.arrayContaining(["May I?", "二つの問題があります", "✓ Amp  completed", "Last words"]),
  );
  expect(lines.join()).not.toContain("\x07");
});

test("no line is wider than the terminal", () => {
  for (const width of [2, 5, 7, 20]) {
    const widest = Math.max(...[...draw(true, width), ...draw(false, width)].map(visibleWidth));
    expect(widest).toBeLessThanOrEqual(width);
  }
});
