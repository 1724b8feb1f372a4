const START = Date.UTC(2027, 0, 2, 9);

const wire = (...records) => [
  { type: "metadata", protocol_version: "1.5", created_at: START },
  ...records.map((record, at) => ({ ...record, time: START + 1000 * at })),
];

const message = (text, origin = { kind: "user" }) => ({
  type: "context.append_message",
  message: { role: "user", content: [{ type: "text", text }], origin },
});
const imported = (role, text, more = {}) => ({
  type: "context.append_message",
  message: { role, content: [{ type: "text", text }], ...more },
});
const event = (type, fields) => ({ type: "context.append_loop_event", event: { type, ...fields } });
const answer = (text, continuation = "none") => [
  event("content.part", { part: { type: "think", think: "private" } }),
  event("content.part", { part: { type: "text", text } }),
  event("step.end", { uuid: text, model: "k2", usage: { inputOther: 40, inputCacheRead: 60, output: 5 } }),
  { type: "turn.ended", reason: "completed", continuation },
];
const task = (type, status) => ({
  type,
  info: { taskId: "t1", kind: "agent", agentId: "agent-0", description: "Read the tests", status },
});

export const KIMI = [
  {
    name: "a fork, an undo, a `!` command, a skill and an open approval",
    others: {
      "session_1/state.json": [{ cwd: "/app", title: "A title", forkedFrom: "session_0", createdAt: START + 4500 }],
    },
    records: wire(
      message("One"),
      ...answer("First"),
      message("Undone"),
      message("A reminder", { kind: "injection" }),
      ...answer("Gone"),
      { type: "context.undo", count: 1 },
      message("<bash-input>\npwd\n</bash-input>", { kind: "shell_command", phase: "input" }),
      message("<bash-stdout>/app\n</bash-stdout><bash-stderr></bash-stderr>", {
        kind: "shell_command",
        phase: "output",
      }),
      message("The skill's text", {
        kind: "skill_activation",
        trigger: "user-slash",
        skillName: "tidy",
        skillArgs: "a.md",
      }),
      {
        type: "interaction.request",
        kind: "approval",
        request: { toolCallId: "c1", toolName: "Bash", display: { command: "rm a.md" } },
      },
    ),
    lines: ["user: One", "assistant: First", "notice: ! pwd\n/app", "user: /skill:tidy a.md"],
    endings: ["completed inherited: First", "completed: Gone"],
    summary: {
      sessionId: "session_1",
      title: "A title",
      model: "k2",
      parent: { sessionId: "session_0", relation: "fork" },
      activity: "Bash: rm a.md",
      usage: { inputTokens: 80, cacheReadTokens: 120 },
    },
  },
  {
    name: "a subagent that brings the agent back",
    records: wire(
      message("Look around"),
      event("tool.call", { toolCallId: "c1", name: "Agent", args: { description: "Read the tests", prompt: "Read" } }),
      task("task.started", "running"),
      event("tool.result", {
        toolCallId: "c1",
        result: { output: [{ type: "text", text: "task_id: t1\nstatus: running\nagent_id: agent-0\n" }] },
      }),
      ...answer("Started", "background"),
      task("task.terminated", "completed"),
      { type: "turn.prompt" },
      message('<notification id="t1">\nFine\n</notification>', { kind: "task", taskId: "t1" }),
      ...answer("They are fine"),
    ),
    lines: [
      "user: Look around",
      "Agent(Read the tests): Started subagent agent-0@session_1 in the background.",
      "assistant: Started",
      "notice: Fine",
      "assistant: They are fine",
    ],
    endings: ["completed: They are fine"],
    summary: { background: [] },
  },
  {
    name: "a session imported from kimi-cli, and a `!` command that fails",
    records: wire(
      message("Test it"),
      imported("assistant", "Running", {
        toolCalls: [
          { id: "c1", function: { name: "Shell", arguments: '{"command": "make"}' } },
          { id: "c2", name: "ReadFile", arguments: '{"path": "a.md"}' },
        ],
      }),
      imported("tool", "No rule", { toolCallId: "c1", isError: true }),
      imported("tool", "A file", { toolCallId: "c2" }),
      imported("assistant", "It fails"),
      { type: "turn.ended", reason: "completed" },
      message("<bash-input>\ncd a &amp;&amp; echo &quot;&amp;lt;&quot;\n</bash-input>", {
        kind: "shell_command",
        phase: "input",
      }),
      message("<bash-stdout></bash-stdout><bash-stderr>&lt;a&gt; is missing</bash-stderr>", {
        kind: "shell_command",
        phase: "output",
        isError: true,
      }),
    ),
    lines: [
      "user: Test it",
      "assistant: Running",
      "Shell(make) failed: No rule",
      "ReadFile(a.md): A file",
      "assistant: It fails",
      'notice: ! cd a && echo "&lt;"\n<a> is missing',
    ],
    endings: ["completed: It fails"],
  },
  {
    name: "an early release, which logs no end of a turn",
    records: wire(
      message("One"),
      { type: "llm.request", kind: "loop", model: "k2" },
      { type: "turn.cancel" },
      message("Two"),
      event("step.end", { finishReason: "tool_use" }),
      event("content.part", { part: { type: "text", text: "Second" } }),
      event("step.end", { finishReason: "end_turn" }),
      message("Three"),
      event("content.part", { part: { type: "text", text: "Third" } }),
      event("step.end", { finishReason: "end_turn" }),
      { type: "turn.ended", reason: "completed" },
    ),
    lines: ["user: One", "notice: Interrupted", "user: Two", "assistant: Second", "user: Three", "assistant: Third"],
    endings: ["interrupted: ", "completed inferred: Second", "completed: Third"],
    summary: { model: "k2" },
  },
].map((fixture) => ({ kind: "kimi", log: "session_1/agents/main/wire.jsonl", ...fixture }));
