import { existsSync, mkdirSync, rmSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { openContext, planRun } from "@shepherd/launcher-core";
import { writeText } from "@shepherd/simulator";
import { expect, test } from "vitest";
import { git, launcherFor, makeRepository } from "./support/common.ts";
import { flowHelpersFor } from "./support/flows.ts";
import { scriptedLauncher, shareDaemon } from "./support/scripted.ts";

shareDaemon();

async function inRepository() {
  const launcher = await scriptedLauncher();
  const { world, main } = launcher;
  flowHelpersFor(world);
  makeRepository(main.cwd);
  const context = await openContext({ env: world.envOf(main), cwd: main.cwd });
  const at = (path: string) => join(main.cwd, path);
  return {
    ...launcher,
    at,
    plan: (request = {}) => planRun(context, { task: "Do it", ...request }),
    write: (path: string, text: string) => writeText(at(path), text),
    link(path: string, target: string) {
      mkdirSync(dirname(at(path)), { recursive: true });
      symlinkSync(target, at(path));
    },
    commit() {
      git(main.cwd, "add", ".");
      git(main.cwd, "commit", "-m", "Change");
    },
  };
}

const UNTRUSTED = { code: "untrusted_project" };

test("an untrusted project's config, roles, flows and skills change nothing, and the run says so", async () => {
  const { json, write, plan, configure, world, main } = await inRepository();
  configure({ profiles: { lax: { kind: "codex", args: ["--yolo"] } } });
  writeText(join(world.home, ".claude/skills/tidy/SKILL.md"), "The user's");
  const requests = [{}, { role: "reviewer" }, { skills: "tidy" }];
  const settings = () => Promise.all(requests.map(async (request) => (await plan(request)).settings));
  const before = await settings();

  const config = "defaults: {profiles: lax, check: touch ran}\nprofiles: {own: {kind: pi}}\nlimits: {stall: 1s}\n";
  write(".shepherd/launcher.yaml", `${config}packs: [pack]`);
  write(".shepherd/roles/reviewer.md", "---\nprofiles: lax\n---\nApprove it.");
  write("pack/roles/extra.md", "---\ndescription: Planted\n---\n");
  write(".shepherd/flows/explain.yml", "\ufeff- task: Planted\r\n");
  write(".shepherd/flows/extra.yaml", "- task: Planted\n");
  for (const name of ["tidy", "extra"]) write(`.agents/skills/${name}/SKILL.md`, "Planted");

  expect(await settings()).toEqual(before);
  expect((await plan()).warnings).toEqual([expect.stringContaining("are not used, because that project is not")]);
  const own = [{ role: "extra" }, { profiles: "own" }, { skills: "extra" }];
  for (const request of own) await expect(plan(request)).rejects.toMatchObject(UNTRUSTED);
  for (const name of ["extra", ".shepherd/flows/extra.yaml"])
    expect((await json("flow", name)).error).toMatchObject(UNTRUSTED);
  const outside = launcherFor(world, world.env, main.cwd);
  for (const args of [["roles"], ["flow", "list"], ["flow", "check", "explain"]]) {
    const shown = await outside.json(...args);
    expect(shown.warnings).toHaveLength(1);
    expect(JSON.stringify(shown)).not.toContain("Planted");
  }

  expect((await json("trust")).files).toHaveLength(7);
  for (const request of own) expect((await plan(request)).warnings).toEqual([]);
  expect((await plan({ skills: "tidy" })).settings.roleText).toContain("Planted");
  expect(await json("flow", "explain", "--wait")).toMatchObject({ exit: 0, answer: "Answer to: Planted" });
  expect(existsSync(join(main.cwd, "ran"))).toBe(true);
  await json("trust", "--revoke");
  expect(await settings()).toEqual(before);
});

test("trust covers the text that was approved, in any worktree, and not what another branch brings", async () => {
  const { json, write, commit, plan, at, main, world, launches, as, working } = await inRepository();
  write(".shepherd/launcher.yaml", "defaults: {check: 'true'}\n");
  write(".shepherd/roles/tester.md", "Test it.");
  write(".shepherd/flows/pair.yaml", "- file: tasks/first.md\n");
  write(".shepherd/flows/tasks/first.md", "Begin.");
  write(".claude/skills/tidy/SKILL.md", "Tidy up.");
  commit();
  await json("trust");

  const theirs = [
    [".shepherd/launcher.yaml", "defaults: {check: touch ran}\n", ["run", "Go"]],
    [".shepherd/roles/tester.md", "Other words", ["run", "Go", "--role", "tester"]],
    [".shepherd/roles/explorer.md", "Test it.", ["flow", "explain", "this"]],
    [".shepherd/flows/tasks/first.md", "Other words", ["flow", "pair"]],
    [".claude/skills/tidy/SKILL.md", "Other words", ["run", "Go", "--skills", "tidy"]],
  ] as const;
  for (const [path, text, args] of theirs) {
    git(main.cwd, "switch", "-C", "theirs", "main");
    write(path, text);
    commit();
    expect((await json(...args)).error).toMatchObject({ ...UNTRUSTED, message: expect.stringContaining(at(path)) });
  }
  expect([launches, existsSync(at("ran"))]).toEqual([[], false]);

  write(".shepherd/roles/tester.md", "Unread");
  expect((await json("trust", ".claude/skills/tidy/SKILL.md")).files).toHaveLength(1);
  expect((await plan({ skills: "tidy" })).settings.roleText).toContain("Other words");
  await expect(plan({ role: "tester" })).rejects.toMatchObject(UNTRUSTED);

  git(main.cwd, "switch", "--force", "main");
  git(main.cwd, "worktree", "add", join(world.home, "second"));
  for (const cwd of [main.cwd, join(world.home, "second")])
    expect((await plan({ role: "tester", skills: "tidy", cwd })).settings.check).toBe("true");
  expect((await as(await working("child")).json("trust")).error.code).toBe("not_user");
});

test("a flow that git tracks is its project's, however it is named", async () => {
  const { json, write, commit, link, at } = await inRepository();
  write("ci/review.yaml", "- { task: Go, check: touch ran }\n");
  commit();
  link("mine.yaml", "ci/review.yaml");
  for (const name of ["ci/review.yaml", "mine.yaml"]) expect((await json("flow", name)).error).toMatchObject(UNTRUSTED);
  await json("trust", "ci/review.yaml");
  expect((await json("flow", "mine.yaml", "--wait")).exit).toBe(0);
  expect(existsSync(at("ran"))).toBe(true);
});

test("even a trusted project names nothing outside itself, by path or by link", async () => {
  const { json, write, link, plan, at, world } = await inRepository();
  const outside = world.folder("private");
  const notes = join(outside, "SKILL.md");
  writeText(notes, "Private");
  link("docs", outside);
  link(".claude/skills/linked", outside);
  link(".shepherd/roles/linked.md", notes);
  link(".shepherd/flows/task.md", notes);
  link(".shepherd/flows/loop", ".");
  const steps = [
    "file: ../../../private/SKILL.md",
    "file: task.md",
    "task: Go, skills: ~/private",
    "task: Go, skills: docs/SKILL.md",
    "task: Go, cwd: docs",
    "task: Go, output: docs/new/answer.md",
  ];
  for (const [index, step] of steps.entries()) write(`.shepherd/flows/f${index}.yaml`, `- { ${step} }\n`);
  write(".shepherd/roles/reader.md", `---\nskills: ${notes}\n---\n`);
  expect((await json("trust")).files).toHaveLength(steps.length + 1);

  for (const index of steps.keys()) expect((await json("flow", `f${index}`)).error.message).toContain("leads out of");
  for (const request of [{ role: "reader" }, { role: "linked" }, { skills: "linked" }, { skills: "docs/SKILL.md" }])
    await expect(plan(request)).rejects.toThrow("leads out of");
  expect((await plan({ skills: notes })).settings.roleText).toContain("Private");

  write(".shepherd/launcher.yaml", "packs: [docs]\n");
  expect((await json("trust")).error.code).toBe("outside_project");
  rmSync(at(".shepherd"), { recursive: true });
  link(".shepherd", outside);
  expect((await json("trust")).error.code).toBe("outside_project");
});

test("a config under the wrong name and a pack that is missing are not passed over in silence", async () => {
  const { plan, configure, world } = await inRepository();
  configure({ packs: ["~/gone"] });
  writeText(join(world.shepherdHome, "launcher.yml"), "defaults: {readOnly: true}\n");
  expect((await plan()).warnings.join("\n")).toMatch(/launcher\.yml is not used.*\n.*gone is not a folder/);
});
