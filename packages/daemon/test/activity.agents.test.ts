import { globSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { readWholeLog } from "@shepherd/agents";
import { Hold, inOrder, realAgent, until } from "@shepherd/simulator";
import { testModel } from "@shepherd/simulator/testing";
import { expect, test } from "vitest";
import { daemonWorld } from "./daemon-world.ts";

const TASK = "SIDE-TASK: write the notes";
const STEPS = [
  ["Write", "completed"],
  ["Edit", "in_progress"],
  ["Test", "pending"],
];
const listOf = (field) => STEPS.map(([text, status]) => ({ [field]: text, status }));
const call = (name, input) => ({ name, input });

const addPatch = (path, text) => `*** Begin Patch\n*** Add File: ${path}\n${text.replace(/^./gm, "+$&")}*** End Patch`;
const editPatch = (path, from, to) =>
  `*** Begin Patch\n*** Update File: ${path}\n@@\n-${from}\n${to.replace(/^/gm, "+")}\n*** End Patch`;
const script = (tool, input) => ({
  name: "exec",
  input: {},
  freeform: `text(await tools.${tool}(${JSON.stringify(input)}));`,
});
const spawn = [
  { ...call("spawn_agent", { task_name: "notes", message: TASK }), namespace: "collaboration" },
  { ...call("wait_agent", {}), namespace: "collaboration" },
];

const claude = {
  write: (file_path, content) => call("Write", { file_path, content }),
  edit: (file_path, old_string, new_string) => call("Edit", { file_path, old_string, new_string }),
};

/** The calls by which each release writes, edits, plans and delegates. */
const CASES = {
  "claude, with tasks and a subagent in the background": {
    release: "claude",
    env: { CLAUDE_CODE_ENABLE_TASKS: "1", CLAUDE_CODE_ENABLE_TODO_TOOLS: "1" },
    ...claude,
    plan: [
      ...STEPS.map(([subject]) => call("TaskCreate", { subject, description: subject })),
      ...STEPS.map(([, status], index) => call("TaskUpdate", { taskId: String(index + 1), status })),
    ],
    delegate: [call("Agent", { description: "Write notes", prompt: TASK, run_in_background: true })],
  },
  "claude, with to-dos and a subagent that it waits for": {
    release: "claude",
    env: {
      CLAUDE_CODE_ENABLE_TASKS: "0",
      CLAUDE_CODE_ENABLE_TODO_TOOLS: "1",
      CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: "1",
    },
    ...claude,
    plan: [call("TodoWrite", { todos: listOf("content").map((todo) => ({ ...todo, activeForm: "Busy" })) })],
    delegate: [call("Agent", { description: "Write notes", prompt: TASK })],
  },
  codex: {
    release: "codex",
    args: ["-c", "features.multi_agent_v2=true", "-c", "tools.update_plan.enabled=true"],
    write: (...what) => ({ ...call("apply_patch", {}), freeform: addPatch(...what) }),
    edit: (...what) => call("exec_command", { cmd: `apply_patch <<'END'\n${editPatch(...what)}\nEND` }),
    plan: [call("update_plan", { plan: listOf("step") })],
    delegate: spawn,
  },
  "codex in code mode": {
    release: "codex",
    args: ["-m", "gpt-6.3-astra", "-c", "tools.update_plan.enabled=true"],
    write: (...what) => script("apply_patch", addPatch(...what)),
    edit: (...what) => script("apply_patch", editPatch(...what)),
    plan: [script("update_plan", { plan: listOf("step") })],
    delegate: spawn,
  },
  gemini: {
    release: "gemini",
    write: (file_path, content) => call("write_file", { file_path, content }),
    edit: (file_path, old_string, new_string) =>
      call("replace", { file_path, old_string, new_string, instruction: "Edit" }),
    plan: [call("write_todos", { todos: listOf("description") })],
    delegate: [call("invoke_agent", { agent_name: "generalist", prompt: TASK })],
  },
  opencode: {
    release: "opencode",
    write: (filePath, content) => call("write", { filePath, content }),
    edit: (filePath, oldString, newString) => call("edit", { filePath, oldString, newString }),
    plan: [call("todowrite", { todos: listOf("content").map((todo) => ({ ...todo, priority: "high" })) })],
    delegate: [call("task", { subagent_type: "general", description: "Write notes", prompt: TASK })],
  },
  "opencode-2": {
    release: "opencode-2",
    write: (path, content) => call("write", { path, content }),
    edit: (path, oldString, newString) => call("edit", { path, oldString, newString }),
    delegate: [call("subagent", { agent: "general", description: "Write notes", prompt: TASK })],
  },
  pi: {
    release: "pi",
    write: (path, content) => call("write", { path, content }),
    edit: (path, oldText, newText) => call("edit", { path, edits: [{ oldText, newText }] }),
  },
};

/** Shows Herdr the only conversation that is no subagent's. */
async function addPane(world, { kind, cwd, profile }) {
  const [name] = globSync(profile.logs.files, { cwd: world.home }).sort();
  const path = join(world.home, name);
  // A database's refusal lists its sessions.
  const { location } = await readWholeLog(path).catch(({ message }) =>
    readWholeLog(path, { sessionId: /ses_\w+/.exec(message)[0] }),
  );
  const session = kind === "pi" ? { kind: "path", value: path } : { kind: "id", value: location.sessionId };
  const processes = [{ pid: 5_000_000, name: kind, argv: [kind, "--resume", location.sessionId], cwd }];
  return world.herdr.addAgent({ kind, cwd, status: "working", ...(kind === "gemini" ? { processes } : { session }) });
}

test.each(Object.entries(CASES))("%s: its real edits, plan and subagent are shown", async (_, tools) => {
  const { release, env, args, write, edit, plan = [], delegate = [] } = tools;
  const daemon = await daemonWorld();
  const { world } = daemon;
  const cwd = world.folder("app");
  const [main, notes] = [join(cwd, "main.txt"), join(cwd, "notes.txt")];
  const hold = new Hold();
  const calls = [...plan, write(main, "one\ntwo\n"), edit(main, "two", "2\n3"), edit(join(cwd, "none.txt"), "a", "b")];
  const parent = inOrder(...[...calls, ...delegate].map((each) => ({ toolCalls: [each] })), {
    text: "All done",
    hold: delegate.length > 0 ? undefined : hold,
  });
  const report =
    release === "gemini"
      ? { toolCalls: [call("complete_task", { result: { response: "Noted" } })] }
      : { text: "Noted" };
  const child = inOrder({ toolCalls: [write(notes, "note\n")] }, { ...report, hold });
  const model = await testModel((request) => {
    const isChild = request.prompt.includes(TASK) || JSON.stringify(request.body).includes(`_content":"${TASK}`);
    return (isChild ? child : parent)(request);
  });
  const agent = await realAgent(release, { home: world.home, cwd, model, env });
  const run = world.own(agent.run("Do the work", args));
  await Promise.race([hold.reached, run.finished]);

  const pane = await addPane(world, agent);
  const history = async () => (await daemon.row(pane))?.history;
  await until(async () => (await history())?.messageCount > calls.length);
  expect((await history()).plan).toEqual(plan.length > 0 ? listOf("text") : []);
  const subagent =
    delegate.length > 0 && (await until(async () => (await history()).background.find(({ activity }) => activity)));
  if (subagent) {
    expect(subagent).toMatchObject({ kind: "subagent", description: expect.stringMatching(/write.* notes/i) });
    expect(subagent.activity).toMatch(/notes\.txt/);
  }

  hold.release();
  await run.finished;
  await until(async () => (await history()).background.length === 0 && (await history()).turn === "finished");
  const { files } = await daemon.ask("files", { target: pane.id, scope: { all: true } });
  expect(readFileSync(main, "utf8")).toBe("one\n2\n3\n");
  expect(files.map(({ path, added, removed }) => `${basename(path)} +${added} -${removed}`)).toEqual([
    ...(subagent ? ["notes.txt +1 -0"] : []),
    "main.txt +4 -1",
  ]);
  expect((await daemon.ask("digest", { scope: { all: true } })).agents[0].files).toEqual(files);
  if (!subagent) return;
  const read = await daemon.ask("agent/read", { target: pane.id, scope: { all: true }, notices: true });
  const shown = read.agent.messages.slice(calls.length + 1).map(({ input = "", text }) => `${input} ${text}`);
  expect(shown.join("\n")).toContain("Noted");
  expect(shown.join("\n")).not.toMatch(/[<{[]|\w=/);
  const { conversation } = await daemon.ask("history/read", { id: subagent.conversationId });
  expect(conversation.messages.map(({ text }) => text).slice(-3)).toEqual([TASK, expect.any(String), "Noted"]);
});
