import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { KINDS, REAL_AGENTS, realAgent, ScriptedModel, scratchDirectory } from "../src/index.ts";

async function start(name, script) {
  const home = scratchDirectory();
  const model = await ScriptedModel.start(script);
  onTestFinished(async () => {
    await model.close();
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  });
  return { model, agent: await realAgent(name, { home, cwd: join(home, "app"), model }) };
}

test.each(REAL_AGENTS)("%s runs the script's command and prints its answer", async (name) => {
  const { model, agent } = await start(name, ({ toolResults }) =>
    toolResults.length === 0 ? { thinking: "Multiply.", text: "One moment.", shell: "echo sum-$((6*7))" } : "It is 42.",
  );
  const { code, stdout, stderr } = await agent.run("Work it out").finished;
  expect(code, stderr).toBe(0);
  expect(stdout).toContain("It is 42.");
  expect(model.requests.map(({ prompt }) => prompt)).toEqual(["Work it out", "Work it out"]);
  expect(model.requests[1].toolResults).toEqual([expect.stringContaining("sum-42")]);
});

test.each(KINDS)("%s reports the script's HTTP error", async (name) => {
  const { agent } = await start(name, () => ({ error: { status: 400, message: "Scripted refusal" } }));
  const { stdout, stderr } = await agent.run("Hello").finished;
  expect(stdout + stderr).toContain("Scripted refusal");
});
