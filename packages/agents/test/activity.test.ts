import { join } from "node:path";
import { FORMATS, ScriptedAgent } from "@shepherd/simulator";
import { expect, test } from "vitest";
import { readOnce } from "./support/follow.ts";
import { jsonLines, put, scratch } from "./support/scratch.ts";

const DIFF = "--- a\n+++ b\n@@ -1,2 +1,3 @@\n same\n-old\n+new\n+++ more";
const timestamp = "2027-01-02T09:00:00Z";
const read = (kind, records) => readOnce({ kind, path: put(join(scratch(), "log.jsonl"), jsonLines(records)) });
const codexEvent = (payload) => ({ type: "event_msg", timestamp, payload });

/** The records of one edit of `/app/a.ts`, which may have failed. */
const EDITS = {
  claude: (failed) => [
    {
      type: "user",
      uuid: "1",
      timestamp,
      message: { role: "user", content: [{ type: "tool_result", tool_use_id: "c", content: "", is_error: failed }] },
      toolUseResult: { filePath: "/app/a.ts", structuredPatch: [{ lines: DIFF.split("\n").slice(3) }] },
    },
  ],
  codex: (failed) => [
    codexEvent({
      type: "patch_apply_end",
      call_id: "c",
      success: !failed,
      status: failed ? "failed" : "completed",
      changes: { "/app/a.ts": { type: "update", unified_diff: DIFF } },
    }),
  ],
  gemini: (failed) => [
    {
      id: "1",
      type: "gemini",
      timestamp,
      model: "pro",
      toolCalls: [
        {
          id: "c",
          name: "replace",
          status: failed ? "error" : "success",
          resultDisplay: { filePath: "/app/a.ts", fileDiff: DIFF },
        },
      ],
    },
  ],
  pi: (failed) => [
    { type: "session", id: "s", timestamp, cwd: "/app" },
    {
      type: "message",
      message: {
        role: "assistant",
        stopReason: "toolUse",
        content: [{ type: "toolCall", id: "c", name: "edit", arguments: { path: "a.ts" } }],
      },
    },
    {
      type: "message",
      message: {
        role: "toolResult",
        toolCallId: "c",
        toolName: "edit",
        content: [],
        isError: failed,
        details: { diff: DIFF },
      },
    },
  ],
};

test.each(Object.keys(EDITS))(
  "%s: an edit is stored with its absolute path and lines, unless it failed",
  async (kind) => {
    const editsOf = async (failed) => [...(await read(kind, EDITS[kind](failed))).store.edits.values()];
    expect(await editsOf(false)).toMatchObject([{ callId: "c", path: "/app/a.ts", added: 2, removed: 1 }]);
    expect(await editsOf(true)).toEqual([]);
  },
);

test.each(FORMATS)("%s: a fork's copy of a reply has the original's key", async (kind) => {
  let time = Date.parse(timestamp);
  const now = () => {
    time += 1000;
    return time;
  };
  const agent = new ScriptedAgent({ kind, home: scratch(), cwd: "/app", seed: 1, now }).turn("One", "First");
  const keys = async () => {
    const { store } = await readOnce({ kind: agent.kind, path: agent.logPath, sessionId: agent.sessionId });
    return [...store.replies.values()].map(({ key }) => key);
  };
  const original = await keys();
  agent.fork().turn("Two", "Second");
  expect(original).toHaveLength(1);
  expect(new Set([...original, ...(await keys())]).size).toBe(2);
  agent.close();
});

test("Codex's replies add up to its running total, even where one was not logged", async () => {
  const tokens = (count) => ({ input_tokens: count, output_tokens: count });
  const counted = (total) =>
    codexEvent({ type: "token_count", info: { total_token_usage: tokens(total), last_token_usage: tokens(10) } });
  const { store } = await read("codex", [10, 20, 20, 40].map(counted));
  expect([...store.replies.values()].map(({ inputTokens }) => inputTokens)).toEqual([10, 10, 10, 10]);
});

test("a credential on a line of its own stays masked when an open call is put on one line", async () => {
  const cmd = "cat > db.yml <<EOF\npassword: hunter\nhost: db\nEOF";
  const payload = { type: "function_call", call_id: "c", name: "shell", arguments: JSON.stringify({ cmd }) };
  const { summary } = await read("codex", [{ type: "response_item", timestamp, payload }]);
  expect(summary.activity).toBe("shell: cat > db.yml <<EOF password: [masked] host: db EOF");
});

test("a patch that waits for approval is described by its files, and not by its first lines", async () => {
  const input = `*** Begin Patch\n*** Add File: a.ts\n${"+line\n".repeat(2000)}*** Delete File: src/b.ts\n*** End Patch`;
  const payload = { type: "custom_tool_call", call_id: "c", name: "apply_patch", input };
  const { summary } = await read("codex", [
    codexEvent({ type: "task_started" }),
    { type: "response_item", timestamp, payload },
  ]);
  expect(summary.activity).toBe("apply_patch: a.ts src/b.ts");
});
