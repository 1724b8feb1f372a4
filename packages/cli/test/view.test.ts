import { stripVTControlCharacters } from "node:util";
import { fit, truncate, wrap } from "@shepherd/base/width";
import { checkProperty } from "@shepherd/simulator/testing";
import * as fc from "fast-check";
import stringWidth from "string-width";
import { describe, expect, test } from "vitest";
import { agentDetail } from "../src/view/agent-detail.ts";
import { agentList } from "../src/view/agent-list.ts";
import { agentPage } from "../src/view/conversation.ts";
import { hitLines } from "../src/view/hits.ts";
import { outcomeLines } from "../src/view/outcomes.ts";
import { sampleAgent, sampleMessage, screenOf } from "./samples.ts";

const PIECES = [
  ...["a", "word", " ", "path/to/file.ts", "é", "e\u0301", "Ж", "—", "…", "→", "│"],
  ...["認証", "テスト", "が", "か\u3099", "。", "「", "ｶ", "Ａ", "한", "𠮷"],
  ...["✅", "⚠️", "⚠", "🙂", "👍🏽", "👨‍👩‍👧", "🇯🇵", "1️⃣", "🏳️‍🌈"],
];
const HOSTILE = ["\x1b[2J", "\x1b]0;title\x07", "\x1b", "\x9b31m", "\r", "\n", "\t", "\0", "\u202e", "\ud83d"];
const textOf = (pieces: string[]) =>
  fc.array(fc.constantFrom(...pieces), { maxLength: 120, size: "max" }).map((parts) => parts.join(""));

describe("text in cells", () => {
  test("widths agree with string-width", async () => {
    await checkProperty(
      fc.property(textOf(PIECES), (text) => {
        expect(fit(text, Number.POSITIVE_INFINITY).width).toBe(stringWidth(text));
      }),
      300,
    );
  });

  test("a cut falls between characters as people see them, and only when needed", async () => {
    const segmenter = new Intl.Segmenter();
    await checkProperty(
      fc.property(textOf(PIECES), fc.integer({ min: 1, max: 90 }), (text, limit) => {
        const cut = truncate(text, limit);
        expect(cut.width).toBe(stringWidth(cut.text));
        expect(cut.width).toBeLessThanOrEqual(limit);
        if (stringWidth(text) <= limit) expect(cut.text).toBe(text);
        else expect([...segmenter.segment(text)].map(({ index }) => index)).toContain(cut.text.length - 1);
      }),
      300,
    );
  });

  test("wrapping loses nothing but spaces", async () => {
    await checkProperty(
      fc.property(textOf(PIECES), fc.integer({ min: 4, max: 90 }), (text, width) => {
        const lines = wrap(text, width);
        expect(Math.max(...lines.map((line) => stringWidth(line)))).toBeLessThanOrEqual(width);
        expect(lines.join("").replaceAll(" ", "")).toBe(text.replaceAll(" ", ""));
      }),
      300,
    );
  });

  test("lines break at words, hang under a list marker, and do not begin with Japanese punctuation", () => {
    expect(wrap("  - one two three four", 14)).toEqual(["  - one two", "    three four"]);
    expect(wrap("直しました。次です", 10)).toEqual(["直しまし", "た。次です"]);
  });
});

describe("every view", () => {
  test("fits the terminal and shows no control sequence, whatever its fields hold", async () => {
    const hostile = textOf([...PIECES, ...HOSTILE]);
    await checkProperty(
      fc.property(hostile, hostile, fc.integer({ min: 20, max: 220 }), (text, label, width) => {
        const said = sampleMessage("assistant", text);
        const tool = sampleMessage("tool_result", text, { toolName: label, input: label });
        const agent = sampleAgent(
          {
            name: label,
            tabLabel: text,
            branch: label,
            agent: label,
            cwd: text,
            herdrSessionName: label,
            state: "blocked",
          },
          { lastUserMessage: said, lastAssistantMessage: said, lastToolResult: tool, title: text, activity: label },
        );
        const page = { agent: { ...agent, messages: [said, tool] }, more: { before: true, after: false } };
        const outcome = {
          id: 1,
          outcome: "failed",
          at: said.timestamp,
          confirmed: true,
          text,
          ref: null,
          agent,
        } as const;
        const draw = (color: boolean) => {
          const screen = screenOf(width, color);
          return [
            ...agentList([agent, sampleAgent()], {}, screen),
            ...agentDetail(agent, screen),
            ...agentPage(page, {}, screen),
            ...outcomeLines(outcome, screen),
            ...hitLines({ ...said, agent, snippet: text, highlights: [] }, screen),
          ];
        };
        const plain = draw(false).map((line) => line.trimEnd());
        for (const line of plain) {
          expect(line).not.toMatch(/[\p{Cc}\p{Cs}\u202e]/u);
          // A path is left whole for the terminal to fold.
          if (!/^ {2}(log|folder) {3}/.test(line)) expect(stringWidth(line)).toBeLessThanOrEqual(width);
        }
        expect(draw(true).map((line) => stripVTControlCharacters(line).trimEnd())).toEqual(plain);
      }),
      100,
    );
  });
});

describe("the list", () => {
  const agents = [
    sampleAgent({ name: "翻訳" }),
    sampleAgent(
      { name: null, title: "Tidy the build", branch: "tidy", agent: "claude", paneId: "w1:p2", state: "blocked" },
      { lastUserMessage: sampleMessage("user", "Clean up", { ref: "a1:10" }), activity: "rm -rf build" },
    ),
    sampleAgent(
      { name: "new", agent: "gemini", paneId: "w1:p3" },
      {
        lastUserMessage: null,
        lastAssistantMessage: null,
        messageCount: 0,
        binding: { by: "none", code: "ambiguous", reason: "two logs fit", fix: null },
      },
    ),
  ];

  test("puts excerpts under their row on a narrow terminal, in the order they were said", () => {
    expect(agentList(agents, {}, screenOf(80))).toEqual([
      "name            agent   status     pane   tab/branch  age  folder",
      "翻訳            codex   ○ idle     w1:p1              2m   /src/api",
      "  › Review the diff",
      "  ‹ Two races remain.",
      "Tidy the build  claude  ▲ blocked  w1:p2  tidy        2m   /src/api",
      "  ‹ Two races remain.",
      "  › Clean up",
      "  ? rm -rf build",
      "new             gemini  ○ idle     w1:p3              2m   /src/api",
      "  no history: two logs fit",
    ]);
  });

  test("says only once that there is no history yet", () => {
    const binding = {
      by: "none" as const,
      code: "no_log_yet" as const,
      fix: null,
      reason: "No history yet: it has had no prompt.",
    };
    const fresh = { ...agents[2], history: { ...agents[2].history, binding } };
    expect(agentList([fresh], {}, screenOf(80)).at(-1)).toBe("  no history yet: it has had no prompt.");
  });

  test("gives each agent one row on a wide one", () => {
    expect(agentList(agents, {}, screenOf(200))).toEqual([
      "name            agent   status     pane   tab/branch  age  folder    last user        last assistant",
      "翻訳            codex   ○ idle     w1:p1              2m   /src/api  Review the diff  Two races remain.",
      "Tidy the build  claude  ▲ blocked  w1:p2  tidy        2m   /src/api  Clean up         ? rm -rf build",
      "new             gemini  ○ idle     w1:p3              2m   /src/api                   no history: two logs fit",
    ]);
  });

  test("keeps the title, the tab, the folder's name and an approval's file at every width", () => {
    const agent = sampleAgent(
      {
        ...{ name: null, title: "Round the tax in the checkout as the accountants ask", tabLabel: "taxes" },
        ...{ agent: "opencode", state: "blocked", cwd: "/srv/checkouts/a-long-name-for-a-company/services/billing" },
      },
      {
        activity: "Edit: /srv/checkouts/a-long-name-for-a-company/packages/shared/src/money/rounding.ts",
        lastUserMessage: sampleMessage("user", "Please do it. ".repeat(30)),
        usage: { contextTokens: 50_000, contextWindow: 200_000 },
      },
    );
    for (let width = 44; width <= 220; width++) {
      const shown = agentList([agent, sampleAgent()], {}, screenOf(width)).join("\n");
      expect(shown, `at ${width}`).toMatch(/Round the tax.*taxes.*\/billing.*\? Edit: .*\/rounding\.ts/s);
    }
  });

  test("shows what Markdown says, and a command as it was written", () => {
    const answer = "## Done\n\n- **Fixed** `a*b*c` in [tax.ts](/src/tax.ts:3)\n- Kept __init__ and src/**/*.ts";
    const agent = sampleAgent(
      { state: "blocked" },
      { lastAssistantMessage: sampleMessage("assistant", answer), activity: "Bash: echo `date` **x**" },
    );
    expect(agentList([agent], {}, screenOf(100)).slice(-2)).toEqual([
      "  ‹ Done • Fixed a*b*c in tax.ts • Kept __init__ and src/**/*.ts",
      "  ? Bash: echo `date` **x**",
    ]);
  });

  test("shows how far indexing has got", () => {
    const catchingUp = sampleAgent({}, { indexing: { done: 42, total: 100 } });
    expect(agentList([catchingUp], {}, screenOf(80)).at(-1)).toBe("  indexing, 42%");
  });
});

test("an agent's log has its path on one line, however narrow the terminal", () => {
  const source = `/logs/${"a folder/".repeat(12)}one.jsonl`;
  expect(agentDetail(sampleAgent({}, { source }), screenOf(50))).toContain(`  log       ${source}`);
});

test("a match stays marked across a line break", () => {
  const hit = { ...sampleMessage("user", ""), agent: sampleAgent(), snippet: "there is one more race condition here" };
  const [, ...lines] = hitLines({ ...hit, highlights: [[18, 32]] }, screenOf(26, true));
  expect(lines).toEqual([
    "  there is one more \x1b[1m\x1b[33mrace\x1b[39m\x1b[22m",
    "  \x1b[1m\x1b[33mcondition\x1b[39m\x1b[22m here",
  ]);
});
