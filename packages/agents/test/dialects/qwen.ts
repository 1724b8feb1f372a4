import { ticker } from "../support/follow.ts";

function chain(...records) {
  const now = ticker();
  return records.map((record, at) => ({
    uuid: `r${at}`,
    parentUuid: at ? `r${at - 1}` : null,
    sessionId: "qwen-1",
    timestamp: now(),
    cwd: "/app",
    ...record,
  }));
}

const usageMetadata = {
  promptTokenCount: 100,
  cachedContentTokenCount: 60,
  candidatesTokenCount: 5,
  totalTokenCount: 108,
};
const user = (text, more = {}) => ({ type: "user", message: { parts: [{ text }] }, ...more });
const reply = (parts, more = {}) => ({ type: "assistant", model: "coder", message: { parts }, usageMetadata, ...more });
const answer = (text, more = {}) => reply([{ text: "private", thought: true }, { text }], more);
const call = (id, name, args) => reply([{ functionCall: { id, name, args } }]);
const result = (id, name, response, toolCallResult) => ({
  type: "tool_result",
  message: { parts: [{ functionResponse: { id, name, response } }] },
  toolCallResult,
});
const system = (subtype, systemPayload, more = {}) => ({ type: "system", subtype, systemPayload, ...more });
const event = (name, prompt_id, more = {}) =>
  system("ui_telemetry", { uiEvent: { "event.name": `qwen-code.${name}`, prompt_id, ...more } });
const request = (fields) =>
  system("ui_telemetry", { uiEvent: { "event.name": "request_lifecycle", promptId: "qwen-1########1", ...fields } });
const copied = (messageUuid) => ({ forkedFrom: { sessionId: "qwen-0", messageUuid } });

export const QWEN = [
  {
    name: "a fork, a rewind, a command, and a provider that gives no usage",
    records: chain(
      user("One", copied("a")),
      answer("First", copied("b")),
      user("Undone"),
      answer("Gone"),
      system("rewind", {}, { parentUuid: "r1" }),
      system("slash_command", { phase: "invocation", rawCommand: "/init", sentToModel: true }),
      user("The command's expansion"),
      event("api_error", "qwen-1########1", { error_message: "429 Slow down" }),
      event("api_response", "qwen-1########1"),
      answer("Written", { usageMetadata: undefined }),
      event("api_error", "compress-1", { error_message: "Of no turn" }),
      system("custom_title", { customTitle: "A title" }),
    ),
    lines: ["user: One", "assistant: First", "user: /init", "notice: 429 Slow down", "assistant: Written"],
    endings: ["completed inferred inherited: First", "completed inferred: Gone", "completed inferred: Written"],
    summary: {
      title: "A title",
      parent: { sessionId: "qwen-0", relation: "fork" },
      usage: { inputTokens: 80, cacheReadTokens: 120, outputTokens: 16 },
    },
  },
  {
    name: "a subagent in the background, steering and a refusal",
    records: chain(
      user("Look around"),
      call("c1", "agent", { description: "Read the tests", prompt: "Read" }),
      result(
        "c1",
        "agent",
        { output: "Launched.\ntask_id: kid (internal)" },
        { status: "success", resultDisplay: { status: "background" } },
      ),
      answer("Started"),
      user("<task-notification><task-id>kid</task-id><result>Fine</result></task-notification>", {
        subtype: "notification",
        systemPayload: { displayText: "Completed." },
      }),
      answer("They are fine"),
      user("Clean up"),
      user("With a prefix", { subtype: "mid_turn_user_message", systemPayload: { displayText: "Gently" } }),
      call("c2", "tool_call", { name: "monitor", arguments: { command: "rm -r build" } }),
      result("c2", "tool_call", { error: "Not allowed" }, { status: "cancelled" }),
    ),
    lines: [
      "user: Look around",
      "agent(Read the tests): Started subagent kid in the background.",
      "assistant: Started",
      "notice: Completed.\nFine\n(subagent kid)",
      "assistant: They are fine",
      "user: Clean up",
      "user: Gently",
      "monitor(rm -r build) failed: Not allowed",
      "notice: Interrupted",
    ],
    endings: ["completed inferred: They are fine", "interrupted: "],
    summary: { background: [] },
  },
  {
    name: "a file named with @, and an earlier release's timeout and Esc",
    records: chain(
      user("Build @a.md\n\n--- Content from referenced files ---\nThe file"),
      call("c1", "run_shell_command", { command: "make" }),
      result("c1", "run_shell_command", { output: "Command timed out after 5ms." }, { status: "success" }),
      event("api_error", "qwen-1########1", { error_message: "Request was aborted." }),
    ),
    lines: ["user: Build @a.md", "run_shell_command(make) failed: Command timed out after 5ms.", "notice: Interrupted"],
    endings: ["interrupted: "],
  },
  {
    name: "a later release, whose telemetry is in a file of its own",
    others: {
      "log.telemetry.json": [
        ["r0", event("api_error", "qwen-1########1", { error_message: "400 No" })],
        ["r0", request({ phase: "ended", outcome: "error" })],
        ["r1", event("api_error", "qwen-1########2", { error_message: "429 Slow down" })],
        ["r1", request({ phase: "ended", outcome: "success" })],
        ["r5", request({ phase: "ended", outcome: "cancelled" })],
        ["r5", request({ phase: "started", subagentId: "kid" })],
      ].map(([parentUuid, record], at) => ({ uuid: `t${at}`, parentUuid, ...record })),
    },
    records: chain(
      user("One"),
      user("Two"),
      answer("Second", { usageMetadata: undefined }),
      user("Three"),
      answer("Cut", { usageMetadata: undefined }),
      user("Four"),
    ),
    lines: [
      ...["user: One", "notice: 400 No", "user: Two", "assistant: Second"],
      ...["user: Three", "assistant: Cut", "notice: Interrupted", "user: Four", "notice: Interrupted"],
    ],
    endings: ["failed inferred: 400 No", "completed inferred: Second", "interrupted: Cut", "interrupted: "],
  },
].map((fixture) => ({ kind: "qwen", log: "log.jsonl", ...fixture }));
