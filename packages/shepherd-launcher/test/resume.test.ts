import { rmSync } from "node:fs";
import { join } from "node:path";
import { ScriptedAgent } from "@shepherd/simulator";
import { expect, test } from "vitest";
import { scriptedLauncher } from "./support/scripted.ts";

test("a run resumes a conversation with its own kind, folder and account, and refuses what cannot apply", async () => {
  const { world, main, json, as, configure, reached, launches, script } = await scriptedLauncher();
  // The children stay at work.
  script.reply = () => {};
  const past = (home: string, cwd: string) =>
    new ScriptedAgent({ kind: "codex", home, cwd: world.folder(cwd) }).turn("Hi", "Hello.");
  const [work, usual, moved] = [past(world.folder("work"), "api"), past(world.home, "web"), past(world.home, "old")];
  const account = join(world.home, "work/.codex");
  const profiles = { other: { kind: "codex", env: { CODEX_HOME: "~/other" }, args: ["--other"] } };
  configure({ profiles, defaults: { profiles: ["other"] } });
  const atWork = as(main, { CODEX_HOME: account });
  const refusal = async (...args: string[]) => (await atWork.json("run", "hold", "--resume", ...args)).error?.message;

  expect(await refusal("nothing")).toContain("No conversation has the id");
  expect(await refusal(main.sessionId, "--fork")).toContain("not both");
  expect(await refusal(work.sessionId, "--worktree", "x")).toContain("Drop --worktree");
  expect(await refusal(work.sessionId, "--kind", "pi")).toContain("Drop --kind");
  expect(await refusal(work.sessionId, "--profiles", "other")).toContain("Drop --profiles");
  main.turn("Hi", "Hello.");
  expect(await refusal(main.sessionId)).toContain(`pane ${main.pane.id} has that conversation open`);
  rmSync(moved.cwd, { recursive: true });
  expect(await refusal(moved.sessionId)).toContain(`${moved.cwd} is gone`);

  await json("run", "hold", "--resume", work.sessionId, "--name", "one");
  expect(await refusal(work.sessionId)).toContain("has that conversation open");
  await reached("one", "working");
  await atWork.json("run", "hold", "--resume", usual.sessionId, "--name", "two");
  await reached("two", "working");
  expect(launches.map(({ kind, args, pane }) => [kind, args.slice(0, 2), pane.cwd, pane.env.CODEX_HOME])).toEqual([
    ["codex", ["resume", work.sessionId], work.cwd, account],
    ["codex", ["resume", usual.sessionId], usual.cwd, undefined],
  ]);
  expect(launches.flatMap(({ args }) => args)).not.toContain("--other");
});
