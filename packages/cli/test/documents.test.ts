import { existsSync } from "node:fs";
import { join } from "node:path";
import { until } from "@shepherd/simulator";
import { expect, test } from "vitest";
import { REPOSITORY, readFromRepository, shell, team } from "./support.ts";

const REF = /\b(?=[a-z]*\d)[0-9a-z]{9}-[0-9a-z]{1,7}\b/g;
const OUTCOME_ID = /\b\d{13}\b/g;

/** The `$ shepherd …` lines of a page's console blocks, each with its output. The demo and doctor have tests of their own. */
function examplesIn(page: string) {
  const blocks = [...page.matchAll(/^```console\n([\s\S]*?)^```/gm)].map(([, block]) => block);
  const examples = blocks.flatMap((block) => block.split(/^\$ /m).slice(1)).map((text) => text.split(/\n(.*)/s));
  return examples.filter(([command]) => /^shepherd (?!demo|doctor)/.test(command));
}

test("every command that the skill shows works", async () => {
  const { world, lead } = await team();
  const skill = readFromRepository("skills/shepherd/SKILL.md");
  expect(skill).toMatch(/^---\nname: shepherd\ndescription: .{50,1024}\n---\n/);
  const commands = [...skill.matchAll(/(?:`|^)(shepherd [^`\n]+)/gm)].map(([, command]) => command);
  expect(commands.length).toBeGreaterThan(8);
  for (const command of commands) {
    const { code, stdout, stderr } = await shell(world, command, world.envOf(lead)).finished;
    expect({ command, code, stderr }).toEqual({ command, code: 0, stderr: "" });
    expect(stdout).toContain("reviewer");
  }
});

const PAGES = ["README.md", "README.ja.md", "docs/cli.md"].filter((page) => existsSync(join(REPOSITORY, page)));

test.each(PAGES)("the commands that %s shows work, or fail as it says", async (page) => {
  const { world, lead, reviewer } = await team();
  const env = { ...world.envOf(lead), LOG: reviewer.logPath };
  const { agent } = await world.json(["agent", "get", "reviewer", "--all"]);
  for (const [typed, shown = ""] of examplesIn(readFromRepository(page))) {
    // Refs and outcome ids differ from run to run.
    const command = typed.replace(REF, agent.lastOutcome.ref).replace(OUTCOME_ID, String(agent.lastOutcome.id - 1));
    const run = shell(world, /^shepherd watch[^|]*$/.test(command) ? `exec ${command}` : command, env);
    if (command.startsWith("shepherd watch")) {
      await until(() => run.lines.length > 0 || !run.running);
      expect({ command, stderr: (await run.stop()).stderr }).toEqual({ command, stderr: "" });
      continue;
    }
    const { code, stderr } = await run.finished;
    const refusal = shown.startsWith("shepherd: ") ? `${shown.split("\n")[0]}\n` : "";
    expect({ command, failed: code !== 0, stderr }).toEqual({ command, failed: refusal !== "", stderr: refusal });
  }
});
