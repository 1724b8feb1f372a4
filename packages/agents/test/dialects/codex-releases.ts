import { asCodex, call, event, legacy, legacyTurn, meta, output, response, thread } from "./codex-records.ts";

const rollout = (...records) => legacy(meta(thread(3)), ...records);
const ran = (id, name, text, ...between) => [call(id, name, { cmd: id }), ...between, output(id, text)];
const typed = (message, more = {}) => event("user_message", { message, ...more });
const used = (total, last) =>
  event("token_count", {
    info: { total_token_usage: { input_tokens: total }, last_token_usage: { input_tokens: last, total_tokens: last } },
  });

/** Shapes that only some releases write. */
export const CODEX_RELEASES = [
  {
    name: "failures, however a release words them",
    records: rollout(
      typed("<environment_context>", { kind: "environment_context" }),
      typed("Go"),
      ran("a", "exec_command", "Command: sh -c 'a\nb'\nChunk ID: 1\nProcess exited with code 2\nOutput:\nbroke"),
      ran("b", "exec_command", "Command: b\nChunk ID: 1\nProcess exited with code 0\nOutput:\nerror: only text"),
      ran("c", "shell", "failed in sandbox None with execution error: timed out"),
      ran("d", "shell", "error: invalid hunk"),
      ran("e", "spawn_agent", "collab spawn failed: too many"),
      ran("f", "fetch", "403", event("mcp_tool_call_end", { call_id: "f", result: { Ok: { isError: true } } })),
      event("agent_message", { message: "Next" }),
      event("turn_aborted"),
    ),
    lines: [
      "user: Go",
      "exec_command(a) failed: Process exited with code 2\nbroke",
      "exec_command(b): error: only text",
      "shell(c) failed: failed in sandbox None with execution error: timed out",
      "shell(d) failed: error: invalid hunk",
      "spawn_agent(e) failed: collab spawn failed: too many",
      "fetch(f) failed: 403",
      "assistant: Next",
      "notice: Interrupted",
    ],
    endings: ["interrupted: Next"],
  },
  {
    name: "web searches, a title and a token counter that starts again",
    records: rollout(
      typed("Newest?"),
      event("web_search_end", { query: "libfoo" }),
      response("web_search_call", { status: "completed", action: { type: "search", query: "libfoo" } }),
      response("web_search_call", { status: "failed", action: { type: "open_page", url: "https://example.com" } }),
      event("thread_name_updated", { thread_name: "Versions" }),
      [used(100, 100), used(100, 100), used(300, 200), used(50, 50), used(400, 400), used(900, 500)],
    ),
    lines: ["user: Newest?", "web_search(libfoo): ", "web_search(https://example.com) failed: "],
    endings: [],
    summary: { title: "Versions", usage: { totalTokens: 300 + 50 + 900, contextTokens: 500 } },
  },
  {
    name: "commands and an editor's request read as typed",
    records: rollout(
      event("entered_review_mode", { target: { instructions: "the login" } }),
      event("task_started"),
      [typed("the login"), typed("the login"), event("exited_review_mode")],
      [event("agent_message", { message: "Fine" }), event("task_complete")],
      legacyTurn(
        "Generate a file named AGENTS.md that serves as a contributor guide for this repository.\nMore",
        "Made",
      ),
      legacyTurn("# Context from my IDE setup:\n\n## Open tabs:\n- a.ts\n\n## My request for Codex:\nFix it", "Fixed"),
    ),
    lines: [
      "user: /review the login",
      "assistant: Fine",
      "user: /init",
      "assistant: Made",
      "user: Fix it",
      "assistant: Fixed",
    ],
    endings: ["completed: Fine", "completed: Made", "completed: Fixed"],
  },
  {
    name: "a goal that only its tool's result tells of",
    records: rollout(
      event("task_started"),
      typed("Keep at it"),
      ran("a", "create_goal", '{"goal":{"objective":"pass","status":"active"}}'),
      [event("agent_message", { message: "One" }), event("task_complete"), event("task_started")],
      [event("agent_message", { message: "Two" }), event("task_complete")],
    ),
    lines: [
      "user: Keep at it",
      'create_goal(a): {"goal":{"objective":"pass","status":"active"}}',
      "assistant: One",
      "assistant: Two",
    ],
    endings: ["completed held: Two"],
  },
].map(asCodex);
