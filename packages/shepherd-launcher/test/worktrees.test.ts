import { existsSync } from "node:fs";
import { join } from "node:path";
import { writeText } from "@shepherd/simulator";
import { expect, test } from "vitest";
import { git, makeRepository } from "./support/common.ts";
import { scriptedLauncher } from "./support/scripted.ts";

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
  expect((await json("worktree", "list")).worktrees).toMatchObject([{ ...report, blockers: [{ code: "unsaved" }] }]);
  expect((await json("worktree", "remove", "writer")).error.code).toBe("worktree_blocked");
  expect((await text("worktree", "remove", "writer", "--preserve")).stdout).toContain(
    "Ignored files went with it: debug.log",
  );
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
