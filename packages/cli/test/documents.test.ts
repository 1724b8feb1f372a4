import { until } from "@shepherd/simulator";
import { blocksIn, examplesIn, markdownPages } from "@shepherd/simulator/testing";
import { expect, test } from "vitest";
import { isInstalled, readFromRepository, sharedTeam, shell, team } from "./support.ts";

const readOnlyTeam = sharedTeam();
const REF = /\b(?=[a-z]*\d)[0-9a-z]{9}-[0-9a-z]{1,7}\b/g;
const CONVERSATION_ID = "k3x9q0a1b";
const OUTCOME_ID = /\b\d{13}\b/g;

/** The demo and doctor have tests of their own. */
const commandsIn = (page: string) =>
  examplesIn(page, "shepherd").filter(({ typed }) => !/^shepherd (demo|doctor)/.test(typed));

test("every command that the skill shows works", async () => {
  const { world, lead } = await readOnlyTeam();
  const skill = readFromRepository("skills/shepherd/SKILL.md");
  expect(skill).toMatch(/^---\nname: shepherd\ndescription: .{50,1024}\n---\n/);
  const commands = [...skill.matchAll(/(?:`|^)(shepherd [^`\n]+)/gm)].map(([, command]) => command);
  expect(commands.length).toBeGreaterThan(8);
  const { agent } = await world.ask("agent/get", { target: "reviewer", scope: { all: true } });
  for (const command of commands) {
    const typed = command.replace(CONVERSATION_ID, agent.history.conversationId);
    const { code, stdout, stderr } = await shell(world, typed, world.envOf(lead)).finished;
    const warning = command.includes("history resume") ? expect.stringContaining("still has it open") : "";
    expect({ command, code, stderr }).toEqual({ command, code: 0, stderr: warning });
    expect(stdout).toMatch(/history|export|usage|--ended/.test(command) ? /codex|No agent has ended/i : /reviewer/);
  }
});

const PAGES = markdownPages().filter((page) => commandsIn(page).length > 0);

test.each(PAGES)("the commands that %s shows work, or fail as it says", async (page) => {
  const { world, lead, reviewer } = await team();
  const env = { ...world.envOf(lead), LOG: reviewer.logPath };
  const { agent } = await world.ask("agent/get", { target: "reviewer", scope: { all: true } });
  for (const { typed, shown } of commandsIn(page)) {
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

test.skipIf(!isInstalled("jq"))("the recipe that prompts and then waits gets the new turn's answer", async () => {
  const { world, lead, reviewer } = await team();
  const [recipe] = blocksIn("docs/coordinators.md", "sh");
  // The simulated Herdr has no CLI, so the test takes the prompt.
  const run = shell(world, `herdr() { echo "$4"; }\n${recipe.replaceAll("worker", "reviewer")}`, world.envOf(lead));
  reviewer.turn(await until(() => run.lines[0]), "All 32 tests pass.");
  expect(await run.finished).toMatchObject({ code: 0, stdout: expect.stringContaining("All 32 tests pass.") });
});

test.skipIf(!isInstalled("curl"))("the socket API's example lists the agents", async () => {
  const { world } = await readOnlyTeam();
  const { stdout } = await shell(world, blocksIn("docs/api.md", "sh")[0]).finished;
  expect(JSON.parse(stdout).agents).toHaveLength(3);
});
