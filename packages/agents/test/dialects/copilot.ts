import { ticker } from "../support/follow.ts";

function events(startTime, ...list) {
  const now = ticker();
  const start = ["session.start", { sessionId: "copilot-1", startTime, context: { cwd: "/app", branch: "main" } }];
  return [start, ...list].map(([type, data = {}, agentId], at) => ({
    type,
    data,
    agentId,
    id: `e${at}`,
    timestamp: now(),
  }));
}

const user = (content, more = {}) => ["user.message", { content, ...more }];
const step = (content, toolRequests = [], ...results) => [
  ["assistant.turn_start"],
  ["assistant.message", { content, toolRequests }],
  ...results,
  ["assistant.turn_end"],
];
const request = (toolCallId, name, input) => [{ toolCallId, name, arguments: input }];
const result = (toolCallId, content, more = {}) => [
  "tool.execution_complete",
  { toolCallId, success: true, result: { content }, ...more },
];
const usage = (inputTokens, agentId = undefined) => [
  "session.usage_record",
  { usage: { inputTokens, cacheReadTokens: 60, outputTokens: 5, cost: 1, maxPromptTokens: 1000 } },
  agentId,
];
/** Each request had 100 tokens of input, of which a cache served 60. */
const exit = (count) => [
  "session.shutdown",
  {
    currentTokens: 90,
    modelMetrics: {
      gpt: {
        requests: { count },
        usage: { inputTokens: 100 * count, cacheReadTokens: 60 * count, outputTokens: count },
      },
    },
  },
];
const PARENT = "11111111-2222-3333-4444-555555555555";

export const COPILOT = [
  {
    name: "a subagent in the background, whose events lie among its parent's",
    records: events(
      "2027-01-02T09:00:00Z",
      user("Look around"),
      ...step(
        "",
        request("c1", "task", { description: "Read the tests", prompt: "Read" }),
        ["subagent.started", { agentDescription: "Read the tests", executionMode: "background" }, "kid"],
        result("c1", "Agent started in background with agent_id: kid. Tell the user."),
      ),
      usage(100),
      ...step("Started"),
      ["user.message", { content: "Read" }, "kid"],
      usage(500, "kid"),
      ["assistant.message", { content: "Its own words" }, "kid"],
      ["subagent.completed", {}, "kid"],
      [
        "system.notification",
        { content: "<system_notification>\nDone\n</system_notification>", kind: { agentId: "kid" } },
      ],
      ...step("They are fine"),
      exit(2),
    ),
    lines: [
      "user: Look around",
      "task(Read the tests): Started subagent kid in the background.",
      "assistant: Started",
      "notice: Done",
      "assistant: They are fine",
    ],
    endings: ["completed: They are fine"],
    summary: {
      gitBranch: "main",
      background: [],
      usage: { inputTokens: 480, contextTokens: 105, contextWindow: 1000, costUsd: null },
    },
  },
  {
    name: "a fork, a `!` command, a skill and an older release's exit code",
    records: events(
      "2027-01-02T09:00:04.500Z",
      user("One"),
      ...step("First"),
      ["session.info", { infoType: "fork", message: `Forked from "One" (${PARENT}) as "One (fork)" (copilot-1).` }],
      ["tool.user_requested", { toolCallId: "u1", arguments: { command: "pwd" } }],
      result("u1", "/app", { isUserRequested: true }),
      user("Build"),
      user("The skill's text", { source: "skill-build" }),
      ...step("", request("c1", "bash", { command: "make" }), result("c1", "No rule\n<exited with exit code 2>")),
      ...step("", request("c2", "ask_user", { message: "Which?" })).slice(0, -1),
      ["novelty"],
    ),
    lines: [
      "user: One",
      "assistant: First",
      "notice: ! pwd\n/app",
      "user: Build",
      "bash(make) failed: Exit code 2\nNo rule",
    ],
    endings: ["completed inherited: First"],
    summary: {
      parent: { sessionId: PARENT, relation: "fork" },
      turn: "waiting",
      activity: "Which?",
      skipped: { "unknown:novelty": 1 },
    },
  },
  ...[
    { totals: "start again", second: 2 },
    { totals: "go on", second: 3 },
  ].map(({ totals, second }) => ({
    name: `an earlier release, whose totals at exit ${totals} after a resume`,
    records: events(
      "2027-01-02T09:00:00Z",
      user("One"),
      ...step("First"),
      exit(1),
      ["session.resume"],
      user("Two"),
      ...step("", request("c1", "bash", { command: "ls" }), result("c1", "a.md")),
      ...step("Second"),
      exit(second),
    ),
    others: { "workspace.yaml": "summary: A title\n" },
    lines: ["user: One", "assistant: First", "user: Two", "bash(ls): a.md", "assistant: Second"],
    endings: ["completed: First", "completed: Second"],
    summary: {
      title: "A title",
      usage: { inputTokens: 120, cacheReadTokens: 180, outputTokens: 3, contextTokens: 90 },
    },
  })),
].map((fixture) => ({ kind: "copilot", log: "events.jsonl", ...fixture }));
