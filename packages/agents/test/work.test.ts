// Edits, plans and subagents, in the shapes that published logs and real agents have.
import { homedir } from "node:os";
import { join } from "node:path";
import { checkProperty } from "@shepherd/simulator/testing";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { countReplacement, editsOfPatch } from "../src/shared/reduce/edits.ts";
import * as claude from "./dialects/claude-records.ts";
import * as codex from "./dialects/codex-records.ts";
import { Follower } from "./support/follow.ts";
import { jsonLines, put, scratch } from "./support/scratch.ts";

/** Reads a record at a time, from a checkpoint each time. */
async function read(kind, records) {
  const log = await new Follower({ kind, path: put(join(scratch(), "log.jsonl"), jsonLines(records)) }).catchUp(
    1,
    true,
  );
  return {
    edits: [...log.store.edits.values()].map(({ path, added, removed }) => `${path} +${added} -${removed}`),
    plan: log.summary.plan.map(({ text, status }) => `${text}: ${status}`),
    lines: log.lines,
    delegations: log.summary.delegations,
  };
}

let calls = 0;
function used(name, input, text = "ok", { failed = false, details = undefined } = {}) {
  const id = `t${calls++}`;
  return [claude.call(`m${id}`, id, name, input), claude.result(id, text, failed, { toolUseResult: details })];
}
const readClaude = (...steps) => read("claude", claude.log(claude.typed("Go", { cwd: "/app" }), ...steps.flat()));
const todos = (...statuses) =>
  used("TodoWrite", { todos: statuses.map((status, n) => ({ content: `S${n}`, status })) });

const ran = (id, name, input, output) => [codex.call(id, name, input), codex.output(id, output)];
const readCodex = (...steps) => read("codex", codex.legacy(codex.meta(codex.thread(1)), codex.asked("Go"), ...steps));
const patch = (body) => `*** Begin Patch\n${body}\n*** End Patch`;
const applied = (files) => `Success. Updated the following files:\n${files}\n`;

test("Claude Code: an edit whose result has no diff is counted from its input, unless it failed", async () => {
  const replace = { old_string: "same\nold", new_string: "same\nnew\nmore" };
  const { edits } = await readClaude(
    used("Edit", { file_path: "src/../a.ts", ...replace }),
    used("Edit", { file_path: "/app/refused.ts", ...replace }, "The user doesn't want to proceed", { failed: true }),
    used("MultiEdit", { file_path: "/app/b.ts", edits: [replace, replace] }),
    used("Write", { file_path: "~/c.ts", content: "1\n2\n3\n" }),
    used("NotebookEdit", { notebook_path: "/app/d.ipynb", new_source: "x\ny" }, "ok", { details: { old_source: "z" } }),
    used("Read", { file_path: "/app/read.ts" }),
    claude.call("m", "open", "Write", { file_path: "/app/unanswered.ts", content: "1" }),
  );
  expect(edits).toEqual(["/app/a.ts +2 -1", "/app/b.ts +4 -2", `${homedir()}/c.ts +3 -0`, "/app/d.ipynb +2 -1"]);
});

test("Claude Code: a result that was logged ahead of its call gives one edit", async () => {
  const details = { filePath: "/app/a.ts", structuredPatch: [{ lines: ["+a"] }] };
  for (const toolUseResult of [details, undefined]) {
    const [prompt, call, result] = claude.log(
      claude.typed("Go"),
      ...used("Write", { file_path: "/app/a.ts", content: "a" }, "ok", { details: toolUseResult }),
    );
    expect((await read("claude", [prompt, result, call])).edits).toEqual(["/app/a.ts +1 -0"]);
  }
});

test("a rewind brings back the plan of that time, and undoes no edit", async () => {
  const { plan, edits } = await readClaude(
    todos("in_progress", "pending"),
    claude.answer("Begun", { label: "begun" }),
    claude.typed("On"),
    todos("completed", "in_progress"),
    used("Write", { file_path: "/app/a.ts", content: "a" }),
    claude.answer("Further"),
    claude.typed("Otherwise", { after: "begun" }),
  );
  expect({ plan, edits }).toEqual({ plan: ["S0: in_progress", "S1: pending"], edits: ["/app/a.ts +1 -0"] });
});

test("Claude Code: tasks are changed one at a time, and a task after a finished list begins another", async () => {
  const create = (id) => used("TaskCreate", { subject: `S${id}` }, `Task #${id} created successfully: S${id}`);
  const update = (taskId, change) => used("TaskUpdate", { taskId, ...change }, `Updated task #${taskId} status`);
  const first = [
    ...[1, 2, 3].map(create),
    update("1", { status: "completed" }),
    update("2", { status: "deleted" }),
    update("3", { subject: "Renamed" }),
    used("TaskUpdate", { taskId: "3", status: "completed" }, "Blocked by a hook", { details: { success: false } }),
  ];
  expect((await readClaude(...first)).plan).toEqual(["S1: completed", "Renamed: pending"]);
  expect((await readClaude(...first, update("3", { status: "completed" }), create(4))).plan).toEqual(["S4: pending"]);
});

test("Claude Code: a subagent reads as its task and its report", async () => {
  const input = { description: "Count", subagent_type: "Explore", prompt: "Count the files" };
  const trailer = "agentId: a1 (use SendMessage with summary: '<recap>')\n<usage>tool_uses: 1\nduration_ms: 8</usage>";
  const { lines } = await readClaude(
    used("Agent", input, `[Subagent hand-back] A warning. The report follows:\n  Two:\n    a, b\n${trailer}`),
    used("Task", input, "Async agent launched successfully.\nagentId: a2 (internal ID)\nDo not duplicate its work."),
  );
  expect(lines.slice(1)).toEqual([
    "Agent(Count): Two:\n  a, b\n(subagent a1)",
    "Task(Count): Started subagent a2 in the background.",
  ]);
});

test("Codex: a patch counts once, from its event or else from its call, in the folder where it ran", async () => {
  const update = (path) => patch(`*** Update File: ${path}\n@@\n same\n-old\n+new\n+more`);
  const changes = { "/app/a.ts": { type: "update", unified_diff: "@@\n+new" } };
  const shell = (script, more = {}) => ({ command: ["bash", "-lc", script], ...more });
  const { edits } = await readCodex(
    codex.response("custom_tool_call", { call_id: "1", name: "apply_patch", input: update("a.ts") }),
    codex.event("patch_apply_end", { call_id: "1", success: true, changes }),
    codex.output("1", applied("M a.ts")),
    ran("2", "shell", shell(`apply_patch <<'P'\n${update("b.ts")}\nP`, { workdir: "/lib" }), applied("M b.ts")),
    ran("3", "shell", shell(`cd src && apply_patch <<'P'\n${update("c.ts")}\nP`), applied("M c.ts")),
    ran("4", "shell", { command: ["apply_patch", update("bad.ts")] }, "apply_patch verification failed: no match"),
    ran("5", "shell", shell("cat old-log.txt"), applied("M quoted.ts")),
    ran("6", "apply_patch", { input: patch("*** Update File: d.ts\n*** Move to: e.ts\n@@\n+x") }, applied("M e.ts")),
  );
  expect(edits).toEqual([
    "/app/a.ts +1 -0",
    "/lib/b.ts +2 -1",
    "/app/src/c.ts +2 -1",
    "/app/d.ts +0 -0",
    "/app/e.ts +1 -0",
  ]);
});

test("Codex: a plan is read from its tool or from a script, unless it was refused", async () => {
  const plan = (step) => ({ plan: [{ step, status: "in_progress" }] });
  const script = `await tools.update_plan({ plan: [{ step: 'Close the } brace', status: "completed" },] }); text("ok")`;
  const direct = [
    ran("1", "update_plan", plan("A"), "Plan updated"),
    ran("2", "update_plan", plan("B"), "not allowed"),
  ];
  expect((await readCodex(...direct)).plan).toEqual(["A: in_progress"]);
  const scripted = [
    codex.response("custom_tool_call", { call_id: "3", name: "exec", input: script }),
    codex.output("3", "ok"),
  ];
  expect((await readCodex(...direct, scripted)).plan).toEqual(["Close the } brace: completed"]);
});

test("Codex: a subagent runs from its start until its report, and reads without JSON", async () => {
  const spawn = (id) =>
    ran(id, "spawn_agent", { agent_type: "explorer", message: `Study ${id}` }, `{"agent_id":"${id}"}`);
  const waited = ran(
    "w",
    "wait_agent",
    { targets: ["a", "b"] },
    '{"status":{"a":{"completed":"Fine"}},"timed_out":false}',
  );
  const { lines, delegations } = await readCodex(spawn("a"), spawn("b"), waited);
  expect(lines.slice(2)).toEqual([
    "spawn_agent(Study b): Started subagent b in the background.",
    "wait_agent(a b): Fine\n(subagent a)",
  ]);
  expect(delegations).toMatchObject([{ sessionId: "b", description: "Study b" }]);
});

test("Gemini CLI: an edit with no diff has the path of its result, and cancelled to-dos are left out", async () => {
  const toolCall = (name, args, output, status = "success") => ({
    ...{ id: name + status, name, args, status },
    result: [{ functionResponse: { response: { output } } }],
  });
  const list = [
    { description: "A", status: "blocked" },
    { description: "B", status: "cancelled" },
  ];
  const toolCalls = [
    toolCall(
      "write_file",
      { file_path: "a.md", content: "1\n2" },
      "Successfully created and wrote to new file: /x/a.md.",
    ),
    toolCall("write_file", { file_path: "/x/b.md", content: "1" }, "", "cancelled"),
    toolCall("write_todos", { todos: list }, "Updated"),
  ];
  const log = await read("gemini", [{ id: "1", type: "gemini", model: "pro", toolCalls }]);
  expect(log).toMatchObject({ edits: ["/x/a.md +2 -0"], plan: ["A: pending"] });
});

const LINES = fc.array(fc.constantFrom("a", "b", "", "+c", "-d", "*** Add File: e", "@@"), { maxLength: 12 });
const textOf = (lines) => lines.map((line) => `${line}\n`).join("");

test("a replacement's lines add up to the change in length, and its context counts for nothing", async () => {
  const property = fc.property(LINES, LINES, LINES, (context, before, after) => {
    const { added, removed } = countReplacement(textOf([...context, ...before]), textOf([...context, ...after]));
    expect(added - removed).toBe(after.length - before.length);
    expect(added).toBeLessThanOrEqual(after.length);
  });
  await checkProperty(property);
});

test("a patch's lines are counted by their signs, whatever they quote", async () => {
  const property = fc.property(LINES, LINES, LINES, (context, removed, added) => {
    const signed = [" ", "-", "+"].flatMap((sign, n) => [context, removed, added][n].map((line) => sign + line));
    const edits = editsOfPatch(`${patch(["*** Update File: x", "@@", ...signed].join("\n"))}\n+not in it`);
    expect(edits).toEqual([{ path: "x", added: added.length, removed: removed.length }]);
  });
  await checkProperty(property);
});
