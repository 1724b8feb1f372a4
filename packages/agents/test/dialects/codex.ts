import { jsonLines } from "../support/scratch.ts";
import {
  asCodex,
  asked,
  call,
  event,
  item,
  legacy,
  legacyTurn,
  meta,
  output,
  paginated,
  response,
  rollout,
  said,
  thread,
  turn,
} from "./codex-records.ts";

const tokens = { input_tokens: 1000, cached_input_tokens: 400, output_tokens: 50, total_tokens: 1050 };

const root = paginated(0, meta(thread(1)), turn("One", "First"), turn("Abandoned", "Gone"));
const base = (id, records, kept) => ({
  history_base: {
    thread_id: id,
    end_ordinal_exclusive: records[kept].ordinal,
    end_byte_offset: Buffer.byteLength(jsonLines(records.slice(0, kept))),
  },
});
const rewound = paginated(6, meta(thread(1), base(thread(1), root, 6)), turn("Two", "Second"), turn("Later", "Unseen"));

export const CODEX = [
  {
    name: "code mode, a message in mid-turn, a shell command and a title",
    others: {
      ".codex/session_index.jsonl": [
        { id: thread(3), thread_name: "Automatic" },
        { id: thread(3), thread_name: "Chosen" },
        { id: thread(4), thread_name: "Another thread's" },
      ],
    },
    records: paginated(
      0,
      meta(thread(3)),
      asked("Check"),
      { type: "turn_context", payload: { model: "gpt" } },
      response("custom_tool_call", { call_id: "c1", name: "exec", input: 'await tools.exec_command({"cmd":"make"})' }),
      item("CommandExecution", { id: "exec-1", status: "failed", exit_code: 2 }),
      response("custom_tool_call_output", {
        call_id: "c1",
        output: [
          { type: "input_text", text: "Script completed\nWall time 0.1 seconds\nOutput:\n" },
          { type: "input_text", text: "No rule" },
        ],
      }),
      call("c2", "send_message_to_user_async", { message: "Halfway" }),
      said("Halfway", { id: "c2", delivery: "async", phase: "final_answer" }),
      output("c2", '{"accepted":true}'),
      call("c3", "exec_command", { cmd: "ls" }),
      output("c3", "Chunk ID: 1\nWall time: 0.1 seconds\nProcess exited with code 0\nOutput:\nExit code: 1"),
      call("c4", "view_image", { path: "a.png" }),
      output("c4", "unable to locate image at `a.png`"),
      { type: "compacted", payload: { message: "summary" } },
      item("ContextCompaction", {}),
      said("Checked"),
      event("token_count", {
        info: { total_token_usage: tokens, last_token_usage: tokens, model_context_window: 8000 },
      }),
      event("task_complete"),
      event("task_started"),
      item("CommandExecution", { source: "user_shell", command: ["bash", "-lc", "pwd"], aggregated_output: "/app\n" }),
      event("task_complete"),
    ),
    lines: [
      "user: Check",
      "exec(make) failed: No rule",
      "assistant: Halfway",
      "exec_command(ls): Exit code: 1",
      "view_image(a.png) failed: unable to locate image at `a.png`",
      "notice: Conversation compacted",
      "assistant: Checked",
      "notice: ! pwd\n/app",
    ],
    endings: ["completed: Checked"],
    summary: {
      title: "Chosen",
      model: "gpt",
      turn: "finished",
      usage: { inputTokens: 600, cacheReadTokens: 400, totalTokens: 1050, contextTokens: 1050, contextWindow: 8000 },
    },
  },
  {
    name: "an error, a refusal and an approval request",
    records: paginated(
      0,
      meta(thread(3)),
      asked("One"),
      event("task_complete", { error: { message: "Rejected" } }),
      asked("Two"),
      call("c1", "exec_command", { cmd: "rm a" }),
      output("c1", "aborted by user after 1.6s"),
      event("turn_aborted", { reason: "interrupted" }),
      asked("Three"),
      call("c2", "exec_command", { cmd: "rm b", justification: "May I?" }),
    ),
    lines: [
      "user: One",
      "notice: Rejected",
      "user: Two",
      "exec_command(rm a) failed: aborted by user after 1.6s",
      "notice: Interrupted",
      "user: Three",
    ],
    endings: ["failed: Rejected", "interrupted: "],
    summary: { turn: "working", activity: "exec_command: rm b (May I?)" },
  },
  {
    name: "a fork of a thread that had gone back a turn",
    others: {
      [`.codex/archived_sessions/rollout-2027-01-01T09-00-00-${thread(1)}.jsonl`]: root,
      [rollout(`${thread(1)}_${thread(2)}`, "01")]: rewound,
    },
    records: paginated(
      12,
      meta(thread(3), { forked_from_id: thread(1), ...base(thread(2), rewound, 6) }),
      turn("Three", "Third"),
    ),
    lines: ["user: One", "assistant: First", "user: Two", "assistant: Second", "user: Three", "assistant: Third"],
    endings: ["completed inherited: First", "completed inherited: Second", "completed: Third"],
    summary: { sessionId: thread(3) },
  },
  {
    name: "a fork whose parent is gone",
    records: paginated(6, meta(thread(3), base(thread(1), root, 6)), turn("Three", "Third")),
    lines: ["notice: Earlier messages are missing: the log that held them is gone", "user: Three", "assistant: Third"],
    endings: ["completed: Third"],
  },
  {
    name: "release 0.130, with a copied past and a rollback",
    records: legacy(
      meta(thread(3), { forked_from_id: thread(1) }),
      meta(thread(1)),
      legacyTurn("ok", "Copied", thread(2)),
      legacyTurn("Abandoned", "Gone", thread(4)),
      event("thread_rolled_back", { num_turns: 1 }),
      legacyTurn("ok", "New", thread(5)),
    ),
    lines: ["user: ok", "assistant: Copied", "user: ok", "assistant: New"],
    endings: ["completed inherited: Copied", "completed: Gone", "completed: New"],
    summary: { sessionId: thread(3) },
  },
  {
    name: "release 0.77, which marks no turns",
    records: legacy(
      meta(thread(3)),
      event("user_message", { message: "Fix" }),
      event("token_count", { info: null }),
      event("agent_message", { message: "Looking" }),
      call("c1", "shell_command", { command: "make" }),
      output("c1", "Exit code: 3\nWall time: 0 seconds\nOutput:\nbroken"),
      response("custom_tool_call", { call_id: "c2", name: "apply_patch", input: "patch" }),
      output("c2", JSON.stringify({ output: "M a.js", metadata: { exit_code: 0 } })),
      event("agent_message", { message: "Fixed" }),
    ),
    lines: [
      "user: Fix",
      "assistant: Looking",
      "shell_command(make) failed: Exit code: 3\nbroken",
      "apply_patch(patch): M a.js",
      "assistant: Fixed",
    ],
    endings: ["completed inferred: Fixed"],
  },
].map(asCodex);
