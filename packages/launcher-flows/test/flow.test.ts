import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { Mailbox } from "@shepherd/launcher-core/storage";
import { until, writeText } from "@shepherd/simulator";
import { holderOf } from "@shepherd/system/lock";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { supervisorLock } from "../../launcher-core/src/store/runs.ts";
import { eventsOf, git, makeRepository } from "../../shepherd-launcher/test/support/common.ts";
import { flowHelpersFor } from "../../shepherd-launcher/test/support/flows.ts";
import { scriptedLauncher, shareDaemon } from "../../shepherd-launcher/test/support/scripted.ts";

shareDaemon();

async function flowLauncher(options = {}) {
  const launcher = await scriptedLauncher(options);
  const { main, launches, world } = launcher;
  return {
    ...launcher,
    ...flowHelpersFor(world),
    write: (flow, path = "my.yaml") =>
      writeText(join(main.cwd, path), typeof flow === "string" ? flow : stringify(flow)),
    prompts: () => launches.flatMap(({ pane }) => pane.prompts),
    childAt: (prompt) => launches.findLast(({ pane }) => pane.prompts[0] === prompt),
  };
}

const reader = (task, more) => ({ task, readOnly: true, ...more });

test("passes text along once and as it is, within its concurrency, and reports what was spent", async () => {
  const { json, text, write, prompts, childAt, stepsReach, main, world } = await flowLauncher();
  write("Finish: {outputs.first} | {outputs.notes}\r\n{previous} too", "last.md");
  write([
    { task: "Begin {task}", as: "first", phase: "Open" },
    {
      phase: "Look",
      concurrency: 2,
      parallel: [
        reader("hold a", { label: "A" }),
        reader("hold b", { label: "B" }),
        reader("c", { as: "notes", returns: "path", output: "notes.md" }),
      ],
    },
    { file: "last.md", phase: "Close" },
  ]);
  const task = `- "$&" {previous} '{task}'\n$(reboot) now`;
  const { flow } = await json("flow", "my.yaml", task);
  await stepsReach("done", "working", "working");
  write("Edited while it runs: [");
  expect((await text("flow", "show", flow.id)).stdout).toMatch(
    /^Open: 1\/1\n.*\nLook: 0\/2\n {2}A +working.*\n {2}B .*\nClose: to come$/m,
  );
  expect(await json("wait", "--timeout", "10ms")).toMatchObject({ exit: 124 });
  childAt("hold b").agent.answer("Saw b");
  await stepsReach("done", "working", "done", "done");
  childAt("hold a").agent.answer("Saw a");

  const notices = await until(
    () =>
      new Mailbox(world.shepherdHome, flow.parent).unread().length > 0 &&
      new Mailbox(world.shepherdHome, flow.parent).unread(),
  );
  const done = await json("flow", "wait", "my");
  const notes = join(main.cwd, "notes.md");
  const last = `Finish: Answer to: Begin ${task} | ${notes}\n## A\n\nSaw a\n\n## B\n\nSaw b\n\n## notes\n\n${notes} too`;
  expect(prompts().at(-1)).toBe(last);
  expect(done).toMatchObject({ exit: 0, answer: `Answer to: ${last}`, flow: { state: "done" } });
  expect(readFileSync(notes, "utf8").trim()).toBe("Answer to: c");
  expect(notices).toMatchObject([
    { about: flow.id, kind: "result", text: expect.stringContaining("Answer to: Finish") },
  ]);
  expect(new Mailbox(world.shepherdHome, flow.parent).unread()).toEqual([]);

  const tokens = (await json("list")).runs.reduce((sum, run) => sum + run.usage.tokens, 0);
  expect(readFileSync(done.flow.report, "utf8")).toContain(`| Total |  |  |  | ${tokens.toLocaleString("en-US")} |`);
  expect(JSON.parse(readFileSync(join(flow.folder, "status.json"), "utf8"))).toMatchObject({
    version: 1,
    usage: { tokens },
  });
  const events = eventsOf(flow);
  expect(events.map(({ sequence }) => sequence)).toEqual(events.map((_, at) => at + 1));
  expect([events[0].type, events.at(-1).type]).toEqual(["started", "ended"]);
});

test("names the line of each fault, and starts nothing", async () => {
  const { text, write, launches, main } = await flowLauncher();
  makeRepository(main.cwd);
  write("", "src/index.ts");
  const cases = [
    ["- task: '{task}'\n- role: writer\n  tsak: x\n", /my\.yaml:3: unknown key tsak\. The keys here are: .*task/],
    ["- task: {task}\n", /my\.yaml:1: .*in quotes/],
    ["- task: a\n- task: [\n", /my\.yaml:\d: /],
    [
      "stages:\n  - task: '{task}'\n  - role: reviewr\n  - task: '{outputs.plan}'\n",
      /:3: There is no role reviewr.*\n.*:4: \{outputs\.plan\} is not/,
    ],
    [
      "- task: '{task}'\n- parallel:\n    - task: a\n    - task: b\n      cwd: src\n",
      /:4: two parallel steps could write in/,
    ],
    ["- each: '{task}'\n  task: '{item}'\n  worktree: one\n", /:1: two parallel steps could write in the worktree one/],
    ["- task: '{task}'\n- worktree: 'x/{previous}'\n", /:2: only \{flow\} and \{index\}/],
    ["- repeat:\n    - repeat:\n        - task: a\n", /:2: .*cannot hold another/],
    ["- task: '{task}'\n  kind: codex\n  tools: read\n", /:1: .*codex/],
    ["- task: '{task}'\n- task: 'Fix {previuos}'\n", /:2: \{previuos\} is no placeholder\. Did you mean \{previous\}/],
    ["- - task: a\n  - task: b\n", /:1: a stage must be a step.*`parallel`/],
    ["version: 2\nstages: []\n", /Upgrade/],
    ["", /must be a list of stages/],
  ];
  for (const [flow, message] of cases) {
    write(flow);
    const { code, stderr } = await text("flow", "my.yaml", "Do it");
    expect([code > 0, stderr]).toEqual([true, expect.stringMatching(message)]);
  }
  expect((await text("flow", "review-loop")).stderr).toContain("needs a task");
  expect((await text("flow", "reviewloop", "x")).stderr).toContain("Known flows: arena, bug-fix,");
  expect(launches).toEqual([]);
});

test("a step whose tools only read is no writer", async () => {
  const { json, write } = await flowLauncher();
  const errorWith = async (tools: string) => {
    write(`- parallel:\n    - { task: a }\n    - { task: b, tools: [${tools}] }\n`);
    return (await json("flow", "check", "my.yaml")).error?.message;
  };
  expect(await errorWith("read, Grep")).toBeUndefined();
  expect(await errorWith("read, bash")).toContain("two parallel steps could write");
});

test("a review loop stops for the user's decision, and takes it to the writer and the next reviewer", async () => {
  const { json, script, prompts, main } = await flowLauncher();
  makeRepository(main.cwd);
  const reviews = ["Keep the old flag or drop it?\nVERDICT: decision", "Good.\nVERDICT: clean"];
  script.reply = (agent, prompt) => {
    if (prompt.startsWith("Review")) return agent.answer(reviews.shift());
    writeText(join(main.cwd, "flag.ts"), prompt.includes("Drop it") ? "// dropped\n" : "// kept\n");
    return agent.answer("Written.");
  };
  const asked = await json("flow", "review-loop", "Rename the flag", "--wait");
  expect(asked).toMatchObject({
    exit: 3,
    flow: { state: "needs_decision" },
    answer: expect.stringContaining("old flag"),
  });
  expect((await json("flow", "resume", asked.flow.id)).error.message).toContain("decision");

  const done = await json("flow", "resume", asked.flow.id, "Drop it", "--wait");
  expect(done.flow.steps.map(({ phase, verdict }) => [phase, verdict])).toEqual([
    ["Write", null],
    ["Review", "decision"],
    ["Apply", null],
    ["Review", "clean"],
  ]);
  expect([done.exit, prompts()[1], prompts()[3]]).toEqual([
    0,
    expect.stringContaining("+// kept"),
    expect.stringMatching(/\+\/\/ dropped.*Drop it/s),
  ]);
  expect(git(main.cwd, "status", "--short")).toBe("?? flag.ts");
});

test("a flow is stopped as a whole, and a resume redoes only what was cut short", async () => {
  const { json, write, script, prompts, stepsReach, herdr } = await flowLauncher();
  write([{ task: "one" }, { parallel: [reader("hold a"), reader("hold b"), reader("c")], concurrency: 2 }]);
  const { flow } = await json("flow", "my.yaml");
  await stepsReach("done", "working", "working");
  expect((await json("flow", "resume", flow.id)).error.message).toContain("still running");
  const stopped = await json("stop", flow.id);
  expect(stopped).toMatchObject({
    exit: 0,
    flow: { state: "cancelled", steps: [{ state: "done" }, { state: "cancelled" }, { state: "cancelled" }] },
  });
  await until(() => herdr.panes.length === 1);

  script.reply = (agent) => agent.answer("Done.");
  expect(await json("flow", "resume", flow.id, "--wait")).toMatchObject({ exit: 0 });
  expect(prompts().sort()).toEqual(["c", "hold a", "hold a", "hold b", "hold b", "one"]);
});

test("after a crash, a resume from another pane takes up the steps that lived and redoes the one that was lost", async () => {
  const { json, write, script, prompts, stepsReach, kill, childAt, world, as } = await flowLauncher({ built: true });
  write([
    { task: "one" },
    { parallel: [reader("hold a"), reader("hold b"), reader("hold c")] },
    { task: "{previous}" },
  ]);
  const { flow } = await json("flow", "my.yaml");
  await stepsReach("done", "working", "working", "working");
  await kill(flow);
  expect(await json("flow", "wait", flow.id)).toMatchObject({ exit: 1, flow: { state: "crashed" } });
  childAt("hold a").agent.answer("A while it was down");
  childAt("hold b").pane.close();
  script.reply = (agent, prompt) => agent.answer(prompt === "hold b" ? "B again" : prompt);

  const other = as(world.addAgent({ kind: "pi" }));
  const resumes = await Promise.all([other.json("flow", "resume", flow.id), other.json("flow", "resume", flow.id)]);
  expect(resumes.map(({ exit }) => exit).sort()).toEqual([0, 1]);
  await stepsReach("done", "done", "failed", "working", "done");
  childAt("hold c").agent.answer("C after the resume");
  const done = await other.json("flow", "wait", flow.id);
  expect(done).toMatchObject({
    exit: 0,
    answer: expect.stringMatching(/A while it was down.*B again.*C after the resume/s),
  });
  expect(prompts().slice(0, -1).sort()).toEqual(["hold a", "hold b", "hold b", "hold c", "one"]);
});

test("a resume after a crash redoes a step whose run has been deleted", async () => {
  const { json, write, script, stepsReach, kill, childAt, reached } = await flowLauncher();
  write([{ task: "hold a", name: "lost" }]);
  const { flow } = await json("flow", "my.yaml");
  await stepsReach("working");
  await kill(flow);
  childAt("hold a").agent.answer("While it was down");
  const run = await reached("lost", "done");
  await until(() => !holderOf(supervisorLock(run)));
  rmSync(run.folder, { recursive: true });
  script.reply = (agent) => agent.answer("Again");
  expect(await json("flow", "resume", flow.id, "--wait")).toMatchObject({ exit: 0, answer: "Again" });
});

test("a failed step ends the flow once its siblings finish, and a blocked one is told of", async () => {
  const { json, write, prompts, stepsReach, childAt } = await flowLauncher();
  write([{ parallel: [reader("hold a", { label: "A" }), reader("hold b")] }, { task: "never" }]);
  const { flow } = await json("flow", "my.yaml");
  await stepsReach("working", "working");
  childAt("hold a").pane.close();
  childAt("hold b").agent.requestApproval("rm -rf build");
  await stepsReach("failed", "blocked");
  expect(await json("flow", "wait", flow.id)).toMatchObject({ exit: 3, flow: { state: "blocked" } });
  childAt("hold b").agent.toolResult("ok").answer("Done.");
  await stepsReach("failed", "done");
  expect(await json("flow", "wait", flow.id)).toMatchObject({
    exit: 1,
    flow: { state: "failed", reason: expect.stringMatching(/^A: /) },
  });
  expect(prompts()).not.toContain("never");
});

test("interrogate spreads over the listed models, and waits for room under the cap on children", async () => {
  const { json, configure, launches, main, write, prompts } = await flowLauncher();
  makeRepository(main.cwd);
  expect((await json("flow", "interrogate")).error.code).toBe("no_diff");
  git(main.cwd, "switch", "-c", "topic");
  write("A changed app.\n```\n", "README.md");
  git(main.cwd, "commit", "-am", "Change it");
  configure({
    limits: { children: 2 },
    profiles: { a: { kind: "codex" }, a2: { kind: "codex" }, b: { kind: "pi" }, c: { kind: "claude" } },
    tasks: { review: ["a", "a2", "b", "c"] },
  });
  expect(await json("flow", "interrogate", "--base", "main", "--wait")).toMatchObject({
    exit: 0,
    flow: { warnings: [] },
  });
  expect(
    launches
      .slice(0, 3)
      .map(({ kind }) => kind)
      .sort(),
  ).toEqual(["claude", "codex", "pi"]);
  expect(prompts()[0]).toMatch(/````diff\n.*-An app\.\n\+A changed app\./s);
});

test("a child that started a flow is not finished between its steps", async () => {
  const { working, write, as, stepsReach, childAt, stored, reached } = await flowLauncher();
  write([{ task: "hold first" }, { task: "hold second" }]);
  const child = await working("middle");
  const { flow } = await as(child).json("flow", "my.yaml");
  child.answer("I started a flow.");
  await reached("middle", "waiting");
  await stepsReach("working");
  childAt("hold first").agent.answer("1");
  await stepsReach("done", "working");
  expect(stored("middle").state).toBe("waiting");
  childAt("hold second").agent.answer("The flow's answer");
  const run = await reached("middle", "done");
  expect(run.result.text).toContain(flow.id);
});

test("with --worktree, every step works in one new checkout and is shown its diff", async () => {
  const { json, script, prompts, launches, main } = await flowLauncher();
  makeRepository(main.cwd);
  script.reply = (agent, prompt) => {
    if (prompt.startsWith("Carry out")) writeText(join(agent.cwd, "new.ts"), "// new\n");
    return agent.answer(prompt.startsWith("Look for") ? "It breaks x.\nVERDICT: blocker" : "VERDICT: clean");
  };
  const ended = await json("flow", "plan-write-validate", "Add it", "--worktree", "topic", "--wait");
  expect(ended).toMatchObject({ exit: 1, flow: { state: "rejected", reason: "regressions reports a blocker" } });
  expect(ended.answer).toContain("It breaks x.");
  expect(new Set(launches.map(({ pane }) => pane.cwd)).size).toBe(1);
  expect(prompts().at(-1)).toContain("+// new");
  expect(git(main.cwd, "status", "--short")).toBe("");
});

test("--worktree also takes in a step that has its own folder", async () => {
  const { json, write, launches, main } = await flowLauncher();
  write("", "src/index.ts");
  makeRepository(main.cwd);
  write([{ task: "Edit", cwd: "src" }]);
  await json("flow", "my.yaml", "--worktree", "topic", "--wait");
  expect(launches.map(({ pane }) => pane.cwd)).toEqual([expect.stringMatching(/topic\/src$/)]);
});

test("runs a flow that has no place for the task given, and says so", async () => {
  const { json, write } = await flowLauncher();
  write([{ task: "Fixed words" }]);
  expect(await json("flow", "my.yaml", "Unused", "--wait")).toMatchObject({
    exit: 0,
    answer: "Answer to: Fixed words",
    flow: { warnings: [expect.stringContaining("No step of my gets the task")] },
  });
});

test("a bare wait gathers runs and flows together, and tells once of a flow whose process was killed", async () => {
  const { json, text, write, stepsReach, kill } = await flowLauncher();
  write([reader("hold a")], "slow.yaml");
  write([reader("Quick")], "quick.yaml");
  const { flow } = await json("flow", "slow.yaml");
  await stepsReach("working");
  await json("flow", "quick.yaml");
  await json("run", "Alone");
  const waiting = text("wait");
  await stepsReach("done");
  await kill(flow);
  const { code, stdout } = await waiting;
  expect([code, stdout]).toEqual([1, expect.stringMatching(/Answer to: Alone.*: crashed.*Answer to: Quick/s)]);
  expect(await json("wait")).toEqual({ exit: 0, status: "done", runs: [], flows: [] });

  await json("flow", "resume", flow.id);
  await kill(flow);
  expect(await json("wait")).toMatchObject({ exit: 1, flows: [{ id: flow.id, state: "crashed" }] });
});

test("a child hears that its flow was killed before it counts as done", async () => {
  const { working, write, as, stepsReach, childAt, reached, kill } = await flowLauncher();
  write([{ task: "hold first" }, { task: "second" }]);
  const child = await working("middle");
  const { flow } = await as(child).json("flow", "my.yaml");
  child.answer("I started a flow.");
  await stepsReach("working");
  await kill(flow);
  childAt("hold first").agent.answer("1");
  expect((await reached("middle", "done")).result.text).toContain(`${flow.id}): crashed`);
});

test("a flow tells what its worktrees hold and lack, removes them at once, and is pruned only after them", async () => {
  const { json, text, write, script, main, world } = await flowLauncher();
  makeRepository(main.cwd);
  write([{ task: "Here" }, { task: "There", label: "apart", worktree: "topic" }], "../two.yaml");
  script.reply = (agent) => {
    writeText(join(agent.cwd, "draft.md"), "Draft");
    agent.answer("Written.");
  };
  const { flow } = await json("flow", "../two.yaml", "--wait");
  expect(flow.warnings).toEqual([
    expect.stringMatching(/^apart: Uncommitted changes in .* are not in the worktree/),
    expect.stringMatching(/^The branch topic lacks work that is still uncommitted/),
  ]);
  expect(readFileSync(flow.report, "utf8")).toContain(flow.warnings[0]);
  expect((await text("show", flow.id)).stdout).toMatch(
    /^Worktree: topic .*\n {2}draft.md\nTo merge it: .* merge topic$/m,
  );

  script.reply = (agent) => agent.answer("Nothing to do.");
  const started = (await json("flow", "arena", "Try it", "--base", "HEAD")).flow;
  expect(started.warnings).toContainEqual(expect.stringMatching(/^Uncommitted changes/));
  expect((await json("flow", "wait", started.id)).flow.warnings).toEqual(started.warnings);

  const remove = (...flags) => json("worktree", "remove", started.id, ...flags);
  const branches = async () => (await json("worktree", "list")).worktrees.map(({ branch }) => branch).sort();
  expect((await remove("--except", "b")).error.code).toBe("usage");
  expect((await remove("--except", `arena/${started.id}-b`)).worktrees).toHaveLength(2);
  expect(await branches()).toEqual([`arena/${started.id}-b`, "topic"]);
  await remove();

  writeText(join(world.shepherdHome, "config.json"), '{"version":1,"retentionDays":1e-9}');
  write([{ task: "Last" }]);
  await json("flow", "my.yaml", "--wait");
  await until(() => !existsSync(started.folder));
  expect(existsSync(flow.report)).toBe(true);
});

test("a step that is run again is told what its last try did", async () => {
  const { json, write, script, prompts, main } = await flowLauncher();
  makeRepository(main.cwd);
  write([{ task: "Migrate" }]);
  script.reply = (agent) => agent.tool("./migrate up", "Applied 0042").apiError("Overloaded");
  const { flow } = await json("flow", "my.yaml", "--wait");
  script.reply = (agent) => agent.answer("Done.");
  expect((await json("flow", "resume", flow.id, "--wait")).exit).toBe(0);
  expect(prompts()).toEqual(["Migrate", expect.stringMatching(/^Migrate\n.*Overloaded.*migrate up => Applied 0042/s)]);
});
