import { expect, test } from "vitest";
import { logTextOf, matchScreen, screenLinesOf } from "../../src/binding/screen-match.ts";

const RULE = "─".repeat(40);
const ROLES = { "›": "user", "•": "assistant", $: "tool_result" };
const ANSWER = `## Summary

I looked at \`src/config/parse.ts\` and found **two problems** with the way that the [parser](https://example.com) handles empty files.

1. The first is a race between the reader and the writer.
2. 日本語のテキストも、画面の幅で折り返されますが、空白がないので単語の途中で改行されることがあります。`;
const DRAWN = `• Summary
  I looked at src/config/parse.ts and found two problems with the way
  that the parser handles empty files.
   1. The first is a race between the reader and the writer.
   2. 日本語のテキストも、画面の幅で折り返されますが、空白がないので単
      語の途中で改行されることがあります。`;

/** Each log is a list of messages that begin with the mark of their role. */
function match(screen, logs, { since = 0, isWorking = false } = {}) {
  const texts = logs.map((messages) => {
    const entries = messages.map((message) => ({ role: ROLES[message[0]], text: message.slice(2), at: 100 }));
    return logTextOf({ entries, summary: { ending: entries.at(-1)?.role === "assistant" ? {} : null } });
  });
  return [...matchScreen(screenLinesOf(screen), texts, { since, isWorking }).values()];
}

const LONG = ["› Why does it fail?", `• ${ANSWER}`];
const SHORT = ["› hi", "• Hello!"];

test.each([
  ["rendered and wrapped Markdown whose prompt has scrolled away", DRAWN, [LONG, SHORT], ["conversation", "absent"]],
  ["the same beside a side panel", DRAWN.replace(/^/gm, " ○ Threads   │ "), [LONG], ["conversation"]],
  ["a whole short conversation", "› hi\n• Hello!", [SHORT], ["conversation"]],
  ["short words inside other lines", "› this\n• Hello! How are you?", [SHORT], ["absent"]],
  ["a common end of a longer log", "› continue\n• Done.", [[...LONG, "› continue", "• Done."]], ["unknown"]],
  ["an earlier answer alone", DRAWN, [[...LONG, "› Fix it", "• Both problems are fixed now."]], ["unknown"]],
  [
    "one prompt, and answers in one form",
    `› Review the changes since the release\n• Findings\n${DRAWN}`,
    [["› Review the changes since the release", "• Findings\nThe patch is correct, and all of its tests pass."]],
    ["message"],
  ],
  [
    "a wrapped end that is another log's prompt",
    `${DRAWN}\nIs that all of the problems?\nyes.`,
    [[`• ${ANSWER} Is that all of the problems? yes.`], ["› yes"]],
    ["conversation", "absent"],
  ],
  ["a prompt alone", "› Why does it fail?\nWorking", [LONG.slice(0, 1)], ["message"]],
  ["one prompt and two answers", "› hi\n• Hello!", [SHORT, ["› hi", "• Good day."]], ["conversation", "absent"]],
  ["two logs with the same words", "› hi\n• Hello!", [SHORT, SHORT], ["unknown", "unknown"]],
  ["an earlier conversation left above", `${DRAWN}\n› hi\n• Hello!`, [LONG, SHORT], ["absent", "conversation"]],
  ["an answer pasted into the input box", `Welcome\n${RULE}\n${DRAWN}\n${RULE}\n~/app`, [LONG], ["absent"]],
  [
    "an answer that the person has printed with a shell command",
    `Welcome\n${RULE}\n $ shepherd agent read old\n\n${DRAWN}\n${RULE}\n\n${RULE}\n\n${RULE}\n~/app`,
    [LONG],
    ["absent"],
  ],
  [
    "a conversation above a shell command",
    `${DRAWN}\n${RULE}\n $ ls\n\n src\n${RULE}\n\n${RULE}\n\n${RULE}\n~/app`,
    [LONG],
    ["conversation"],
  ],
  ["an answer that a tool has printed", DRAWN, [LONG, ["› Ask", `$ ${ANSWER}`]], ["unknown", "unknown"]],
  ["a tool's output alone", "  12 passing (40 ms)", [["› Test", "$ 12 passing (40 ms)"]], ["unknown"]],
  ["the footer's folder", "Welcome\n/home/dev/code/importer", [["› ls /home/dev/code/importer"]], ["absent"]],
  ["a blank screen", "\n\n", [LONG], ["unknown"]],
  ["a log in which nothing was said", "Welcome", [[]], ["unknown"]],
])("%s", (_, screen, logs, matches) => {
  expect(match(screen, logs)).toEqual(matches);
});

test("messages from before the process started are no proof", () => {
  expect(match(DRAWN, [LONG], { since: 101 })).toEqual(["unknown"]);
});

test("a finished log is not that of a pane which is working", () => {
  expect(match(DRAWN, [LONG], { isWorking: true })).toEqual(["message"]);
});
