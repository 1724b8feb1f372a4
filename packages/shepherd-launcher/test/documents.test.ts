import { join } from "node:path";
import { Child, writeText } from "@shepherd/simulator";
import { blocksIn, examplesIn, markdownPages, readFromRepository } from "@shepherd/simulator/testing";
import { expect, test } from "vitest";
import { makeRepository } from "./support/common.ts";
import { scriptedLauncher, shareDaemon } from "./support/scripted.ts";

shareDaemon();

/** A main agent in a repository, whose children do what the examples ask of them. */
async function reader() {
  const launcher = await scriptedLauncher();
  const { world, main, script } = launcher;
  makeRepository(main.cwd);
  script.reply = (agent) => {
    writeText(join(agent.cwd, "parser.ts"), "");
    agent.answer("Done.\nVERDICT: clean");
  };
  async function type(command: string) {
    const shell = new Child("bash", ["-ec", command], { env: world.envOf(main), cwd: main.cwd, input: "" });
    const { code, stdout, stderr } = await world.own(shell).finished;
    expect({ command, code, stderr }, stdout).toEqual({ command, code: 0, stderr: "" });
    return stdout;
  }
  return { ...launcher, type };
}

const PAGES = markdownPages().filter((page) => examplesIn(page, "shepherd-launch").length > 0);

test.each(PAGES)("the commands that %s shows work, and begin as it says", async (page) => {
  const { type } = await reader();
  for (const { typed, shown } of examplesIn(page, "shepherd-launch")) {
    // Ids and counts, which differ from run to run, come after a bracket.
    expect((await type(typed)).split(/[(\n]/)[0]).toBe(shown.split(/[(\n]/)[0]);
  }
});

test("the README's first delegation and first flow finish", async () => {
  const { type } = await reader();
  const [run, flow] = readFromRepository("README.md").match(/(?<=`)shepherd-launch (run|flow) [^`]+/g);
  expect(await type(run)).toMatch(/^codex: done/);
  expect(await type(`${flow}\nshepherd-launch wait`)).toMatch(/^review-loop \S+: done/m);
});

test("the skill's example gathers both answers", async () => {
  const { type } = await reader();
  const [example] = blocksIn("packages/shepherd-launcher/skills/shepherd-launcher/SKILL.md", "sh");
  expect(await type(example)).toMatch(/^auth: done.*^docs: done/ms);
});

test("the manual's config, role and flow are sound", async () => {
  const { type, json, addRole, world, main } = await reader();
  writeText(join(world.shepherdHome, "launcher.yaml"), blocksIn("docs/launcher.md", "yaml").at(-1));
  writeText(join(main.cwd, "example.yaml"), blocksIn("docs/flows.md", "yaml")[0]);
  addRole("tester", blocksIn("docs/roles.md", "markdown")[0]);
  expect((await json("roles")).roles.flatMap(({ error }) => error ?? [])).toEqual([]);
  expect(await type("shepherd-launch flow check example.yaml")).toContain("is sound");
});
