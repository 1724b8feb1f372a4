import { chmodSync } from "node:fs";
import { join } from "node:path";
import { writeText } from "@shepherd/simulator";
import { expect, test } from "vitest";
import { makeRepository } from "./support/common.ts";
import { scriptedLauncher, shareDaemon } from "./support/scripted.ts";

shareDaemon();

test("the config's, the role's and the call's restrictions all hold, down to a grandchild", async () => {
  const { as, addRole, configure, working, launches } = await scriptedLauncher();
  configure({ defaults: { denyTools: ["WebFetch"] } });
  addRole("careful", "---\nreadOnly: true\ntools: [read, grep, bash]\ndenyTools: [Grep]\n---\n");
  addRole("free", "---\nreadOnly: false\ntools: [Read, Grep, Write]\ndenyTools: []\n---\n");
  const child = as(await working("child", ["--role", "careful", "--tools", "read,grep,bash,write"]));
  await child.json("run", "Go", "--role", "free", "--name", "below", "--keep", "--wait");
  const flagOf = (name: string) => launches[1].args[launches[1].args.indexOf(name) + 1].split(",");
  expect(flagOf("--tools")).toEqual(["Read", "Grep"]);
  expect(flagOf("--disallowedTools")).toEqual(expect.arrayContaining(["Grep", "WebFetch", "Write", "mcp__*"]));

  const refused = await Promise.all([
    child.json("run", "Go", "--kind", "codex"),
    child.json("run", "Go", "--check", "touch x"),
    child.json("run", "Go", "--output", "x"),
    child.json("send", "below", "Go", "--check", "touch x"),
  ]);
  expect(refused.map(({ error }) => error.code)).toEqual(["unsupported_setting", ...Array(3).fill("not_allowed")]);
  expect(launches).toHaveLength(2);
});

test("a mistyped tool is refused before any pane exists", async () => {
  const { json, launches } = await scriptedLauncher();
  const deny = async (kind: string, tool: string) =>
    (await json("run", "Go", "--kind", kind, "--deny-tools", tool)).error?.message;
  const tries = [deny("pi", "bsah"), deny("claude", "Wrte"), deny("claude", "shell"), deny("pi", "Bash(git push *)")];
  expect(await Promise.all(tries)).toEqual([
    "pi has no tool bsah. Did you mean bash?",
    "claude has no tool Wrte. Did you mean Write?",
    expect.stringContaining("claude has no tool shell. It has Agent,"),
    expect.stringContaining("pi has no tool Bash(git push *)."),
  ]);
  expect(launches).toEqual([]);
  const sound = [deny("pi", "web_search,lsp,WebFetch"), deny("claude", "Bash(git push *),mcp__docs,ls,delegate")];
  expect(await Promise.all(sound)).toEqual([undefined, undefined]);
});

test("thinking levels are those that the installed agent names", async () => {
  const { json, world } = await scriptedLauncher();
  writeText(join(world.bin, "claude"), "#!/bin/sh\necho '  --effort <level>  Effort (low,\n   deep)'");
  chmodSync(join(world.bin, "claude"), 0o755);
  const start = (kind: string, level: string) => json("run", "Go", "--kind", kind, "--thinking", level);
  const tries = await Promise.all([start("claude", "deep"), start("claude", "max"), start("codex", "ultra")]);
  expect(tries.map(({ error }) => error?.message)).toEqual([
    undefined,
    "claude cannot be started with thinking max. Use one of low, deep.",
    undefined,
  ]);
});

test("a sibling's text is a signed message, which resumes nothing and changes no parent", async () => {
  const { json, as, working, launches, reached, stored } = await scriptedLauncher();
  const [sender, busy, paused] = await Promise.all(["sender", "busy", "paused", "gone"].map((name) => working(name)));
  await json("run", "One", "--name", "kept", "--keep", "--wait");
  await json("run", "One", "--name", "ended", "--wait");
  await Promise.all([json("stop", "gone"), json("stop", "paused", "--turn")]);
  await reached("ended", ({ pane }) => pane === "closed");
  const send = (target: string) => as(sender).json("send", target, "Hello", "--steer");

  const refused = await Promise.all(["gone", "paused", paused.pane.id, "ended"].map(send));
  expect(refused.map(({ error }) => error.code)).toEqual(Array(4).fill("not_parent"));
  expect(paused.pane.prompts).toEqual(["hold on"]);
  expect(launches).toHaveLength(6);

  expect(await send("kept")).toMatchObject({ delivered: true, run: null });
  await send("busy");
  await reached("busy", "done");
  for (const { pane } of [busy, launches[4]]) expect(pane.prompts[1]).toBe("Message from the agent sender:\nHello");
  expect((await json("list", "--history")).runs.map(({ parent }) => parent.name)).toEqual(Array(6).fill("lead"));

  expect((await json("send", "gone", "Go on", "--wait")).run).toMatchObject({ state: "done" });
  expect(stored("gone").parent.name).toBe("lead");
});

test("a read-only run names what changed, whichever way it ends, but not what its check wrote", async () => {
  const { json, main, script, working } = await scriptedLauncher();
  makeRepository(main.cwd);
  const clean = await json("run", "Look", "--read-only", "--check", "touch built", "--output", "a.md", "--wait");
  expect(clean.run).toMatchObject({ state: "done", warnings: [] });

  await working("stopped", ["--read-only"]);
  script.reply = (agent) => {
    writeText(join(main.cwd, "README.md"), "Changed");
    agent.answer("No findings");
  };
  const warnings = [expect.stringMatching(/^Read-only did not hold.*: README\.md$/)];
  expect((await json("run", "Review", "--role", "reviewer", "--wait")).run).toMatchObject({ warnings });
  expect((await json("stop", "stopped")).run).toMatchObject({ state: "cancelled", warnings });
});

test("children of a kind that needs it start one at a time, but never queue behind a question", async () => {
  const { json, script, start, launches, reached } = await scriptedLauncher();
  script.launch = (launched) => {
    const agent = start(launched);
    if (launched.pane.name === "asking") agent.pane.setScreen("Do you trust this folder?\n● 1. Yes\n  2. No");
  };
  await json("run", "Go", "--kind", "gemini", "--name", "asking");
  await reached("asking", "blocked");
  const unprompted: number[] = [];
  script.launch = (launched) => {
    unprompted.push(launches.slice(1).filter(({ pane }) => pane.prompts.length === 0).length);
    start(launched);
  };
  const runs = await Promise.all([1, 2, 3].map(() => json("run", "Go", "--kind", "gemini", "--wait")));
  expect(runs.map(({ run }) => run.state)).toEqual(["done", "done", "done"]);
  expect(unprompted).toEqual([1, 1, 1]);
});
