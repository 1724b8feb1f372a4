import { execSync } from "node:child_process";
import { cpSync, existsSync, readFileSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { until, writeText } from "@shepherd/simulator";
import { expect, test } from "vitest";
import { pruneRuns } from "../../launcher-core/src/runs/prune.ts";
import { readSpec } from "../../launcher-core/src/store/specs.ts";
import { git, makeRepository } from "./support/common.ts";
import { scriptedLauncher, shareDaemon } from "./support/scripted.ts";

shareDaemon();

test("a worktree starts from an exact commit, is reported and handed on, and only its parent removes it", async () => {
  const { json, as, main, working, world, text } = await scriptedLauncher();
  makeRepository(main.cwd);
  const base = git(main.cwd, "rev-parse", "HEAD");
  git(main.cwd, "commit", "--allow-empty", "-m", "Later");
  const writer = await working("writer", ["--worktree", "fix/parser", "--base", "HEAD~1"]);
  const path = writer.cwd;
  expect((await json("worktree", "remove", "fix/parser")).error.message).toContain("in use by writer");
  expect((await as(writer).json("worktree", "remove", "fix/parser")).error.code).toBe("not_parent");

  writeText(join(path, "parser.ts"), "fixed");
  git(path, "add", ".");
  git(path, "commit", "-m", "Fix the parser");
  writeText(join(path, "notes é.md"), "unsaved");
  writeText(join(path, "debug.log"), "ignored");
  writer.answer("Fixed");
  const report = {
    ...{ branch: "fix/parser", base, path, head: git(path, "rev-parse", "HEAD"), dirty: true },
    commits: [{ subject: "Fix the parser" }],
    changedFiles: ["notes é.md", "parser.ts"],
  };
  expect((await json("wait")).runs[0].worktree).toMatchObject(report);
  expect((await json("run", "Review", "--worktree", "fix/parser", "--wait")).run.worktree).toMatchObject(report);

  const stranger = world.addAgent({ kind: "pi" });
  expect((await as(stranger).json("worktree", "remove", path)).error.code).toBe("not_parent");
  expect((await json("worktree", "list")).worktrees).toMatchObject([
    { ...report, blockers: [{ code: "unsaved" }, { code: "ignored" }] },
  ]);
  expect((await json("worktree", "remove", "writer")).error.code).toBe("worktree_blocked");
  expect((await text("worktree", "remove", "writer", "--preserve", "--discard-ignored")).code).toBe(0);
  expect(existsSync(path)).toBe(false);
  expect(git(main.cwd, "show", "fix/parser:notes é.md")).toBe("unsaved");
  expect(git(main.cwd, "log", "--format=%s", "main")).toBe("Later\nBegin");
  expect((await json("worktree", "list")).worktrees).toEqual([]);
});

test("removal fails closed, --preserve or not", async () => {
  const { json, main } = await scriptedLauncher();
  makeRepository(main.cwd);
  const { path } = (await json("run", "Look", "--worktree", "topic", "--wait")).run.worktree;
  const refusal = async () => (await json("worktree", "remove", "topic", "--preserve")).error?.message;

  for (const checkout of [main.cwd, path]) {
    writeText(join(checkout, "README.md"), checkout);
    git(checkout, "commit", "-am", "Change");
  }
  expect(() => git(path, "merge", "main")).toThrow();
  expect(await refusal()).toMatch(/conflicts in README.md.*a merge is under way/s);
  git(path, "merge", "--abort");

  git(path, "checkout", "--detach");
  git(path, "init", "vendored");
  git(path, "update-index", "--assume-unchanged", "README.md");
  expect(await refusal()).toMatch(/not on its branch.*other repositories inside it: vendored.*not to watch README.md/s);

  writeText(join(path, ".git"), "damaged");
  expect(await refusal()).toContain("its state is unknown");
  expect(existsSync(join(path, "README.md"))).toBe(true);
});

test("a worktree that the user made is never removed, even where the launcher once had one", async () => {
  const { json, main, world, reached } = await scriptedLauncher();
  makeRepository(main.cwd);
  const mine = join(world.home, "mine");
  git(main.cwd, "worktree", "add", "-b", "mine", mine);
  await json("run", "Look", "--worktree", "mine", "--wait");
  const { path } = (await json("run", "Look", "--name", "maker", "--worktree", "topic", "--wait")).run.worktree;
  await reached("maker", ({ pane }) => pane === "closed");
  git(main.cwd, "worktree", "remove", path);
  git(main.cwd, "worktree", "add", path, "topic");

  for (const folder of [mine, path]) {
    const { error } = await json("worktree", "remove", folder, "--preserve", "--discard-ignored");
    expect([error.message, existsSync(folder)]).toEqual([expect.stringContaining("did not make it"), true]);
  }
});

test("ignored files go only with the user's word, a repository among them never, and what is staged is saved", async () => {
  const { json, main, as, working } = await scriptedLauncher();
  makeRepository(main.cwd);
  writeText(join(main.cwd, ".git/info/exclude"), ".env\nnode_modules\ntarget\n");
  const { path } = (await json("run", "Look", "--worktree", "topic", "--wait")).run.worktree;
  const remove = (...flags: string[]) => json("worktree", "remove", "topic", "--preserve", ...flags);
  for (const file of ["node_modules/a/index.js", "target/CACHEDIR.TAG", "new/.env", "new/code.ts"])
    writeText(join(path, file), "Text");
  writeText(join(path, "README.md"), "Staged");
  git(path, "add", "README.md");
  writeText(join(path, "README.md"), "Later");

  expect((await remove()).error.message).toMatch(/:\n- ignored files that no commit saves: new\/\.env; .*$/);
  const child = as(await working("child", ["--read-only"]));
  expect((await child.json("worktree", "remove", "topic", "--discard-ignored")).error.code).toBe("not_user");
  git(path, "init", "node_modules/b/fork");
  expect((await remove("--discard-ignored")).error.message).toContain("repositories inside it: node_modules/b/fork");
  expect(readFileSync(join(path, "new/.env"), "utf8")).toBe("Text");

  rmSync(join(path, "node_modules/b"), { recursive: true });
  expect((await remove("--discard-ignored")).removed.ignored).toEqual(["new/.env"]);
  expect(["topic~1", "topic"].map((commit) => git(main.cwd, "show", `${commit}:README.md`))).toEqual([
    "Staged",
    "Later",
  ]);
});

test("a worktree has one writer at a time, and a shared checkout gets a warning", async () => {
  const { json, main, as, working, world, launches, script } = await scriptedLauncher();
  makeRepository(main.cwd);
  await json("run", "Look", "--name", "kept", "--worktree", "topic", "--keep", "--wait");
  const writer = await working("writer", ["--worktree", "topic"]);
  const stranger = as(world.addAgent({ kind: "pi", cwd: "app" }));
  const seconds = [
    json("run", "Edit", "--worktree", "topic"),
    json("run", "Edit", "--cwd", writer.cwd),
    json("send", "kept", "Edit"),
    stranger.json("run", "Edit", "--worktree", "topic"),
  ];
  for (const { error } of await Promise.all(seconds)) expect(error.message).toMatch(/^writer .* the worktree topic/);
  expect(launches.flatMap(({ pane }) => pane.prompts)).toEqual(["Look", "hold on"]);
  expect((await json("run", "Review", "--worktree", "topic", "--read-only", "--wait")).exit).toBe(0);
  expect((await as(writer).json("run", "Help me", "--wait")).run).toMatchObject({ state: "done", warnings: [] });

  script.reply = () => {};
  const race = await Promise.all([json, stranger.json].map((run) => run("run", "Edit", "--worktree", "fresh")));
  expect(race.map(({ exit }) => exit).sort()).toEqual([0, 1]);
  expect((await json("run", "Edit", "--name", "first")).run.warnings).toEqual([]);
  expect((await json("run", "Edit")).run.warnings).toEqual([expect.stringContaining("shares its checkout with first")]);
});

test("a resumed child never moves into the user's own checkout", async () => {
  const { json, main, launches } = await scriptedLauncher();
  makeRepository(main.cwd);
  await json("run", "Look", "--name", "one", "--worktree", "topic", "--wait");
  await json("worktree", "remove", "topic");
  git(main.cwd, "switch", "topic");
  expect((await json("send", "one", "Edit", "--wait")).run.state).toBe("failed");
  expect(launches).toHaveLength(1);
});

test("a new worktree is set up before any child starts in it, until that has succeeded once", async () => {
  const { json, main, launches, configure, reached, text } = await scriptedLauncher();
  makeRepository(main.cwd);
  writeText(join(main.cwd, ".git/info/exclude"), ".env\n");
  const wait = 'until test -f "$SHEPHERD_REPOSITORY/go.log"; do sleep 0.05; done';
  configure({ defaults: { setup: `echo ran >> ../setups; cp "$SHEPHERD_REPOSITORY/.env" . && ${wait}` } });
  const { run: failed } = await json("run", "Look", "--worktree", "topic", "--wait");
  expect(failed.failure).toEqual({ cause: "setup", text: expect.stringMatching(/set-up failed.*cp: /s) });

  writeText(join(main.cwd, ".env"), "KEY=1");
  await json("run", "Edit", "--name", "writer", "--worktree", "topic", "--check", "test -f .env");
  await reached("writer", ({ activity }) => activity);
  await json("run", "Read", "--name", "reader", "--worktree", "topic", "--read-only");
  await reached("reader", ({ worktree }) => worktree.path);
  expect([launches, (await text("list")).stdout]).toEqual([[], expect.stringContaining("Setting up: echo")]);
  writeText(join(main.cwd, "go.log"), "");
  expect((await json("wait")).runs).toMatchObject([{ state: "done" }, { state: "done" }]);
  const { path } = failed.worktree;
  expect(readFileSync(join(path, "../setups"), "utf8")).toBe("ran\nran\n");

  writeText(join(path, ".env"), "KEY=2");
  expect((await json("worktree", "remove", "topic")).error.message).toContain("no commit saves: .env");
  writeText(join(path, ".env"), "KEY=1");
  expect((await json("worktree", "remove", "topic")).exit).toBe(0);
});

test("a run with no set-up of its own waits for one that is under way, and is told if that has failed", async () => {
  const { json, main, launches, reached } = await scriptedLauncher();
  makeRepository(main.cwd);
  const setup = 'until test -f "$SHEPHERD_REPOSITORY/go.log"; do sleep 0.05; done; false';
  await json("run", "Edit", "--name", "writer", "--worktree", "topic", "--setup", setup);
  await reached("writer", ({ activity }) => activity);
  await json("run", "Read", "--name", "reader", "--worktree", "topic", "--read-only");
  await reached("reader", ({ worktree }) => worktree.path);
  expect(launches).toEqual([]);
  writeText(join(main.cwd, "go.log"), "");
  expect((await json("wait")).runs).toMatchObject([
    { failure: { cause: "setup" } },
    { state: "done", warnings: [expect.stringContaining("set-up has not succeeded")] },
  ]);
});

test("a result's command merges all of its work, committed or not, on its branch or off it", async () => {
  const { json, text, main, script } = await scriptedLauncher();
  makeRepository(main.cwd);
  script.reply = (agent, file) => {
    if (file === "detached") git(agent.cwd, "checkout", "--detach");
    if (file !== "nothing") writeText(join(agent.cwd, file), "Work");
    agent.answer("Done");
  };
  git(main.cwd, "tag", "tagged-branch");
  for (const file of ["it's", "detached", "tagged"]) {
    const { stdout } = await text("run", file, "--worktree", `${file}-branch`, "--wait");
    execSync(/^To merge it: (.*)$/m.exec(stdout)[1], { cwd: "/" });
    expect(git(main.cwd, "show", `main:${file}`)).toBe("Work");
  }
  const { path, merge } = (await json("run", "nothing", "--worktree", "idle", "--wait")).run.worktree;
  expect(merge).toBeNull();

  for (const checkout of [main.cwd, path]) {
    writeText(join(checkout, "README.md"), checkout);
    git(checkout, "commit", "-am", "Change");
  }
  expect(() => git(path, "merge", "main")).toThrow();
  expect((await json("worktree", "list")).worktrees.find((each) => each.path === path).merge).toBeNull();
});

test("old runs go, but not one that is live, has an unread result, a worktree or a log in use", async () => {
  const { json, main, world, reached, supervisorOf, working } = await scriptedLauncher();
  makeRepository(main.cwd);
  const finish = (name: string, ...flags: string[]) => json("run", "Look", "--name", name, "--wait", ...flags);
  await Promise.all([
    finish("old"),
    finish("resumed"),
    finish("kept", "--keep"),
    finish("branch", "--worktree", "topic"),
  ]);
  await json("run", "Look", "--name", "unread");
  await working("busy");
  for (const name of ["old", "resumed", "unread"])
    await reached(name, (run) => run.pane === "closed" && !supervisorOf(run));
  const names = async () => (await json("list")).runs.map(({ name }) => name).sort();
  expect(await names()).toContain("old");

  // Records name their folders, so pruning a copy of the home must not follow them to the original.
  const brief = '{"version":1,"retentionDays":1e-9}';
  const [copy, { folder }] = [join(world.home, "copy"), await reached("old", "done")];
  const group = dirname(dirname(folder));
  cpSync(folder, folder.replace(world.shepherdHome, copy), { recursive: true, verbatimSymlinks: true });
  writeText(join(copy, "config.json"), brief);
  await pruneRuns(copy);
  expect([folder, folder.replace(world.shepherdHome, copy)].map(existsSync)).toEqual([true, false]);

  // A group with no runs goes once the shell of its main has, since a Pi there may still be watching it.
  const stored = JSON.parse(readFileSync(join(group, "main.json"), "utf8"));
  const shells = { closed: Number(execSync("echo $$")), open: process.pid };
  const groups = Object.entries(shells).map(([name, shellPid]) => {
    const pane = { ...stored.pane, paneId: name, terminalId: name, shellPid };
    writeText(join(group, `../main-${name}/main.json`), JSON.stringify({ ...stored, pane }));
    return join(group, `../main-${name}`);
  });

  // A real Pi keeps its log in its run's folder, from where `run --resume` can open it.
  const [resumed, kept] = [await reached("resumed", "done"), await reached("kept", "done")];
  const resume = { kind: "pi", sessionId: "one", log: join(resumed.folder, "log.jsonl") };
  writeText(join(kept.folder, "spec.json"), JSON.stringify({ ...readSpec(kept), resume }));

  writeText(join(world.shepherdHome, "config.json"), brief);
  await finish("last", "--keep");
  await until(async () => !(await names()).includes("old"));
  expect(await names()).toEqual(["branch", "busy", "kept", "last", "resumed", "unread"]);
  await until(() => !existsSync(groups[0]));
  expect(existsSync(groups[1])).toBe(true);
});
