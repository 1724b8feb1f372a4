import { expect, test } from "vitest";
import { lettersOf, showsOutcome } from "../src/tool-outputs.ts";

const text = 'Two faults:\n1. The "retry" in C:\\new never ends.';
const agent = { id: "ag_1", name: "reviewer", paneId: "w1:p2", agent: "codex" };
const outcome = { id: 1798885210574, outcome: "completed", at: new Date(5000).toISOString(), text, agent };

test.each([
  [
    true,
    "shepherd agent wait $who",
    `completed · reviewer · id ${outcome.id}\n  ${text.replace(" never", "\n  never")}`,
  ],
  [true, "shepherd inbox --json", JSON.stringify({ outcomes: [outcome] })],
  [true, "shepherd agent wait w1:p2 --json | jq -r .outcomes[0].text", text],
  [false, "shepherd agent get reviewer --json | jq .agent.lastOutcome.id", String(outcome.id)],
  [false, "shepherd agent wait reviewer > answer.txt &", ""],
  [false, "shepherd agent wait tester", `completed · tester · id 1798885210575\n  ${text}`],
  [false, 'herdr agent prompt reviewer "Go" && shepherd agent wait tester', `completed · tester\n  ${text}`],
])("the model has read the outcome: %s after %s", (expected, call, output) => {
  expect(showsOutcome({ call, letters: lettersOf(output), at: 6000 }, outcome)).toBe(expected);
});

test("the same words from an earlier wait are not this outcome", () => {
  expect(showsOutcome({ call: "shepherd agent wait reviewer", letters: lettersOf(text), at: 4000 }, outcome)).toBe(
    false,
  );
});
