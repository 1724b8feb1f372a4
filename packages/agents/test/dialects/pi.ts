import { ticker } from "../support/follow.ts";

export const header = (more = {}) => ({
  type: "session",
  version: 3,
  id: "pi-1",
  timestamp: "2027-01-02T09:00:00Z",
  cwd: "/app",
  ...more,
});

/** Chains entries: each follows the one before, unless it names a `parentId`. */
export function tree(...entries) {
  const now = ticker();
  let last = null;
  return entries.map(({ type, ...entry }, index) => {
    const linked = { type, id: `e${index}`, parentId: last, timestamp: now(), ...entry };
    last = linked.id;
    return linked;
  });
}

export const message = (role, fields, more = {}) => ({ type: "message", message: { role, ...fields }, ...more });
export const user = (text, more = {}) => message("user", { content: [{ type: "text", text }] }, more);
const usage = { input: 10, output: 5, cacheRead: 100, cacheWrite: 0, cost: { total: 0.5 } };
export const reply = (stopReason, content, fields = {}) =>
  message("assistant", { content, stopReason, model: "sonnet", usage, ...fields });
export const answer = (text, more = {}) => ({
  ...reply("stop", [
    { type: "thinking", thinking: "private" },
    { type: "text", text },
  ]),
  ...more,
});

export const PI = [
  {
    name: "tools, a retried error and an extension's turn",
    records: [
      header(),
      header(),
      ...tree(
        message("system", { content: "" }),
        user("Build\u2028it 🐑"),
        reply("error", [], { errorMessage: "529", usage: undefined }),
        { type: "context_edit", targetId: "e2" },
        reply("toolUse", [{ type: "toolCall", id: "t1", name: "bash", arguments: { command: "make" } }]),
        message("toolResult", {
          toolCallId: "t1",
          toolName: "bash",
          isError: true,
          content: [{ type: "text", text: "No rule" }],
        }),
        answer("Broken"),
        { type: "novelty" },
        message("bashExecution", { command: "pwd", output: "/app\n", exitCode: 0 }),
        { type: "custom_message", content: "hidden", display: false },
        { type: "custom_message", content: "An update", display: true },
        answer("Seen"),
        { type: "compaction", summary: "summary" },
        { type: "session_info", name: "A title" },
      ),
    ],
    lines: [
      "user: Build\u2028it 🐑",
      "notice: 529",
      "bash(make) failed: No rule",
      "assistant: Broken",
      "notice: ! pwd\n/app",
      "notice: An update",
      "assistant: Seen",
      "notice: Conversation compacted",
    ],
    endings: ["completed: Broken", "completed: Seen"],
    summary: {
      title: "A title",
      model: "sonnet",
      usage: { totalTokens: 345, costUsd: 1.5 },
      skipped: { "unknown:novelty": 1 },
    },
  },
  {
    name: "a fork with branches, an abort and an error",
    records: [
      header({ parentSession: "/parent.jsonl", timestamp: "2027-01-02T09:00:01.500Z" }),
      ...tree(
        user("One"),
        answer("Copied"),
        user("Two"),
        reply("aborted", [{ type: "text", text: "It beg" }]),
        user("Other", { parentId: "e1" }),
        answer("Gone"),
        { type: "label", parentId: "e3" },
        user("Three"),
        reply("error", [], { errorMessage: '400 {"error":{"type":"invalid","message":"Refused"}}' }),
      ),
    ],
    lines: [
      "user: One",
      "assistant: Copied",
      "user: Two",
      "notice: Interrupted while writing: It beg",
      "user: Three",
      "notice: 400 Refused (invalid)",
    ],
    endings: [
      "completed inherited: Copied",
      "interrupted: It beg",
      "completed: Gone",
      "failed inferred: 400 Refused (invalid)",
    ],
    summary: { turn: "failed" },
  },
  {
    name: "formats 1 and 2",
    records: [
      header({ version: undefined }),
      message("user", { content: "Count" }),
      answer("One"),
      message("hookMessage", { content: "From a hook", display: true }),
    ],
    lines: ["user: Count", "assistant: One", "notice: From a hook"],
    endings: ["completed: One"],
  },
  {
    name: "a reply that reached the length limit may not be the last",
    records: [header(), ...tree(user("Count"), reply("length", [{ type: "text", text: "One, tw" }]))],
    lines: ["user: Count", "assistant: One, tw"],
    endings: ["completed inferred: One, tw"],
  },
  {
    name: "a skill reads as the command that was typed",
    records: [
      header(),
      ...tree(
        user('<skill name="tidy" location="/s/SKILL.md">\nRules\n</skill>\n\nthe parser'),
        user('<skill name="ship" location="/s/SKILL.md">\nRules\n</skill>'),
        user("<skill> is a tag"),
      ),
    ],
    lines: ["user: /skill:tidy the parser", "user: /skill:ship", "user: <skill> is a tag"],
    endings: [],
  },
].map((fixture) => ({ kind: "pi", log: ".pi/agent/sessions/--app--/session.jsonl", ...fixture }));
