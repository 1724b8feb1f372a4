import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { previewLog, readWholeLog } from "../src/index.ts";
import { idOf, REPLY, STORES, text, tool, USER, write } from "./dialects/opencode.ts";
import { lineOf, readOnce } from "./support/follow.ts";
import { put, scratch } from "./support/scratch.ts";

const CALLING = { ...REPLY, finish: "tool-calls" };
const read = (output) => ({ ...tool("", "completed", { input: { filePath: "a" }, output }), tool: "read" });
const injected = (words, more = {}) => text(words, { synthetic: true, ...more });

/** Each message is its fields and then its parts. */
const CONVERSATIONS = [
  {
    name: "a file's result leaves out the instructions that OpenCode appends",
    messages: [
      [USER, text("Read it")],
      [CALLING, read("1: <system-reminder>\n\n<system-reminder>\nInstructions from: AGENTS.md\n</system-reminder>")],
      [REPLY, text("Read")],
    ],
    lines: ["user: Read it", "read(a): 1: <system-reminder>", "assistant: Read"],
    turn: "finished",
  },
  {
    name: "an attached file and a subagent's command show as they were typed",
    messages: [
      [USER, text("See @a"), injected("Called the Read tool"), injected("The file"), { type: "file" }],
      [REPLY, text("Seen")],
      [USER, { type: "subtask", command: "review", prompt: "The whole template" }],
      [CALLING, { ...tool("", "completed", { input: { description: "Review" }, output: "Fine" }), tool: "task" }],
      [USER, injected("Summarize the task tool output above")],
      [REPLY, text("It is fine")],
    ],
    lines: ["user: See @a", "assistant: Seen", "user: /review", "task(Review): Fine", "assistant: It is fine"],
    turn: "finished",
  },
  {
    name: "an automatic compaction is a notice inside its turn",
    messages: [
      [USER, text("Go")],
      [CALLING, tool("ls", "completed", { output: "a" })],
      [USER, { type: "compaction", auto: true }],
      [{ ...REPLY, summary: true }, text("A summary")],
      [USER, injected("Continue", { metadata: { compaction_continue: true } })],
      [{ ...REPLY, done: false }, tool("rm a", "running")],
    ],
    lines: ["user: Go", "bash(ls): a", "notice: Conversation compacted"],
    turn: "working",
  },
  {
    name: "an interrupt keeps the text so far, and a stopped command has failed",
    messages: [
      [USER, text("Go")],
      [
        { role: "assistant", error: { name: "MessageAbortedError" } },
        text("Half"),
        tool("sleep 9", "completed", { output: "(no output)", metadata: { exit: null } }),
      ],
    ],
    lines: ["user: Go", "assistant: Half", "bash(sleep 9) failed: (no output)", "notice: Interrupted"],
    turn: "interrupted",
  },
];

/** Collects what is written to it as `opencode export` prints that. */
function exported(messages, info = {}) {
  const document = {
    info: { id: "ses_1", projectID: "p", directory: "/app", title: "A title", ...info },
    messages: [],
  };
  const store = {
    message: (id, data) => document.messages.push({ info: { id, ...data }, parts: [] }),
    part: (_, id, data) => document.messages.at(-1).parts.push({ id, ...data }),
  };
  for (const [index, message] of messages.entries()) write(store, index + 1, ...message);
  return document;
}

const readText = (content) => readWholeLog(put(join(scratch(), "saved.jsonl"), content));

describe.each(CONVERSATIONS)("$name", ({ messages, lines, turn }) => {
  test.each(Object.keys(STORES))("in the %s", async (layout) => {
    const store = STORES[layout](scratch());
    store.session();
    for (const [index, message] of messages.entries()) write(store, index + 1, ...message);
    const log = await readOnce(store.location);
    expect([log.lines, log.summary.turn]).toEqual([lines, turn]);
    expect((await previewLog(store.location)).entries.map(lineOf).at(-1)).toBe(lines.at(-1));
  });

  test("in an export, however it was saved", async () => {
    const [flat, indented] = [0, 2].map((indent) => JSON.stringify(exported(messages), null, indent));
    for (const content of [flat, `\ufeff${indented.replaceAll("\n", "\r\n")}\r\n`]) {
      const { location, entries, summary } = await readText(content);
      expect(location).toMatchObject({ kind: "opencode", sessionId: "ses_1" });
      expect(entries.map(lineOf)).toEqual(lines);
      expect(summary).toMatchObject({ turn, title: "A title" });
      expect(summary.skipped).toEqual({});
    }
  });
});

describe("an export", () => {
  const turns = (count) =>
    Array.from({ length: count }, (_, n) => [
      [USER, text(`Q${n}`)],
      [REPLY, text(`A${n}`)],
    ]).flat();

  test("leaves out what is undone, however long it is", async () => {
    const { entries } = await readText(JSON.stringify(exported(turns(300), { revert: { messageID: idOf(599) } })));
    expect([entries.length, entries.at(-1).text]).toEqual([598, "A298"]);
  });

  test("hides nothing around a damaged or repeated message", async () => {
    const document = exported(turns(1));
    document.messages.splice(1, 0, null, ...Array(600).fill(document.messages[0]));
    const { entries, summary } = await readText(JSON.stringify(document));
    expect([entries.map(lineOf), summary.skipped]).toEqual([["user: Q0", "assistant: A0"], { damaged: 1 }]);
  });

  test("that is cut short is refused", async () => {
    const content = JSON.stringify(exported(turns(2)), null, 2);
    await expect(readText(content.slice(0, -200))).rejects.toMatchObject({ code: "unknown_format" });
  });
});
