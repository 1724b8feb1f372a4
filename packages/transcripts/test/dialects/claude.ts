import { ticker } from "../support/follow.ts";

const SESSION = "11111111-1111-4111-8111-111111111111";
const id = (number) => `00000000-0000-4000-8000-${String(number).padStart(12, "0")}`;

/** Chains records: each follows the one before, unless `after` names the `label` of another. */
function log(...records) {
  const now = ticker();
  const labels = {};
  let last = null;
  return records.map(({ label, after, loose, ...record }, index) => {
    if (loose) return { ...record, sessionId: SESSION };
    const parent = after === undefined ? last : (labels[after] ?? null);
    last = id(index);
    labels[label] = last;
    const link =
      record.subtype === "compact_boundary" ? { parentUuid: null, logicalParentUuid: parent } : { parentUuid: parent };
    return {
      ...link,
      isSidechain: false,
      ...record,
      uuid: last,
      timestamp: now(),
      sessionId: SESSION,
      version: "2.1.0",
    };
  });
}

const user = (content, more = {}) => ({ type: "user", message: { role: "user", content }, ...more });
const typed = (text, more = {}) => user(text, { origin: { kind: "human" }, promptSource: "typed", ...more });
const usage = { input_tokens: 10, cache_read_input_tokens: 100, cache_creation_input_tokens: 20, output_tokens: 5 };
const block = (reply, content, stop, more = {}) => ({
  type: "assistant",
  message: { id: reply, role: "assistant", model: "opus", content: [content], stop_reason: stop, usage },
  ...more,
});
const answer = (text, more = {}) => block(`m-${text}`, { type: "text", text }, "end_turn", more);
const call = (reply, callId, name, input, more = {}) =>
  block(reply, { type: "tool_use", id: callId, name, input }, "tool_use", more);
const result = (callId, content, isError = undefined, more = {}) =>
  user([{ type: "tool_result", tool_use_id: callId, content, is_error: isError }], more);
const attached = (attachment, more = {}) => ({ attachment, type: "attachment", ...more });
const system = (subtype, more = {}) => ({ type: "system", subtype, ...more });
const loose = (type, more) => ({ type, ...more, loose: true });

export const CLAUDE = [
  {
    name: "parallel tools, steering and a title",
    records: log(
      loose("ai-title", { aiTitle: "Automatic" }),
      typed('See\n<pasted_content id="a1">\nthe trace\n</pasted_content id="a1">'),
      attached({ type: "environment" }),
      loose("api-request-blob", { message: { role: "user", content: "repeated" } }),
      block("m1", { type: "text", text: "Looking." }, "tool_use"),
      call("m1", "t1", "Read", { file_path: "a.txt" }, { label: "first" }),
      call("m1", "t2", "Bash", { command: "make" }, { label: "second" }),
      result("t2", "<tool_use_error>No rule</tool_use_error>", true, { after: "second", label: "early" }),
      result("t1", [{ type: "image" }], undefined, { after: "first" }),
      attached({ type: "queued_command", prompt: "Docs too", commandMode: "prompt" }, { after: "early" }),
      block("m2", { type: "thinking", thinking: "private" }, "end_turn"),
      block("m2", { type: "text", text: "One." }, "end_turn"),
      block("m2", { type: "text", text: "Two." }, "end_turn"),
      system("turn_duration"),
      loose("custom-title", { customTitle: "Chosen" }),
      loose("ai-title", { aiTitle: "Automatic" }),
      loose("cost-state", { totalCostUSD: 0.25 }),
      loose("novelty", {}),
    ),
    lines: [
      "user: See\nthe trace",
      "assistant: Looking.",
      "Bash(make) failed: No rule",
      "Read(a.txt): [image]",
      "user: Docs too",
      "assistant: One.",
      "assistant: Two.",
    ],
    endings: ["completed: Two."],
    summary: {
      sessionId: SESSION,
      title: "Chosen",
      model: "opus",
      turn: "finished",
      ending: { serial: 1 },
      usage: { inputTokens: 20, cacheReadTokens: 200, totalTokens: 270, contextTokens: 135, costUsd: 0.25 },
      skipped: { "unknown:novelty": 1 },
    },
  },
  {
    name: "a rewind, a return to the old branch and a compaction",
    records: log(
      typed("Pick"),
      answer("SQLite", { label: "fork" }),
      typed("Switch"),
      answer("Mongo", { label: "old" }),
      typed("Keep it", { after: "fork" }),
      answer("Kept"),
      system("compact_boundary", { after: "old" }),
      user("summary", { isCompactSummary: true }),
      user("<command-name>/compact</command-name>\n<command-args></command-args>"),
      typed("<div> is a tag"),
      block("m9", { type: "thinking", thinking: "private" }, "end_turn"),
    ),
    lines: [
      "user: Pick",
      "assistant: SQLite",
      "user: Switch",
      "assistant: Mongo",
      "notice: Conversation compacted",
      "notice: /compact",
      "user: <div> is a tag",
    ],
    endings: ["completed: SQLite", "completed: Mongo", "completed: Kept"],
    summary: { turn: "working", ending: null },
  },
  {
    name: "a rewind to before the first prompt",
    records: log(typed("Wrong"), answer("No"), typed("Right", { after: "nothing" }), answer("Yes")),
    lines: ["user: Right", "assistant: Yes"],
    endings: ["completed: No", "completed: Yes"],
  },
  {
    name: "a fork, a Stop hook, commands and a background task",
    records: log(
      typed("Earlier"),
      answer("Copied", { requestSessionId: id(99) }),
      typed("Finish"),
      answer("Nearly"),
      user("Stop hook feedback:\nnot yet", { isMeta: true }),
      answer("Done"),
      user("<bash-input>ls</bash-input>"),
      user("<bash-stdout>a.txt</bash-stdout><bash-stderr></bash-stderr>"),
      user("<task-notification><summary>Build over</summary></task-notification>", {
        origin: { kind: "task-notification" },
      }),
      { ...answer("From a subagent"), isSidechain: true },
      answer("It built"),
      system("local_command", { content: "<command-name>/model</command-name>" }),
    ),
    lines: [
      "user: Earlier",
      "assistant: Copied",
      "user: Finish",
      "assistant: Nearly",
      "assistant: Done",
      "notice: ! ls",
      "notice: a.txt",
      "notice: Build over",
      "assistant: It built",
      "notice: /model",
    ],
    endings: ["completed inherited: Copied", "completed: Done", "completed: It built"],
    summary: { turn: "finished" },
  },
  {
    name: "an interrupt, an error and a question",
    records: log(
      typed("Essay"),
      block("m1", { type: "text", text: "It begins" }, null, { isAbortedMidStream: true }),
      user([{ type: "text", text: "[Request interrupted by user]" }]),
      typed("Again"),
      { ...answer("API Error: 400"), isApiErrorMessage: true },
      typed("Licence"),
      call("m2", "t1", "AskUserQuestion", {
        questions: [{ question: "Which?", options: [{ label: "MIT" }, { label: "ISC" }] }],
      }),
    ),
    lines: [
      "user: Essay",
      "assistant: It begins",
      "notice: Interrupted",
      "user: Again",
      "notice: API Error: 400",
      "user: Licence",
    ],
    endings: ["interrupted: It begins", "failed: API Error: 400"],
    summary: { turn: "waiting", activity: "Which? (MIT / ISC)" },
  },
  {
    name: "release 2.0, with reminders and the marker inside a result",
    records: log(
      loose("summary", { summary: "Old title" }),
      user("Read it"),
      call("m1", "t1", "Read", { file_path: "a.txt" }),
      result("t1", "1→text\n\n<system-reminder>\ninjected\n</system-reminder>\n"),
      call("m2", "t2", "Bash", { command: "sleep 9" }),
      result("t2", "[Request interrupted by user for tool use]", true),
    ),
    lines: [
      "user: Read it",
      "Read(a.txt): 1→text",
      "Bash(sleep 9) failed: [Request interrupted by user for tool use]",
      "notice: Interrupted",
    ],
    endings: ["interrupted: "],
    summary: { title: "Old title", turn: "interrupted" },
  },
].map((fixture) => ({ kind: "claude", log: `.claude/projects/-app/${SESSION}.jsonl`, ...fixture }));
