const START = Date.UTC(2027, 0, 2, 9);

const updates = (...list) =>
  list.map(([sessionUpdate, update, meta], at) => ({
    timestamp: START / 1000 + at,
    method: "session/update",
    params: {
      sessionId: "grok-1",
      update: { sessionUpdate, ...update },
      _meta: { agentTimestampMs: START + 1000 * at, ...meta },
    },
  }));

const user = (text, promptIndex, more = {}) => [
  "user_message_chunk",
  { content: { type: "text", text }, _meta: { promptIndex, ...more } },
];
const words = (text, streamStartMs = 1) => [
  "agent_message_chunk",
  { content: { type: "text", text } },
  { streamStartMs, totalTokens: 700 },
];
const call = (toolCallId, title, rawInput) => ["tool_call", { toolCallId, title, rawInput }];
const result = (toolCallId, rawOutput) => ["tool_call_update", { toolCallId, status: "completed", rawOutput }];
const end = (prompt_id) => [
  "turn_completed",
  { prompt_id, stop_reason: "end_turn", usage: { inputTokens: 100, cachedReadTokens: 60, outputTokens: 5 } },
];

export const GROK = [
  {
    name: "a fork, text in pieces, a rewind and a `!` command",
    others: {
      "grok-1/summary.json": [
        {
          info: { cwd: "/app" },
          generated_title: "A title",
          parent_session_id: "grok-0",
          forked_at: "2027-01-02T09:00:02.500Z",
        },
      ],
      "grok-1/signals.json": [{ contextWindowTokens: 1000 }],
    },
    records: updates(
      user("One", 0),
      words("First"),
      end("p0"),
      user("Undone", 1),
      words("Gone"),
      end("p1"),
      ["rewind_marker", { target_prompt_index: 1 }],
      ["user_message_chunk", { content: { text: "pwd", _meta: { bash_command: "pwd" } } }],
      call("u1", "Execute `pwd`", { command: "pwd" }),
      result("u1", { type: "Bash", output_for_prompt: "/app", exit_code: 0 }),
      ["turn_completed", { stop_reason: "end_turn" }],
      user("Two ", 1),
      [...user("parts", 1), { agentTimestampMs: START + 11_001 }],
      words("In "),
      ["agent_thought_chunk", { content: { text: "private" } }],
      words("pieces"),
      call("c1", "grep", { pattern: "a" }),
      result("c1", { type: "GrepSearch", stdout: [...Buffer.from("a.ts: é")] }),
      words("Found", 2),
      end("p2"),
    ),
    lines: [
      "user: One",
      "assistant: First",
      "notice: ! pwd\n/app",
      "user: Two parts",
      "assistant: In pieces",
      "grep(a): a.ts: é",
      "assistant: Found",
    ],
    endings: ["completed inherited: First", "completed: Gone", "completed: Found"],
    summary: {
      cwd: "/app",
      title: "A title",
      parent: { sessionId: "grok-0", relation: "fork" },
      usage: { inputTokens: 120, cacheReadTokens: 180, contextTokens: 700, contextWindow: 1000 },
    },
  },
  {
    name: "a picture ahead of its prompt",
    records: updates(
      ["user_message_chunk", { content: { type: "image" }, _meta: { promptIndex: 0 } }],
      [...user("What is this?", 0), { agentTimestampMs: START + 1 }],
      words("A cat"),
      end("p0"),
    ),
    lines: ["user: What is this?", "assistant: A cat"],
    endings: ["completed: A cat"],
  },
  {
    name: "a subagent that brings the agent back",
    records: updates(
      user("Look around", 0),
      call("c1", "spawn_subagent", { description: "Read the tests", prompt: "Read" }),
      ["subagent_spawned", { subagent_id: "kid", description: "Read the tests" }],
      result("c1", { type: "Text", text: "Subagent started in background.\nsubagent_id: kid\nWait for it." }),
      words("Started"),
      end("p0"),
      ["subagent_finished", { subagent_id: "kid", output: "Fine", will_wake: true }],
      user("A reminder", 1, { hideFromScrollback: true }),
      words("They are fine"),
      end("p1"),
    ),
    lines: [
      "user: Look around",
      "spawn_subagent(Read the tests): Started subagent kid in the background.",
      "assistant: Started",
      "notice: Fine\n(subagent kid)",
      "assistant: They are fine",
    ],
    endings: ["completed: They are fine"],
    summary: { background: [] },
  },
  {
    name: "a prompt that was taken back, steering, commands in the background and a cost",
    records: updates(
      user("Taken back", 0),
      user("Serve", 0),
      ["task_backgrounded", { task_id: "t1", command: "make" }],
      ["task_backgrounded", { task_id: "t2", command: "serve" }],
      user("The user sent a message while you were working:\n<user_query>\nGently\n</user_query>\nGo on."),
      ["task_completed", { task_snapshot: { task_id: "t1" } }],
      ["goal_updated", {}],
      words("Serving"),
      ["turn_completed", { stop_reason: "end_turn", usage: { inputTokens: 100, modelCalls: 2, costUsdTicks: 5e9 } }],
    ),
    lines: ["user: Taken back", "user: Serve", "user: Gently", "assistant: Serving"],
    endings: ["completed: Serving"],
    summary: { background: [{ kind: "shell", description: "serve" }], usage: { costUsd: 0.5 } },
  },
].map((fixture) => ({ kind: "grok", log: "grok-1/updates.jsonl", ...fixture }));
