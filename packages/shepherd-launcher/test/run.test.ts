import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { KINDS, until, writeText } from "@shepherd/simulator";
import { expect, test } from "vitest";
import { eventsOf, launcherFor } from "./support/common.ts";
import { scriptedLauncher, shareDaemon } from "./support/scripted.ts";

shareDaemon();

test("children of every kind fan out into an Agents tab, and each result is gathered once", async () => {
  const { json, herdr, main, script, reached, launches } = await scriptedLauncher();
  script.reply = () => {};
  const receipts = await Promise.all(KINDS.map((kind) => json("run", `Task of ${kind}`, "--kind", kind)));
  expect(receipts.map(({ run }) => [run.name, run.state])).toEqual(KINDS.map((kind) => [kind, "starting"]));
  for (const kind of KINDS) await reached(kind, "working");

  const { tabs, focused_pane_id } = await herdr.client.snapshot();
  expect(focused_pane_id).toBe(main.pane.id);
  for (const { pane, kind, agent } of launches) {
    expect(tabs.find((tab) => tab.tab_id === pane.tabId)?.label).toBe("Agents");
    expect(pane.tokens.shepherd_parent).toBe("lead");
    expect(pane.env.SHEPHERD_LAUNCH_DEPTH).toBe("1");
    expect(pane.prompts).toEqual([`Task of ${kind}`]);
    agent.answer(`Result of ${kind}`);
  }

  const gathered = await json("wait");
  expect(gathered).toMatchObject({ exit: 0, status: "done" });
  expect(gathered.runs.map((run) => run.result.text).sort()).toEqual(KINDS.map((kind) => `Result of ${kind}`).sort());
  expect(gathered.runs.every((run) => run.usage.tokens > 0)).toBe(true);
  expect((await json("wait")).runs).toEqual([]);
  await until(() => herdr.panes.length === 1);
});

test("a run's folder holds its status, its events and its whole result, which show pages", async () => {
  const { json, text, script, world } = await scriptedLauncher();
  const answer = `\u001b[31m${"A long answer 😀 ".repeat(3000)}The end.`;
  script.reply = (agent) => agent.answer(answer);
  const { run } = await json("run", "Write a lot", "--name", "writer", "--wait");
  expect(run.result.text).toBe(answer);
  expect(readFileSync(join(run.folder, "result.md"), "utf8")).toBe(answer);
  expect(JSON.parse(readFileSync(join(run.folder, "status.json"), "utf8"))).toMatchObject({
    version: 1,
    state: "done",
  });
  const types = eventsOf(run).map(({ type }) => type);
  expect(types).toEqual(expect.arrayContaining(["created", "prompt_sent", "prompt_delivered", "answer", "ended"]));

  const first = (await json("show", "writer", "--limit", "30001")).answer;
  const second = (await json("show", "writer", "--offset", String(first.nextOffset), "--limit", "99999")).answer;
  expect([first.text + second.text, second.nextOffset]).toEqual([answer, null]);
  const shown = (await text("show", "writer")).stdout;
  expect(shown).toMatch(/^writer: done \(claude, [\d,]+ tokens/);
  expect(shown).toContain("show writer --offset 24000");
  expect(shown).not.toContain("\u001b");
  expect((await text("list")).stdout).toMatch(/writer +done +claude/);

  const output = join(world.home, "out/answer.md");
  const written = await text("run", "Again", "--output", output, "--wait");
  expect(readFileSync(output, "utf8")).toBe(answer);
  expect(written.stdout).toContain(`Its answer is in ${output}`);
  expect(written.stdout).not.toContain("A long answer");
});

test("task text is pasted exactly, and never reaches a command line", async () => {
  const { json, spawn, launches, main } = await scriptedLauncher({ built: true });
  const awkward = `--force=yes "a" 'b' $(touch pwned) \`id\`\n\n  - 日本語`;
  writeText(join(main.cwd, "task.md"), "\ufeffOne\r\nTwo\r\n");
  const results = await Promise.all([
    json("run", awkward, "--wait"),
    json("run", "--wait", "--", "--json"),
    json("run", "--file", "task.md", "--wait"),
    json("run", "!rm -rf build", "--wait"),
    spawn(["run", "--file", "-", "--wait"], "/clear").finished,
  ]);
  expect(results.map((result) => result.exit ?? result.code)).toEqual([0, 0, 0, 0, 0]);
  const expected = [awkward, "--json", "One\nTwo", "Task:\n!rm -rf build", "Task:\n/clear "];
  expect(launches.flatMap(({ pane }) => pane.prompts).sort()).toEqual(expected.sort());
  expect(launches.flatMap(({ args }) => args).join(" ")).not.toMatch(/pwned|rm -rf/);
  expect(existsSync(join(main.cwd, "pwned"))).toBe(false);
});

test("wait tells done, failed, blocked and timed out apart", async () => {
  const { json, working, reached, spawn } = await scriptedLauncher();
  const [slow, asker] = await Promise.all([working("slow"), working("asker")]);
  const following = spawn(["show", "slow", "--follow", "--json"]);
  expect(await json("wait", "slow", "--timeout", "0.2")).toMatchObject({ exit: 124, runs: [{ state: "working" }] });

  asker.requestApproval("rm -rf build");
  const blocked = await json("wait", "slow", "asker", "--any");
  expect(blocked).toMatchObject({ exit: 3, runs: [{ name: "asker", attention: { kind: "approval" } }] });
  expect(blocked.runs[0].attention.text).toContain("rm -rf build");
  expect((await json("send", "asker", "yes", "--steer")).error.code).toBe("agent_blocked");
  asker.toolResult("removed");
  await reached("asker", "working");
  asker.answer("Cleaned");
  expect(await json("wait", "--any")).toMatchObject({ exit: 0, runs: [{ name: "asker" }] });

  slow.pane.close();
  expect(await json("wait", "--any")).toMatchObject({
    exit: 1,
    runs: [{ name: "slow", failure: { cause: "closed" } }],
  });
  await following.finished;
  expect(following.records().at(-1).run.state).toBe("failed");
});

test("what is wrong with a call is said before any pane exists", async () => {
  const { json, herdr, world, main, as } = await scriptedLauncher();
  const refusals = [
    [["--role", "nobody"], "unknown_role"],
    [["--kind", "codex", "--tools", "read"], "unsupported_setting"],
    [["--kind", "gemini", "--thinking", "high"], "unsupported_setting"],
    [["--model", "task:review"], "unknown_task"],
    [["--skills", "nothing"], "unknown_skill"],
    [["--worktree", "topic"], "invalid_worktree"],
    [["--name", "Bad Name"], "usage"],
    [["--cwd", "nowhere"], "usage"],
    [["--timeout", "soon"], "usage"],
    [["--output", "."], "usage"],
    [["--nonsense"], "usage"],
  ];
  const answers = await Promise.all(refusals.map(([flags]) => json("run", "Do it", ...flags)));
  expect(answers.map(({ error, exit }) => [error.code, exit])).toEqual(
    refusals.map(([, code]) => [code, code === "usage" ? 2 : 1]),
  );
  expect((await as(main, { SHEPHERD_LAUNCH_DEPTH: "3" }).json("run", "Do it")).error.code).toBe("too_deep");
  expect((await launcherFor(world, world.env, main.cwd).json("run", "Do it")).error.code).toBe("outside_herdr");
  expect(herdr.panes).toHaveLength(1);
});

test("a fork starts from the caller's own conversation, and only in its kind", async () => {
  const { json, main, launches } = await scriptedLauncher();
  main.turn("Plan the work", "Here is a plan.");
  expect((await json("run", "Go on", "--fork", "--kind", "pi")).error.code).toBe("unsupported_setting");
  expect((await json("run", "Go on", "--fork", "--wait")).status).toBe("done");
  expect(launches[0].args.slice(0, 3)).toEqual(["--resume", main.logPath, "--fork-session"]);
  expect(launches[0].pane.prompts[0]).toMatch(/a copy of the agent above.*\nGo on$/s);
});

test("a command that Codex's shared server runs acts for its own thread, not for the pane in its variables", async () => {
  const { as, main, world, launches } = await scriptedLauncher();
  const codex = world.addAgent({ kind: "codex", name: "real-caller" }).turn("Plan", "A plan.");
  const { run } = await as(main, { CODEX_THREAD_ID: codex.sessionId }).json("run", "Go on", "--fork", "--wait");
  expect(run).toMatchObject({ state: "done", parent: { name: "real-caller" } });
  expect(launches[0].args.slice(0, 2)).toEqual(["fork", codex.sessionId]);
});

test("calls made at once share no name and do not pass the cap together", async () => {
  const { json, configure } = await scriptedLauncher({ built: true });
  configure({ limits: { children: 3 } });
  const answers = await Promise.all([1, 2, 3, 4].map(() => json("run", "hold on")));
  const got = answers.map(({ run, error }) => run?.name ?? error.code).sort();
  expect(got).toEqual(["claude", "claude-2", "claude-3", "too_many_children"]);
  await json("stop", "claude");
  expect((await json("run", "hold on", "--name", "claude-2")).error.code).toBe("name_taken");
});

test("--json may stand before the command", async () => {
  const { text } = await scriptedLauncher({ built: true });
  expect(JSON.parse((await text("--json", "worktree", "list")).stdout)).toEqual({ worktrees: [] });
  const { run } = JSON.parse((await text("--json", "run", "--wait", "--", "--json")).stdout);
  expect(run.result.text).toBe("Answer to: --json");
});
